//! A classifier, ready to run.

use std::io;

use super::bundle::{BundleReader, MANIFEST};
use super::checkpoint::Checkpoint;
use super::cpu::{Cpu, Matrix};
use super::encoder::{Encoded, forward};
use super::evidence;
use super::known_answer::KnownAnswer;
use super::tokenizer::{Encoding, Tokenizer};
use super::weights::Weights;
use crate::{Error, Label, Pair, Result, Verdict};

/// A RoBERTa classifier that runs on the CPU. Threads can share one.
pub struct Model {
    labels: Vec<Label>,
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

    /// The verdict on a pair. If the pair is longer than the model reads, the evidence says so.
    pub fn classify(&self, pair: &Pair) -> Result<Verdict> {
        let encoding = self.tokenizer.encode(pair)?;
        self.verdict(pair, &encoding, &self.encode(&encoding))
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
        pair: &Pair,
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
            pair,
            encoding,
            &encoded.attention,
        )]);
        Ok(Verdict::scored(scores.collect(), evidence.collect()))
    }
}

#[doc(hidden)]
impl From<Checkpoint> for Model {
    fn from(Checkpoint { architecture, labels, tokenizer, tensors }: Checkpoint) -> Self {
        let weights = Weights::new(&architecture, tensors);
        Self {
            labels,
            heads: architecture.num_attention_heads,
            tokenizer,
            weights,
            known_answer: None,
        }
    }
}
