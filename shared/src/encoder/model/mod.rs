//! A classifier, ready to run.

mod combination;
mod evidence;
pub mod inspection;
pub mod known_answer;
mod sample;
#[cfg(feature = "webgpu")]
pub mod webgpu;
mod windows;

use std::sync::Arc;

use rayon::prelude::*;

use super::backends::forward::{Encoded, Queries};
use super::backends::weights::Weights;
use super::checkpoint::Checkpoint;
use super::prompt::{InputForm, Prompt};
use super::readout::Readout;
use super::tokenizer::{Encoding, Tokenizer};
use crate::language::Analyser;
use crate::tensor::int8::Precision;
use crate::types::{Error, Pair, Result, Side, Verdict};
use combination::combine;
use known_answer::KnownAnswer;
use windows::Plan;

/// A RoBERTa, XLM-R, BERT or DeBERTa classifier that runs on the CPU. Threads can share one.
pub struct Model {
    readout: Readout,
    form: InputForm,
    analyser: Option<Arc<Analyser>>,
    pub(crate) tokenizer: Tokenizer,
    pub(crate) weights: Weights,
    /// That of the bundle which the model came from.
    pub(crate) known_answer: Option<KnownAnswer>,
}

impl Model {
    /// Whether it reads each hypothesis as a question, which takes [`Self::with_analyser`].
    pub fn needs_analyser(&self) -> bool {
        self.form == InputForm::Question
    }

    /// Adds the analyser that turns hypotheses into questions.
    pub fn with_analyser(self, analyser: impl Into<Arc<Analyser>>) -> Self {
        Self { analyser: Some(analyser.into()), ..self }
    }

    /// The verdict on a pair. For entailment, a premise that is longer than the model reads is
    /// judged by its passages, and the evidence says which decided.
    pub fn classify(&self, pair: &Pair) -> Result<Verdict> {
        let plan = match self.plan(pair) {
            Ok(plan) => plan,
            Err(error) => return abstention(error),
        };
        let encoded: Vec<_> = plan
            .windows
            .par_iter()
            .map(|window| self.encode(&window.encoding, Precision::EightBits))
            .collect();
        self.verdict(&plan, &encoded)
    }

    pub(crate) fn prompt(&self, pair: &Pair) -> Result<Prompt> {
        Prompt::new(pair, self.form, self.analyser.as_deref())
    }

    pub(crate) fn plan(&self, pair: &Pair) -> Result<Plan> {
        let prompt = self.prompt(pair)?;
        let read = &Side::BOTH[usize::from(prompt.pair.is_single())..];
        if let Some(&side) =
            read.iter().find(|&&side| !pair.text(side).contains(char::is_alphanumeric))
        {
            return Err(Error::NoWords(side));
        }
        if self.readout.is_of_entailment() {
            Plan::new(prompt, &self.tokenizer, &self.weights.embeddings)
        } else {
            Plan::whole(prompt, &self.tokenizer)
        }
    }

    fn encode(&self, encoding: &Encoding, precision: Precision) -> Encoded {
        let Weights { embeddings, layers, .. } = &self.weights;
        layers.run(embeddings.embed(encoding), layers.count(), Queries::First, precision)
    }

    /// The head's outputs, in the order of the checkpoint's labels.
    pub fn logits(&self, pair: &Pair) -> Result<Vec<f32>> {
        self.logits_at(pair, Precision::EightBits)
    }

    /// The same with a given precision. WebGPU's is [`Precision::SixteenBits`].
    pub fn logits_at(&self, pair: &Pair, precision: Precision) -> Result<Vec<f32>> {
        Ok(self.weights.head.logits(&self.encode(&self.tokenizer.encode(pair)?, precision).summary))
    }

    /// Its tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// What its outputs mean.
    pub fn readout(&self) -> &Readout {
        &self.readout
    }

    /// The form of the pairs that it was trained on.
    pub fn form(&self) -> InputForm {
        self.form
    }

    /// The verdict that follows from the encoder's output for each of a plan's windows.
    pub(crate) fn verdict(&self, plan: &Plan, encoded: &[Encoded]) -> Result<Verdict> {
        let read = |one: &Encoded| self.readout.verdict(&self.weights.head.logits(&one.summary));
        let mut verdicts = encoded.iter().map(read).collect::<Result<Vec<_>>>()?;
        let scores: Vec<_> = verdicts.iter().map(|verdict| verdict.scores.clone()).collect();
        let (deciding, mut reasons) = combine(plan, &scores);
        let encoding = &plan.windows[deciding].encoding;
        reasons.extend(evidence::truncation(encoding));
        reasons.push(evidence::attention(
            &plan.prompt.pair,
            encoding,
            &encoded[deciding].attention,
        ));
        Ok(Verdict { evidence: plan.prompt.restore(reasons), ..verdicts.swap_remove(deciding) })
    }
}

/// A text without words, or one that makes no question, is no failure: the model has nothing to say of it.
pub(crate) fn abstention(error: Error) -> Result<Verdict> {
    match error {
        Error::NoWords(_) | Error::NoQuestion(_) => Ok(Verdict::abstained(error.to_string())),
        _ => Err(error),
    }
}

impl From<Checkpoint> for Model {
    fn from(Checkpoint { architecture, readout, form, tokenizer, tensors }: Checkpoint) -> Self {
        let weights = Weights::new(&architecture, tensors);
        Self { readout, form, analyser: None, tokenizer, weights, known_answer: None }
    }
}
