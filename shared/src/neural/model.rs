//! A classifier, ready to run.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::bundle::{BundleReader, MANIFEST};
use super::checkpoint::Checkpoint;
use super::combination::{Scores, combine};
use super::cpu::{Cpu, Matrix};
use super::encoder::{Encoded, forward};
use super::evidence;
use super::known_answer::KnownAnswer;
use super::prompt::{InputForm, Prompt};
use super::tokenizer::{Encoding, Tokenizer};
use super::weights::Weights;
use super::windows::Plan;
use crate::{Analyser, Error, Label, Pair, Resource, Result, Verdict};

/// A RoBERTa classifier that runs on the CPU. Threads can share one.
pub struct Model {
    labels: Vec<Label>,
    form: InputForm,
    analyser: Option<Arc<Analyser>>,
    pub(super) heads: usize,
    pub(super) tokenizer: Tokenizer,
    pub(super) weights: Weights,
    /// That of the bundle which the model came from.
    pub(super) known_answer: Option<KnownAnswer>,
}

impl Model {
    /// Opens a model bundle, asking `read` for each of its files by name. Every file is checked
    /// against its hash, and the model against the bundle's known answer.
    pub fn from_bundle(mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let mut read = |file: &str| read(file).map_err(|cause| Error::damaged(file, cause));
        let mut reader = BundleReader::new(&read(MANIFEST.file)?)?;
        for file in reader.files().to_vec() {
            reader.add(&file, &read(&file.name)?)?;
        }
        reader.finish()
    }

    /// Whether it reads each hypothesis as a question, which takes [`Self::with_analyser`].
    pub fn needs_analyser(&self) -> bool {
        self.form == InputForm::Question
    }

    /// Adds the analyser that turns hypotheses into questions.
    pub fn with_analyser(self, analyser: impl Into<Arc<Analyser>>) -> Self {
        Self { analyser: Some(analyser.into()), ..self }
    }

    /// The verdict on a pair. A premise that is longer than the model reads is judged by its
    /// passages, and the evidence says which decided.
    pub fn classify(&self, pair: &Pair) -> Result<Verdict> {
        let plan = match self.plan(pair) {
            Ok(plan) => plan,
            Err(error) => return abstention(error),
        };
        let encoded: Vec<_> =
            plan.windows.par_iter().map(|window| self.encode(&window.encoding)).collect();
        self.verdict(&plan, &encoded)
    }

    pub(super) fn plan(&self, pair: &Pair) -> Result<Plan> {
        let prompt = match (self.form, &self.analyser) {
            (InputForm::Pair, _) => Prompt::plain(pair),
            (InputForm::Question, Some(analyser)) => Prompt::question(pair, analyser)?,
            (InputForm::Question, None) => {
                return Err(Error::missing(super::METHOD.name(), Resource::Analyser));
            }
        };
        Plan::new(prompt, &self.tokenizer, &self.weights.embeddings)
    }

    fn encode(&self, encoding: &Encoding) -> Encoded<Matrix> {
        let embedded = self.weights.embeddings.embed(&encoding.ids);
        forward(&mut Cpu, &self.weights.layers, self.heads, embedded)
    }

    /// The head's outputs, in the order of the checkpoint's labels.
    #[doc(hidden)]
    pub fn logits(&self, pair: &Pair) -> Result<Vec<f32>> {
        Ok(self.weights.head.logits(&self.encode(&self.tokenizer.encode(pair)?).summary))
    }

    #[doc(hidden)]
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The verdict that follows from the encoder's output for each of a plan's windows.
    pub(super) fn verdict(&self, plan: &Plan, encoded: &[Encoded<Matrix>]) -> Result<Verdict> {
        let scores = encoded.iter().map(|encoded| self.scores(&encoded.summary));
        let mut scores = scores.collect::<Result<Vec<_>>>()?;
        let (deciding, mut reasons) = combine(plan, &scores);
        let encoding = &plan.windows[deciding].encoding;
        reasons.extend(evidence::truncation(encoding));
        reasons.push(evidence::attention(
            &plan.prompt.pair,
            encoding,
            &encoded[deciding].attention,
        ));
        Ok(Verdict::scored(scores.swap_remove(deciding), plan.prompt.restore(reasons)))
    }

    fn scores(&self, summary: &Matrix) -> Result<Scores> {
        let logits = self.weights.head.logits(summary);
        if !logits.iter().all(|logit| logit.is_finite()) {
            return Err(Error::damaged("The model", "its output is not a number"));
        }
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f64> = logits.iter().map(|logit| f64::from(logit - highest).exp()).collect();
        let total: f64 = odds.iter().sum();
        Ok(self.labels.iter().cloned().zip(odds.iter().map(|odds| odds / total)).collect())
    }
}

/// A hypothesis that makes no question is no failure: the model has nothing to say of it.
pub(super) fn abstention(error: Error) -> Result<Verdict> {
    match error {
        Error::NoQuestion(_) => Ok(Verdict::abstained(error.to_string())),
        _ => Err(error),
    }
}

#[doc(hidden)]
impl From<Checkpoint> for Model {
    fn from(Checkpoint { architecture, labels, form, tokenizer, tensors }: Checkpoint) -> Self {
        let weights = Weights::new(&architecture, tensors);
        Self {
            labels,
            form,
            analyser: None,
            heads: architecture.num_attention_heads,
            tokenizer,
            weights,
            known_answer: None,
        }
    }
}
