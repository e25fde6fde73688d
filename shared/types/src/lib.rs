//! The words of the field, which every other part of Sequitur speaks: pairs, labels, verdicts and their
//! evidence. [`storage`] gives every stored file its version and checksum.

mod error;
mod evidence;
mod label;
mod matching;
mod message;
mod pair;
mod proof;
mod resource;
pub mod storage;
mod task;
mod verdict;

pub use error::{Error, Result};
pub use evidence::{Evidence, EvidenceKind, FeatureValue, Passages};
pub use label::Label;
pub use matching::{Matching, Relation};
pub use message::{Argument, Arguments, Message, ToArgument};
pub use pair::{Pair, Side, Span};
pub use proof::{Polarity, ProofLine, ProofWord};
pub use resource::Resource;
pub use task::{Gold, Task};
pub use verdict::Verdict;
