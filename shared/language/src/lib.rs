//! From text to all that the transparent methods read of it.

#![allow(missing_docs, reason = "only what the crate `sequitur` exports is an API")]

mod analyser;
mod analysis;
#[cfg(any(test, feature = "testing"))]
mod annotated;
mod conllu;
mod description;
mod detection;
mod edits;
mod foreign;
pub mod lexicon;
pub mod logic;
mod masks;
mod numbers;
mod overlap;
mod parse;
mod portuguese;
mod preprocessing;
mod pronouns;
mod question;
mod words;

pub use analyser::{Analyser, pack_analyser};
pub use analysis::{Analysis, Parser, Parsing};
#[cfg(any(test, feature = "testing"))]
pub use annotated::{annotated, annotated_pair};
pub use description::{PairDescription, TextDescription, WordDescription};
pub use detection::Language;
pub use edits::Edits;
pub use foreign::{has_foreign_sentence, is_foreign};
pub use masks::{Masks, comparable};
pub use overlap::Overlap;
pub use parse::{Node, Parse, Token};
pub use portuguese::is_spelt_as_portuguese;
pub use preprocessing::Preprocessing;
pub use pronouns::{antecedents, has_predicate, opening_pronoun};
pub use question::Question;
pub use words::{Word, folded, words};
