//! Checking an answer against its sources, sentence by sentence.

mod claims;
mod differences;
mod report;
mod sentence;

use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use claims::Claim;
pub use report::{ReportWords, report};
pub use sentence::{CheckedSentence, Difference, Quote, Support};

use crate::encoder::Model;
use crate::grounding::{Detail, Index};
use crate::types::{Error, Label, Pair, Result, Verdict};

const SOURCES_HAVE: &str = "The sources have";

/// A text that an answer may rest on: plain, Markdown, JSON, or a delimited table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// The entries of each statement, in order, with its [spelling](claims::spelling).
    statements: Vec<(Range<usize>, String)>,
    /// Which of those have each spelling.
    spellings: HashMap<String, Vec<usize>>,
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
        let mut statements = Vec::new();
        let mut spellings = HashMap::<_, Vec<_>>::new();
        let mut start = 0;
        for parts in index
            .entries
            .chunk_by(|a, b| a.source == b.source && a.statement.range == b.statement.range)
        {
            let spelling =
                claims::spelling(&String::from_iter(parts.iter().map(|it| &*it.statement.text)));
            spellings.entry(spelling.clone()).or_default().push(statements.len());
            statements.push((start..start + parts.len(), spelling));
            start += parts.len();
        }
        let sources =
            sources.iter().map(|it| (it.name.clone(), it.text.chars().collect())).collect();
        Ok(Self { sources, index, statements, spellings, detail: Detail::Evidence })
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
        if let Some((entries, is_in_run)) = self.copied(claim) {
            // A stretch that is copied from the only source has nothing to be in conflict with.
            if self.detail == Detail::Evidence && (self.sources.len() > 1 || !is_in_run) {
                let conflict = self.index.conflict(first, &entries, model, read).await?;
                sentence.conflict = conflict.map(|entry| self.quote(entry));
            }
            sentence.label = Some(Support::Supported);
            sentence.score = Some(1.0);
            sentence.evidence = self.quotes(&entries);
            return Ok(sentence);
        }

        let mut finding = self.index.search(first, model, self.detail, &mut read).await?;
        for reading in &claim.readings[1..] {
            if finding.label != Label::Entailment {
                let other = self.index.search(reading, model, self.detail, &mut read).await?;
                finding = if other.label == Label::Entailment { other } else { finding };
            }
        }
        sentence.label = Some(match finding.label {
            Label::Entailment => Support::Supported,
            Label::Contradiction => Support::Contradicted,
            _ => Support::Unsupported,
        });
        sentence.score =
            Some(finding.verdict.scores.get(&Label::Entailment).copied().unwrap_or(0.0));
        sentence.evidence = self.quotes(&finding.evidence);
        sentence.conflict = finding.conflict.map(|entry| self.quote(entry));
        if sentence.is_faulty() {
            let read = self.index.text(&finding.evidence);
            sentence.differences = differences::between(&sentence, first, &read);
        }
        Ok(sentence)
    }

    /// The statement that a claim repeats to the letter, and whether it repeats the one before that too.
    fn copied(&self, claim: &Claim) -> Option<(Vec<usize>, bool)> {
        let is_in_run = |at: usize| {
            at > 0 && claim.spelling_before.as_ref() == Some(&self.statements[at - 1].1)
        };
        let equal = self.spellings.get(&claim.spelling)?;
        let at = equal.iter().copied().find(|&at| is_in_run(at));
        let at = at.or(claim.stands_alone.then_some(equal[0]))?;
        Some((self.statements[at].0.clone().collect(), is_in_run(at)))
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
    let reads_pairs = model.form() != crate::encoder::InputForm::Sentence;
    match model.readout().is_of_entailment() && reads_pairs {
        true => Ok(()),
        false => Err(Error::Unusable(
            "This takes a model for entailment, and the model is for another task.".into(),
        )),
    }
}

/// `subject` is what the error says has these `texts`.
fn check_size<'a>(subject: &str, texts: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let limit = Source::MAX_CHARS;
    match texts.into_iter().map(|text| text.chars().count()).sum::<usize>() > limit {
        true => Err(Error::Unusable(format!(
            "{subject} over {limit} characters, which is the limit. Keep the part that matters."
        ))),
        false => Ok(()),
    }
}

fn check_has_words(subject: &str, texts: &[&str]) -> Result<()> {
    match texts.iter().any(|text| text.contains(char::is_alphanumeric)) {
        true => Ok(()),
        false => Err(Error::Unusable(format!("{subject} no words."))),
    }
}
