//! The words of the field: pairs, labels, verdicts and their evidence.

mod error;
mod evidence;
mod label;
mod language;
mod matching;
mod pair;
mod proof;
mod resource;
mod task;
mod verdict;

pub use error::{Error, Result};
pub use evidence::{Evidence, EvidenceKind, FeatureValue, Passages};
pub use label::Label;
pub use language::Language;
pub use matching::{Matching, Relation};
pub use pair::{Pair, Side, Span};
pub use proof::{Polarity, ProofLine, ProofWord};
pub use resource::Resource;
pub use task::{Gold, Task};
pub use verdict::Verdict;
