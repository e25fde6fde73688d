//! An answer against its sources.

use rayon::prelude::*;
use sequitur_documents::document::Document;
use sequitur_encoder::Model;
use sequitur_language::lexicon::Idf;
use sequitur_types::storage::sha256;
use sequitur_types::{Pair, Verdict};
use serde::{Deserialize, Serialize};

use super::{BadRequest, Host, Observer, Service, map, reading_method};
use crate::models::{Catalogue, ModelId, Reading};
use crate::uses::check::{CheckedSentence, Checker, Claim, Source};

/// Each sentence of an answer against its sources.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// Plain text, Markdown or HTML.
    pub answer: String,
    /// What the answer replies to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// What the answer should rest on.
    pub sources: Vec<GivenSource>,
    /// `best`, which is the default, or an encoder for entailment.
    pub method: Option<String>,
}

/// A source, with or without a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "A source is a text, or an object with a name and a text.")]
pub enum GivenSource {
    /// Its name is its number, from 1.
    Text(String),
    /// With a name of its own.
    Named(Source),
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
}

/// What a check will do, which takes no model to tell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckPlan {
    /// The encoder that will read it.
    pub model: ModelId,
    /// In the order of the answer.
    pub sentences: Vec<PlannedSentence>,
}

/// A sentence that is yet to be judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedSentence {
    /// A hash of all that its verdict depends on. Where the answer is edited, a sentence that keeps its key keeps its verdict.
    pub key: String,
    /// The sentence, with no label.
    pub sentence: CheckedSentence,
}

/// A check that is ready to judge one sentence after another.
pub struct CheckJob {
    checker: Checker,
    claims: Vec<Claim>,
}

impl CheckRequest {
    /// One for the usual method.
    pub fn new(answer: impl Into<String>, sources: impl IntoIterator<Item = Source>) -> Self {
        let sources = sources.into_iter().map(GivenSource::Named).collect();
        Self { answer: answer.into(), question: None, sources, method: None }
    }

    /// The same for an answer to this `question`, if there is one.
    pub fn replying_to(self, question: Option<impl Into<String>>) -> Self {
        Self { question: question.map(Into::into), ..self }
    }

    /// Each with its name.
    pub fn sources(&self) -> Vec<Source> {
        let named = |(source, number): (&GivenSource, usize)| match source {
            GivenSource::Text(text) => Source::new(number.to_string(), text),
            GivenSource::Named(source) => source.clone(),
        };
        self.sources.iter().zip(1..).map(named).collect()
    }

    /// Its encoder among those of a `catalogue`.
    pub fn model(&self, catalogue: &Catalogue, idf: &Idf) -> Result<ModelId, BadRequest> {
        let method = reading_method(self.method.as_deref())?;
        self.read(|it| catalogue.choose(method, it, idf)).map_err(BadRequest::of)
    }

    /// That encoder, and its sentences.
    pub fn plan(&self, catalogue: &Catalogue, idf: &Idf) -> Result<CheckPlan, BadRequest> {
        let claims = self.claims().map_err(BadRequest::of)?;
        let model = self.model(catalogue, idf)?;
        let sources = self.sources();
        let spellings = Vec::from_iter(sources.iter().map(|it| Document::new(&it.text).spelling()));
        let basis = sha256(&serde_json::to_vec(&(model, sources)).unwrap_or_default());
        let planned = |claim: &Claim| {
            let key = sha256((basis.clone() + &claim.meaning(&spellings)).as_bytes());
            PlannedSentence { key, sentence: claim.unjudged() }
        };
        Ok(CheckPlan { model, sentences: claims.iter().map(planned).collect() })
    }

    /// It finds what is wrong with the request before any model is opened for it.
    fn claims(&self) -> sequitur_types::Result<Vec<Claim>> {
        let claims =
            Claim::all_in_reply(self.question.as_deref().unwrap_or_default(), &self.answer)?;
        Source::check_size(&self.sources())?;
        Ok(claims)
    }

    fn read<T>(&self, choose: impl FnOnce(Reading<'_>) -> T) -> T {
        let texts = self.sources.iter().map(|source| match source {
            GivenSource::Text(text) | GivenSource::Named(Source { text, .. }) => text.as_str(),
        });
        // "Nein." does not show its language, and its question does.
        let said = format!("{}\n\n{}", self.question.as_deref().unwrap_or_default(), self.answer);
        choose(Reading::Text(said.trim_start(), &Vec::from_iter(texts)))
    }
}

impl CheckJob {
    /// Makes the sources ready for a `model`.
    pub fn new(request: &CheckRequest, model: &Model) -> sequitur_types::Result<Self> {
        Ok(Self { claims: request.claims()?, checker: Checker::new(model, &request.sources())? })
    }

    /// Every sentence, on every core.
    pub fn judge_all(&self, model: &Model) -> sequitur_types::Result<Vec<CheckedSentence>> {
        self.claims.par_iter().map(|claim| self.checker.judge(model, claim)).collect()
    }

    /// The sentence of this `index`, if there is one, where `read` runs the model.
    pub async fn judge_by(
        &self,
        model: &Model,
        index: usize,
        read: impl AsyncFnMut(&Pair) -> sequitur_types::Result<Verdict>,
    ) -> Option<sequitur_types::Result<CheckedSentence>> {
        Some(self.checker.judge_by(model, self.claims.get(index)?, read).await)
    }
}

impl<H: Host> Service<H> {
    /// The sentences of each answer, or why it could not be checked. Unless it `needs_quotes` of the fewest
    /// statements, it quotes whole passages and marks no words, in less time.
    pub fn check(
        &self,
        requests: &[CheckRequest],
        needs_quotes: bool,
        observer: &dyn Observer,
    ) -> Result<Vec<sequitur_types::Result<Vec<CheckedSentence>>>, H::Error> {
        let mut assigned = Vec::new();
        for request in requests {
            let reader =
                |_| request.read(|it| self.reader(request.method.as_deref(), it, observer));
            assigned.push(match request.claims() {
                Ok(claims) => Ok((request, reader(claims)?)),
                Err(error) => Err(error),
            });
        }
        let check = |assigned: &sequitur_types::Result<(&CheckRequest, &Model)>| {
            let job =
                assigned.clone().and_then(|(it, model)| Ok((CheckJob::new(it, model)?, model)));
            let (CheckJob { checker, claims }, model) = match job {
                Ok(job) => job,
                Err(error) => return Ok(Err(error)),
            };
            let checker = if needs_quotes { checker } else { checker.for_labels() };
            let judge = |claim: &Claim| checker.judge(model, claim).inspect(|_| observer.advance());
            Ok(map(&claims, observer, judge)?.into_iter().collect())
        };
        Ok(map(&assigned, observer, check)?.into_iter().collect::<Result<_, BadRequest>>()?)
    }
}
