//! What long sources say of one claim, found with a model that reads only a paragraph at a time.
//!
//! The [`Index`] has the sources' statements by their words. A source that fits the model is one
//! passage. Of any other, the statements closest to the claim are put together as passages, each
//! with its context. The model reads passages until one supports the claim, by a statement that its source does not disown.
//! The passage that decides is then cut down to the statements that it cannot do without.

mod faults;
mod finding;
mod framing;
mod index;
mod matching;
mod parts;
mod passages;
mod query;
mod search;
mod source_index;
mod sums;
mod terms;
mod untrained;
mod vocabulary;

pub use finding::{Detail, Finding, probability};
pub use index::Index;
pub use parts::{REACH, is_too_long, parts};
pub use query::Query;
pub use search::TOO_LONG;
pub use source_index::SourceIndex;
pub use sums::Sum;
pub use terms::{Likeness, Term, TermKind, terms, words};
pub use untrained::{closest_statements, training_premise};
pub use vocabulary::Vocabulary;
