//! A classifier, ready to run.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use rayon::prelude::*;

use super::bundle::{BundleReader, MANIFEST};
use super::checkpoint::Checkpoint;
use super::combination::combine;
use super::encoder::{Encoded, Queries};
use super::evidence;
use super::int8::Precision;
use super::known_answer::KnownAnswer;
use super::prompt::{InputForm, Prompt};
use super::readout::Readout;
use super::tokenizer::{Encoding, Tokenizer};
use super::weights::Weights;
use super::windows::Plan;
use crate::{Analyser, Error, Pair, Result, Side, Verdict};

/// A RoBERTa, XLM-R, BERT or DeBERTa classifier that runs on the CPU. Threads can share one.
pub struct Model {
    readout: Readout,
    form: InputForm,
    analyser: Option<Arc<Analyser>>,
    pub(super) tokenizer: Tokenizer,
    pub(super) weights: Weights,
    /// That of the bundle which the model came from.
    pub(super) known_answer: Option<KnownAnswer>,
}

impl Model {
    /// Opens a model bundle, asking `read` for each of its files by name. Every file is checked
    /// against its checksum, and the model against the bundle's known answer.
    ///
    /// The model runs on the bytes that `read` returns, with no copy, so they may be a mapped file.
    pub fn from_bundle<Contents: AsRef<[u8]> + Send + 'static>(
        mut read: impl FnMut(&str) -> io::Result<Contents>,
    ) -> Result<Self> {
        let mut read = |file: &str| {
            read(file).map(Bytes::from_owner).map_err(|cause| Error::damaged(file, cause))
        };
        let mut reader = BundleReader::new(&read(MANIFEST.file)?)?;
        let files = reader.files().to_vec();
        let contents = files.iter().map(|file| Ok((file, read(&file.name)?)));
        reader.add_all(&contents.collect::<Result<Vec<_>>>()?)?;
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
            .map(|window| self.encode(&window.encoding, Precision::Usual))
            .collect();
        self.verdict(&plan, &encoded)
    }

    pub(super) fn prompt(&self, pair: &Pair) -> Result<Prompt> {
        Prompt::new(pair, self.form, self.analyser.as_deref())
    }

    pub(super) fn plan(&self, pair: &Pair) -> Result<Plan> {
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
    #[doc(hidden)]
    pub fn logits(&self, pair: &Pair) -> Result<Vec<f32>> {
        self.logits_at(pair, Precision::Usual)
    }

    /// The same with a given precision. WebGPU's is [`Precision::Double`].
    #[doc(hidden)]
    pub fn logits_at(&self, pair: &Pair, precision: Precision) -> Result<Vec<f32>> {
        Ok(self.weights.head.logits(&self.encode(&self.tokenizer.encode(pair)?, precision).summary))
    }

    #[doc(hidden)]
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    #[doc(hidden)]
    pub fn readout(&self) -> &Readout {
        &self.readout
    }

    #[doc(hidden)]
    pub fn form(&self) -> InputForm {
        self.form
    }

    /// The verdict that follows from the encoder's output for each of a plan's windows.
    pub(super) fn verdict(&self, plan: &Plan, encoded: &[Encoded]) -> Result<Verdict> {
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
pub(super) fn abstention(error: Error) -> Result<Verdict> {
    match error {
        Error::NoWords(_) | Error::NoQuestion(_) => Ok(Verdict::abstained(error.to_string())),
        _ => Err(error),
    }
}

#[doc(hidden)]
impl From<Checkpoint> for Model {
    fn from(Checkpoint { architecture, readout, form, tokenizer, tensors }: Checkpoint) -> Self {
        let weights = Weights::new(&architecture, tensors);
        Self { readout, form, analyser: None, tokenizer, weights, known_answer: None }
    }
}
