//! A classifier's configuration, tokenizer and tensors, checked against each other.

use super::architecture::{Architecture, names};
use super::prompt::InputForm;
use super::readout::{Calibration, Readout};
use super::tensors::Tensors;
use super::tokenizer::Tokenizer;
use crate::{Error, Result};

/// A classifier at rest: what is trained, merged, quantised and stored.
#[derive(Clone)]
pub struct Checkpoint {
    pub(super) architecture: Architecture,
    pub(super) readout: Readout,
    pub(super) form: InputForm,
    pub(super) tokenizer: Tokenizer,
    pub(super) tensors: Tensors,
}

impl Checkpoint {
    /// Checks the parts against each other; `source` is the file to blame for the tensors.
    pub(super) fn new(
        architecture: Architecture,
        readout: Readout,
        tokenizer: Tokenizer,
        tensors: Tensors,
        source: &str,
    ) -> Result<Self> {
        architecture.check()?;
        readout.check()?;
        if tokenizer.highest_id() as usize >= architecture.vocab_size
            || tokenizer.max_tokens() > architecture.positions()
        {
            return Err(Error::damaged(Tokenizer::FILE, "it belongs to a larger model"));
        }
        let tensors = tensors
            .check(architecture.tensors(readout.outputs()), is_quantized)
            .map_err(|cause| Error::damaged(source, cause))?;
        Ok(Self { architecture, readout, form: InputForm::Pair, tokenizer, tensors })
    }

    /// The checkpoint as one that was trained on pairs in this form.
    pub fn with_form(self, form: InputForm) -> Self {
        Self { form, ..self }
    }

    /// The checkpoint as one that reads this many tokens, or as many as it has positions for.
    pub fn with_max_tokens(mut self, max_tokens: usize) -> Result<Self> {
        self.tokenizer.limit_to(max_tokens.min(self.architecture.positions()))?;
        Ok(self)
    }

    /// The checkpoint with these corrections in place of its own.
    pub fn with_calibration(mut self, calibration: Calibration) -> Result<Self> {
        self.readout.calibration = calibration;
        self.readout.check().map(|()| self)
    }

    /// The checkpoint with its word table and its encoder's matrices in int8.
    pub fn quantized(mut self) -> Self {
        for (name, _) in self.architecture.tensors(self.readout.outputs()) {
            if is_quantized(&name) {
                self.tensors.quantize(&name);
            }
        }
        self
    }

    /// Its sizes.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// What its outputs mean.
    pub fn readout(&self) -> &Readout {
        &self.readout
    }

    /// Its tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// Its tensors, under the names of [`names`].
    pub fn tensors(&self) -> &Tensors {
        &self.tensors
    }
}

/// The tensors that hold 99% of the parameters. The others are small, and stay in f32.
fn is_quantized(name: &str) -> bool {
    let in_encoder = name.starts_with("roberta.encoder.") && !name.contains("LayerNorm");
    name == names::WORDS || (in_encoder && name.ends_with(".weight"))
}
