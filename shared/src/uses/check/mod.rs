//! Checking an answer against its sources, sentence by sentence.

mod checker;
mod claims;
mod differences;
mod faulty_words;
mod nature;
mod numbering;
mod report;
mod sentence;
mod training;

pub use checker::Checker;
pub use claims::Claim;
pub use report::{ReportWords, report};
pub use sentence::{CheckedSentence, Citation, Difference, FaultyWords, Quote, Support};
use sequitur_encoder::Model;
use sequitur_types::{Error, Message, Result, message};
use serde::{Deserialize, Serialize};

const SOURCES_HAVE: Message = message!("sources-have", "The sources have");

/// A text that an answer may rest on: plain, Markdown, HTML, JSON, or a delimited table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Source {
    /// What a [`Quote`] calls it.
    pub name: String,
    /// All of it.
    pub text: String,
}

impl Source {
    /// The most code points in all sources together, and in an answer.
    pub const MAX_CHARS: usize = 1_000_000;

    /// One with this name and text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Makes sure that some sources are within the limit together.
    pub fn check_size(sources: &[Self]) -> Result<()> {
        check_size(SOURCES_HAVE, sources.iter().map(|source| source.text.as_str()))
    }
}

pub(super) fn require_entailment(model: &Model) -> Result<()> {
    let reads_pairs = model.form() != sequitur_encoder::InputForm::Sentence;
    match model.readout().is_of_entailment() && reads_pairs {
        true => Ok(()),
        false => Err(Error::Unusable(message!(
            "needs-entailment-model",
            "This takes a model for entailment, and the model is for another task."
        ))),
    }
}

/// `subject` is what the error says has these `texts`.
fn check_size<'a>(subject: Message, texts: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let limit = Source::MAX_CHARS;
    match texts.into_iter().map(|text| text.chars().count()).sum::<usize>() > limit {
        true => Err(Error::Unusable(message!(
            "over-size",
            "{subject} over {limit} characters, which is the limit. Keep the part that matters.",
            subject,
            limit
        ))),
        false => Ok(()),
    }
}

fn check_has_words(subject: Message, texts: &[&str]) -> Result<()> {
    match texts.iter().any(|text| text.contains(char::is_alphanumeric)) {
        true => Ok(()),
        false => Err(Error::Unusable(message!("wordless", "{subject} no words.", subject))),
    }
}
