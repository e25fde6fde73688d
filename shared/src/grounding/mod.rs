//! What long sources say of one claim, found with a model that reads only a paragraph at a time.
//!
//! The [`Index`] has the sources' statements by their words. Each is matched with the claim, the
//! closest are put together as passages, and the model reads those until one supports the claim.
//! The passage that decides is then cut down to the statements that it cannot do without.

mod index;
mod matching;
mod passages;
mod search;
mod terms;
mod vocabulary;

pub use index::Index;
pub use passages::closest_statements;
pub use search::{Detail, Finding};
pub use terms::{Likeness, Term, TermKind, terms, words};
pub use vocabulary::Vocabulary;
