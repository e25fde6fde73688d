//! Answers that are checked one after another, with the work that they can share.

use std::sync::Arc;

use rayon::prelude::*;
use sequitur_documents::grounding::{Index, SourceIndex, Vocabulary};
use sequitur_encoder::Model;
use sequitur_types::storage::{Format, sha256};
use sequitur_types::{Error, Pair};

use super::steps::reading;
use crate::models::ModelId;
use crate::service::{BadRequest, Cache, Host, Observer, Service, map};
use crate::uses::check::{Answer, CheckedAnswer, CheckedSentence, Checker, Claim, Report, Sources};

const INDEX: Format = Format::new("sequitur-index", 1, "the cache");
/// Sources of fewer bytes are indexed in a moment, and no copy of them is kept.
const LEAST_CACHED: usize = 100_000;

/// The sentences of an answer, or why it could not be checked.
type Outcome = sequitur_types::Result<Vec<CheckedSentence>>;

/// What [`Service::batch`] gives.
pub struct Batch<'a, H> {
    service: &'a Service<H>,
    method: Option<&'a str>,
    /// Those of every answer, in place of its own.
    sources: Option<Arc<Sources>>,
    indices: Option<&'a dyn Cache>,
    verdicts: Option<&'a dyn Cache>,
    needs_quotes: bool,
    readers: Vec<Reader<'a>>,
}

/// An encoder that has been needed.
struct Reader<'a> {
    id: ModelId,
    model: &'a Model,
    /// That of the sources which all answers have.
    checker: Option<Checker>,
    /// Where verdicts are kept, a hash of the model and of those sources.
    basis: String,
}

impl<H: Host> Service<H> {
    /// It checks each answer against its own sources, by this `method` or else the first.
    pub fn batch<'a>(&'a self, method: Option<&'a str>) -> Batch<'a, H> {
        let readers = Vec::new();
        Batch {
            service: self,
            method,
            sources: None,
            indices: None,
            verdicts: None,
            needs_quotes: true,
            readers,
        }
    }
}

impl<'a, H: Host> Batch<'a, H> {
    /// One that checks every answer against these `sources`. If they are long, a `cache` keeps their index.
    pub fn against(self, sources: Sources, cache: Option<&'a dyn Cache>) -> Self {
        let bytes: usize = sources.texts.iter().map(|it| it.text.len()).sum();
        Self {
            sources: Some(sources.into()),
            indices: cache.filter(|_| bytes >= LEAST_CACHED),
            ..self
        }
    }

    /// One that keeps each answer's verdicts in a `cache`, and judges none that is there.
    pub fn resuming_from(self, cache: &'a dyn Cache) -> Self {
        Self { verdicts: Some(cache), ..self }
    }

    /// One that gives the same labels in less time, by quoting whole passages and marking no words.
    pub fn for_labels(self) -> Self {
        Self { needs_quotes: false, ..self }
    }

    /// Those that all its answers are checked against.
    pub fn sources(&self) -> Option<&Sources> {
        self.sources.as_deref()
    }

    /// The outcome of each of some `answers`, on every core.
    pub fn check(
        &mut self,
        answers: &[Answer],
        observer: &dyn Observer,
    ) -> Result<Vec<Outcome>, H::Error> {
        let mut assigned = Vec::new();
        for answer in answers {
            let question = answer.question.as_deref().unwrap_or_default();
            let claims = match &answer.problem {
                Some(problem) => Err(Error::Unusable(problem.clone())),
                None => Claim::all_in_reply(question, &answer.text),
            };
            assigned.push(match claims {
                Ok(claims) => Ok((answer, claims, self.reader_of(answer, observer)?)),
                Err(error) => Err(error),
            });
        }
        let outcomes = map(&assigned, observer, |assigned| match assigned {
            Ok((answer, claims, reader)) => {
                self.recall_or_judge(answer, claims, &self.readers[*reader], observer)
            }
            Err(error) => Ok(Err(error.clone())),
        })?;
        Ok(outcomes.into_iter().collect::<Result<_, BadRequest>>()?)
    }

    /// One on some `answers` that it has checked, with no date.
    pub fn report(&self, answers: Vec<CheckedAnswer>) -> Report {
        let encoders = &self.service.workbench.0.encoders;
        Report {
            answers,
            models: self.readers.iter().map(|it| encoders.name(it.id).to_owned()).collect(),
            sources: self.sources().map(Sources::names).unwrap_or_default(),
            unread: self
                .sources
                .iter()
                .flat_map(|it| &it.unread)
                .map(|it| it.error.clone())
                .collect(),
            ..Report::default()
        }
    }

    /// Which of its readers takes an `answer`. One is made ready when it is first needed.
    fn reader_of(&mut self, answer: &Answer, observer: &dyn Observer) -> Result<usize, H::Error> {
        let sources = self.sources().map_or(&answer.sources, |all| &all.texts);
        let id = reading(answer.question.as_deref(), &answer.text, sources, |it| {
            self.service.reader_id(self.method, it)
        })?;
        if let Some(known) = self.readers.iter().position(|it| it.id == id) {
            return Ok(known);
        }
        let model = self.service.encoder(id, observer)?;
        let identity =
            if self.indices.or(self.verdicts).is_some() { identity(model) } else { String::new() };
        let index = |texts: &[&str]| {
            let index = |text: &&str| indexed(text, model, self.indices, &identity);
            Index::joined(texts, |distinct| distinct.par_iter().map(index).collect())
        };
        let checker = self.sources.clone().map(|sources| Checker::of(model, sources, index));
        let checker = checker.transpose().map_err(BadRequest::of)?.map(|it| self.detailed(it));
        let basis = self.verdicts.map(|_| hash(&(identity, self.sources(), self.needs_quotes)));
        self.readers.push(Reader { id, model, checker, basis: basis.unwrap_or_default() });
        Ok(self.readers.len() - 1)
    }

    fn detailed(&self, checker: Checker) -> Checker {
        if self.needs_quotes { checker } else { checker.for_labels() }
    }

    fn recall_or_judge(
        &self,
        answer: &Answer,
        claims: &[Claim],
        reader: &Reader<'_>,
        observer: &dyn Observer,
    ) -> Result<Outcome, BadRequest> {
        let Some(cache) = self.verdicts else {
            return self.judge(answer, claims, reader, observer);
        };
        let key = hash(&(&reader.basis, &answer.question, &answer.text, &answer.sources));
        if let Some(sentences) = cache.get(&key).and_then(|kept| serde_json::from_slice(&kept).ok())
        {
            return Ok(Ok(sentences));
        }
        let outcome = self.judge(answer, claims, reader, observer)?;
        outcome.iter().flat_map(serde_json::to_vec).for_each(|bytes| cache.put(&key, &bytes));
        Ok(outcome)
    }

    fn judge(
        &self,
        answer: &Answer,
        claims: &[Claim],
        Reader { model, checker, .. }: &Reader<'_>,
        observer: &dyn Observer,
    ) -> Result<Outcome, BadRequest> {
        let own;
        let checker = match checker {
            Some(shared) => shared,
            None => {
                let sources = Arc::new(answer.sources.clone().into());
                own = Checker::of(model, sources, |texts| Index::new(texts, *model))
                    .map(|it| self.detailed(it));
                match &own {
                    Ok(own) => own,
                    Err(error) => return Ok(Err(error.clone())),
                }
            }
        };
        let judge = |claim: &Claim| checker.judge(model, claim).inspect(|_| observer.advance());
        Ok(map(claims, observer, judge)?.into_iter().collect())
    }
}

/// The index of a `text`, from a `cache` if that has it for a model of this `identity`.
fn indexed(text: &str, model: &Model, cache: Option<&dyn Cache>, identity: &str) -> SourceIndex {
    let Some(cache) = cache else { return SourceIndex::new(text, model) };
    let key = hash(&(identity, sha256(text.as_bytes())));
    cache.get(&key).and_then(|kept| INDEX.unpack(&kept).ok()).unwrap_or_else(|| {
        let index = SourceIndex::new(text, model);
        cache.put(&key, &INDEX.pack(&index));
        index
    })
}

/// What tells a `model` from any other, wherever its files are: its exact outputs on one pair.
fn identity(model: &Model) -> String {
    let logits =
        Pair::new("Zoë’s ferry took 40 cars.", "It was full.").and_then(|it| model.logits(&it));
    format!("{logits:?} {:?} {}", model.readout(), model.window())
}

fn hash(value: &impl serde::Serialize) -> String {
    sha256(&serde_json::to_vec(value).expect("it is plain data"))
}
