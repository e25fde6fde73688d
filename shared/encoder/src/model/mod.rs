//! A classifier, ready to run.

mod evidence;
pub mod inspection;
pub mod known_answer;
mod long_texts;
mod sample;
#[cfg(feature = "webgpu")]
pub mod webgpu;

use std::sync::Arc;

use known_answer::KnownAnswer;
use sequitur_language::Analyser;
use sequitur_tensor::int8::Precision;
use sequitur_types::{Error, Pair, Result, Side, Verdict};

use super::backends::forward::{Encoded, Queries};
use super::backends::weights::Weights;
use super::checkpoint::Checkpoint;
use super::prompt::{Asker, InputForm, Prompt};
use super::readout::Readout;
use super::tokenizer::{Encoding, Tokenizer};

/// A RoBERTa, XLM-R, BERT or DeBERTa classifier that runs on the CPU. Threads can share one.
pub struct Model {
    readout: Readout,
    form: InputForm,
    asker: Option<Box<Asker<'static>>>,
    pub(crate) tokenizer: Tokenizer,
    pub(crate) weights: Weights,
    /// That of the bundle which the model came from.
    pub(crate) known_answer: Option<KnownAnswer>,
}

/// As much of a pair as a model reads at once.
struct Reading {
    prompt: Prompt,
    encoding: Encoding,
}

impl Model {
    /// Whether it reads each hypothesis as a question, which takes [`Self::with_analyser`].
    pub fn needs_analyser(&self) -> bool {
        self.form == InputForm::Question
    }

    /// Adds the analyser that turns hypotheses into questions.
    pub fn with_analyser(self, analyser: impl Into<Arc<Analyser>>) -> Self {
        let analyser: Arc<Analyser> = analyser.into();
        Self { asker: Some(Box::new(move |text| analyser.question(text))), ..self }
    }

    /// The verdict on a pair. For entailment and acceptability, texts that are longer than the model
    /// reads are judged by their parts, and the evidence says which decided.
    pub fn classify(&self, pair: &Pair) -> Result<Verdict> {
        match self.reading(pair) {
            Ok(reading) if self.needs_parts(&reading) => pollster::block_on(
                self.classify_by_parts(pair, async |pair| self.classify_at_once(pair)),
            ),
            reading => self.read(reading),
        }
    }

    /// The verdict on as much of a pair as fits.
    pub fn classify_at_once(&self, pair: &Pair) -> Result<Verdict> {
        self.read(self.reading(pair))
    }

    fn read(&self, reading: Result<Reading>) -> Result<Verdict> {
        reading.map_or_else(abstention, |reading| {
            self.verdict(&reading, &self.encode(&reading.encoding, Precision::EightBits))
        })
    }

    /// The pair in the form that the model was trained to read.
    pub fn prompt(&self, pair: &Pair) -> Result<Prompt> {
        Prompt::asking(pair, self.form, self.asker.as_deref())
    }

    fn reading(&self, pair: &Pair) -> Result<Reading> {
        let prompt = self.prompt(pair)?;
        for &side in &Side::BOTH[usize::from(prompt.pair.is_single())..] {
            if !pair.text(side).contains(char::is_alphanumeric) {
                return Err(Error::NoWords(side));
            } else if !self.tokenizer.can_spell(pair.text(side)) {
                return Err(Error::UnknownScript(side));
            }
        }
        Ok(Reading { encoding: self.tokenizer.encode(&prompt.pair)?, prompt })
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

    /// The verdict that follows from the encoder's output.
    fn verdict(
        &self,
        Reading { prompt, encoding }: &Reading,
        encoded: &Encoded,
    ) -> Result<Verdict> {
        let verdict = self.readout.verdict(&self.weights.head.logits(&encoded.summary))?;
        let mut reasons = Vec::from_iter(evidence::truncation(encoding));
        reasons.push(evidence::attention(&prompt.pair, encoding, &encoded.attention));
        Ok(verdict.with_evidence(prompt.restore(reasons)))
    }
}

/// A text without words that it can read, or one that makes no question, is no failure: the model has nothing to say of it.
fn abstention(error: Error) -> Result<Verdict> {
    match error {
        Error::NoWords(_) | Error::UnknownScript(_) | Error::NoQuestion(_) => {
            Ok(Verdict::abstained(error.message()))
        }
        _ => Err(error),
    }
}

impl From<Checkpoint> for Model {
    fn from(Checkpoint { architecture, readout, form, tokenizer, tensors }: Checkpoint) -> Self {
        let weights = Weights::new(&architecture, tensors);
        Self { readout, form, asker: None, tokenizer, weights, known_answer: None }
    }
}
