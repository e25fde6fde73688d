//! A classifier, ready to run.

use std::io;
use std::sync::Arc;

use super::bundle::{BundleReader, MANIFEST};
use super::checkpoint::Checkpoint;
use super::cpu::{Cpu, Matrix};
use super::encoder::{Encoded, forward};
use super::evidence;
use super::known_answer::KnownAnswer;
use super::prompt::{InputForm, Prompt};
use super::tokenizer::{Encoding, Tokenizer};
use super::weights::Weights;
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

    /// The verdict on a pair. If the pair is longer than the model reads, the evidence says so.
    pub fn classify(&self, pair: &Pair) -> Result<Verdict> {
        let prompt = match self.prompt(pair) {
            Ok(prompt) => prompt,
            Err(error) => return abstention(error),
        };
        let encoding = self.tokenizer.encode(&prompt.pair)?;
        self.verdict(&prompt, &encoding, &self.encode(&encoding))
    }

    pub(super) fn prompt(&self, pair: &Pair) -> Result<Prompt> {
        match (self.form, &self.analyser) {
            (InputForm::Pair, _) => Ok(Prompt::plain(pair)),
            (InputForm::Question, Some(analyser)) => Prompt::question(pair, analyser),
            (InputForm::Question, None) => {
                Err(Error::missing(super::METHOD.name(), Resource::Analyser))
            }
        }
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

    pub(super) fn verdict(
        &self,
        prompt: &Prompt,
        encoding: &Encoding,
        encoded: &Encoded<Matrix>,
    ) -> Result<Verdict> {
        let logits = self.weights.head.logits(&encoded.summary);
        if !logits.iter().all(|logit| logit.is_finite()) {
            return Err(Error::damaged("The model", "its output is not a number"));
        }
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f64> = logits.iter().map(|logit| f64::from(logit - highest).exp()).collect();
        let total: f64 = odds.iter().sum();
        let scores = self.labels.iter().cloned().zip(odds.iter().map(|odds| odds / total));
        let evidence = evidence::truncation(encoding).into_iter().chain([evidence::attention(
            &prompt.pair,
            encoding,
            &encoded.attention,
        )]);
        Ok(Verdict::scored(scores.collect(), prompt.restore(evidence.collect())))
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
