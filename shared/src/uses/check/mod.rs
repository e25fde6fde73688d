//! Checking an answer against its sources, sentence by sentence.

mod claims;
mod differences;
mod report;
mod sentence;
mod talk;

use std::ops::Range;

pub use claims::Claim;
use rayon::prelude::*;
pub use report::{ReportWords, report};
pub use sentence::{CheckedSentence, Difference, Quote, Support};
use sequitur_documents::grounding::{Detail, Index};
use sequitur_encoder::Model;
use sequitur_types::{Error, Label, Message, Pair, Result, Verdict, message};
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

/// Sources, made ready for one model to check claims against.
pub struct Checker {
    /// Each one's name and code points.
    sources: Vec<(String, Vec<char>)>,
    index: Index,
    detail: Detail,
}

impl Checker {
    /// It takes a model for entailment, and sources with some words in them.
    pub fn new(model: &Model, sources: &[Source]) -> Result<Self> {
        require_entailment(model)?;
        let texts = Vec::from_iter(sources.iter().map(|source| source.text.as_str()));
        Source::check_size(sources)?;
        check_has_words(SOURCES_HAVE, &texts)?;
        let index = Index::new(&texts, model);
        let sources =
            sources.iter().map(|it| (it.name.clone(), it.text.chars().collect())).collect();
        Ok(Self { sources, index, detail: Detail::Evidence })
    }

    /// One that gives the same labels and scores in a third of the time, by quoting whole passages.
    pub fn for_labels(self) -> Self {
        Self { detail: Detail::Label, ..self }
    }

    /// Every sentence of an `answer`, on every core.
    pub fn check(&self, model: &Model, answer: &str) -> Result<Vec<CheckedSentence>> {
        Claim::all_in(answer)?.par_iter().map(|claim| self.judge(model, claim)).collect()
    }

    /// One sentence, by the model that it was made for.
    pub fn judge(&self, model: &Model, claim: &Claim) -> Result<CheckedSentence> {
        pollster::block_on(self.judge_by(model, claim, async |pair| model.classify_at_once(pair)))
    }

    /// The same, where `read` runs that model elsewhere, such as on WebGPU.
    pub async fn judge_by(
        &self,
        model: &Model,
        claim: &Claim,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<CheckedSentence> {
        let mut sentence = claim.unjudged();
        let Some(first) = claim.readings.first() else { return Ok(sentence) };
        // Only in a copy of a whole source is a sentence sure to mean what it meant there.
        let (answer, number) = &claim.place;
        if let Some(entries) = &self.index.statement_of(answer, *number) {
            if self.detail == Detail::Evidence && self.sources.len() > 1 {
                let conflict = self.index.conflict(first, entries, model, read).await?;
                sentence.conflict = conflict.map(|entry| self.quote(entry));
            }
            sentence.label = Some(Support::Supported);
            sentence.score = Some(1.0);
            sentence.evidence = self.quotes(entries);
            return Ok(sentence);
        }

        let mut finding = self.index.search(first, model, self.detail, &mut read).await?;
        let as_label = claim.as_label.iter().filter(|_| finding.label != Label::Contradiction);
        for reading in Vec::from_iter(claim.readings[1..].iter().chain(as_label)) {
            if finding.label != Label::Entailment {
                let other = self.index.search(reading, model, self.detail, &mut read).await?;
                finding = if other.label == Label::Entailment { other } else { finding };
            }
        }
        let support = finding.verdict.scores.get(&Label::Entailment).copied().unwrap_or(0.0);
        if claim.is_denial {
            // That no passage was found on a subject does not show that there is none.
            if finding.label == Label::Entailment {
                sentence.label = Some(Support::Contradicted);
                sentence.score = Some(1.0 - support);
                sentence.evidence = self.quotes(&finding.evidence);
            }
            return Ok(sentence);
        }
        sentence.label = Some(match finding.label {
            Label::Entailment => Support::Supported,
            Label::Contradiction => Support::Contradicted,
            _ => Support::Unsupported,
        });
        sentence.score = Some(support);
        sentence.evidence = self.quotes(&finding.evidence);
        sentence.conflict = finding.conflict.map(|entry| self.quote(entry));
        if sentence.is_faulty() {
            let read = self.index.text(&finding.evidence);
            sentence.differences = differences::between(&sentence, first, &read);
        }
        Ok(sentence)
    }

    fn quote(&self, entry: usize) -> Quote {
        let entry = &self.index.entries[entry];
        let (name, text) = &self.sources[entry.source];
        let Range { start, end } = entry.statement.range;
        Quote {
            source: name.clone(),
            start,
            end,
            text: text[start..end.max(start)].iter().collect(),
        }
    }

    fn quotes(&self, entries: &[usize]) -> Vec<Quote> {
        let mut entries = entries.to_vec();
        entries.sort_by_key(|&entry| (self.index.entries[entry].source, entry));
        let mut quotes = Vec::from_iter(entries.into_iter().map(|entry| self.quote(entry)));
        quotes.dedup();
        quotes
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
