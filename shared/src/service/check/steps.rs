//! A check in steps, for where its encoder runs apart.

use std::sync::Arc;

use rayon::prelude::*;
use sequitur_documents::document::Document;
use sequitur_documents::grounding::Index;
use sequitur_encoder::Model;
use sequitur_language::lexicon::Idf;
use sequitur_types::storage::sha256;
use sequitur_types::{Pair, Result, Verdict};
use serde::{Deserialize, Serialize};

use crate::models::{Catalogue, ModelId, Reading};
use crate::service::{BadRequest, reading_method};
use crate::uses::check::{CheckedSentence, Checker, Claim, Formatted, Source, Sources};

/// An answer and its sources, once any files have been read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CheckInput {
    /// Plain text, Markdown or HTML.
    pub answer: String,
    /// What it replies to.
    pub question: Option<String>,
    /// What it should rest on.
    pub sources: Sources,
    /// `best`, which is the default, or an encoder for entailment.
    pub method: Option<String>,
}

/// What a check will do, which takes no model to tell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckPlan {
    /// The encoder that will read it.
    pub model: ModelId,
    /// In the order of the answer.
    pub sentences: Vec<PlannedSentence>,
    /// How the answer looks.
    #[serde(default)]
    pub formatted: Formatted,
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

/// What `choose` makes of an `answer` to a `question`, with these `sources`.
pub(super) fn reading<T>(
    question: Option<&str>,
    answer: &str,
    sources: &[Source],
    choose: impl FnOnce(Reading<'_>) -> T,
) -> T {
    let mut texts = Vec::from_iter(sources.iter().map(|it| &*it.text).filter(|it| !it.is_empty()));
    // No sources at all are short ones, and take no other model than the rest of their log does.
    texts.extend(texts.is_empty().then_some(""));
    // "Nein." does not show its language, and its question does.
    let said = format!("{}\n\n{answer}", question.unwrap_or_default());
    choose(Reading::Text(said.trim_start(), &texts))
}

impl CheckInput {
    /// One for the usual method, with no question.
    pub fn new(answer: impl Into<String>, sources: Vec<Source>) -> Self {
        Self { answer: answer.into(), sources: sources.into(), ..Self::default() }
    }

    /// Its encoder among those of a `catalogue`.
    pub fn model(
        &self,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> std::result::Result<ModelId, BadRequest> {
        let method = reading_method(self.method.as_deref())?;
        let choose = |it: Reading<'_>| catalogue.choose(method, it, idf);
        Ok(reading(self.question.as_deref(), &self.answer, &self.sources.texts, choose)?)
    }

    /// That encoder, and its sentences.
    pub fn plan(
        &self,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> std::result::Result<CheckPlan, BadRequest> {
        let claims = self.claims()?;
        Source::check_size(&self.sources.texts)?;
        let model = self.model(catalogue, idf)?;
        // A long source takes time to spell, and the longest answer is no copy of it.
        let may_be_copy = |it: &&Source| it.text.len() <= Claim::MAX_CHARS;
        let spellings = self
            .sources
            .texts
            .iter()
            .filter(may_be_copy)
            .map(|it| Document::new(&it.text).spelling());
        let spellings = Vec::from_iter(spellings);
        let basis = sha256(&serde_json::to_vec(&(model, &self.sources)).unwrap_or_default());
        let planned = |claim: &Claim| {
            let key = sha256((basis.clone() + &claim.meaning(&spellings)).as_bytes());
            PlannedSentence { key, sentence: claim.unjudged() }
        };
        let sentences = claims.iter().map(planned).collect();
        Ok(CheckPlan { model, sentences, formatted: Formatted::new(&self.answer) })
    }

    fn claims(&self) -> Result<Vec<Claim>> {
        Claim::all_in_reply(self.question.as_deref().unwrap_or_default(), &self.answer)
    }
}

impl CheckJob {
    /// Makes the sources ready for a `model`, unless the job `before` it, with that model, had the same.
    pub fn new(input: CheckInput, model: &Model, before: Option<Self>) -> Result<Self> {
        let claims = input.claims()?;
        let checker = match before.filter(|it| *it.checker.sources() == input.sources) {
            Some(before) => before.checker,
            None => Checker::of(model, Arc::new(input.sources), |texts| Index::new(texts, model))?,
        };
        Ok(Self { claims, checker })
    }

    /// Every sentence, on every core.
    pub fn judge_all(&self, model: &Model) -> Result<Vec<CheckedSentence>> {
        self.claims.par_iter().map(|claim| self.checker.judge(model, claim)).collect()
    }

    /// The sentence of this `index`, if there is one, where `read` runs the model.
    pub async fn judge_by(
        &self,
        model: &Model,
        index: usize,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Option<Result<CheckedSentence>> {
        Some(self.checker.judge_by(model, self.claims.get(index)?, read).await)
    }
}
