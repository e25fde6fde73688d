//! An answer against its sources, and a log of answers.

mod batch;
mod log;
mod steps;

pub use batch::Batch;
pub use log::{GivenLog, LogColumns, LogRequest, LogResponse};
use serde::{Deserialize, Serialize};
pub use steps::{CheckInput, CheckJob, CheckPlan, PlannedSentence};

use super::{BadRequest, Files, GivenFile, Host, Observer, Service};
use crate::uses::check::{Answer, CheckedSentence, Claim, Source, Sources, Unread};

/// Each sentence of an answer against its sources.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// What is to be checked.
    pub answer: GivenAnswer,
    /// What the answer replies to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// What the answer should rest on.
    pub sources: Vec<GivenSource>,
    /// `best`, which is the default, or an encoder for entailment.
    pub method: Option<String>,
}

/// An answer, or its file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "An answer is a text, or a file with a name and its data in Base64.")]
pub enum GivenAnswer {
    /// Plain text, Markdown or HTML.
    Text(String),
    /// A document.
    File(GivenFile),
}

/// A source, with or without a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "A source is a text, or an object with a name and a text, or a file with a name and its data in Base64."
)]
pub enum GivenSource {
    /// Its name is its number, from 1.
    Text(String),
    /// With a name of its own.
    Named(Source),
    /// A document, or a folder of them.
    File(GivenFile),
}

/// What a check says of one sentence of an answer.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SentenceLine {
    /// The answer's.
    pub id: String,
    /// The sentence.
    #[serde(flatten)]
    pub sentence: CheckedSentence,
    /// On an answer's first line, the sources that could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

impl SentenceLine {
    /// Those of the answer with this `id`.
    pub fn all(id: &str, sentences: &[CheckedSentence], unread: &[Unread]) -> Vec<Self> {
        let mut unread = unread.to_vec();
        let line =
            |sentence| Self { id: id.to_owned(), sentence, unread: std::mem::take(&mut unread) };
        sentences.iter().cloned().map(line).collect()
    }
}

impl GivenSource {
    /// The texts of those that are `given`. It fails if they have no words, or too many.
    pub fn read_all(
        given: &[Self],
        files: &dyn Files,
        observer: &dyn Observer,
    ) -> Result<Sources, BadRequest> {
        let read = |&(source, number): &(&Self, usize)| match source {
            Self::Text(text) => Ok(vec![Source::new(number.to_string(), text)].into()),
            Self::Named(source) => Ok(vec![source.clone()].into()),
            Self::File(file) => files.sources(file, observer),
        };
        let sources = Sources::gather(&Vec::from_iter(given.iter().zip(1..)), read)?;
        sources.require_words()?;
        Ok(sources)
    }
}

impl<H: Host> Service<H> {
    /// A line for each sentence of the answer.
    pub fn check(
        &self,
        request: CheckRequest,
        files: &dyn Files,
        observer: &dyn Observer,
    ) -> Result<Vec<SentenceLine>, H::Error> {
        let text = match request.answer {
            GivenAnswer::Text(text) => text,
            GivenAnswer::File(file) => files.text(&file)?,
        };
        Claim::all_in(&text).map_err(BadRequest::of)?;
        let sources = GivenSource::read_all(&request.sources, files, observer)?;
        let unread = sources.unread.clone();
        let answer = Answer { question: request.question, text, ..Answer::default() };
        let mut batch = self.batch(request.method.as_deref()).against(sources, files.cache());
        let sentences = batch.check(&[answer], observer)?.remove(0).map_err(BadRequest::of)?;
        Ok(SentenceLine::all("1", &sentences, &unread))
    }
}
