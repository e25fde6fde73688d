//! A classifier's configuration, tokenizer and tensors, checked against each other.

pub mod adapter;
pub mod bit_widths;
mod pruning;
pub mod quantization;

use sequitur_tensor::Tensors;
use sequitur_types::{Error, Result};

use super::families::architecture::Architecture;
use super::prompt::InputForm;
use super::readout::{Calibration, Readout};
use super::tokenizer::Tokenizer;
use crate::checkpoint::quantization::StoredForms;

/// A classifier at rest: what is trained, merged, quantised and stored.
#[derive(Clone)]
pub struct Checkpoint {
    pub(crate) architecture: Architecture,
    pub(crate) readout: Readout,
    pub(crate) form: InputForm,
    pub(crate) tokenizer: Tokenizer,
    pub(crate) tensors: Tensors,
}

impl Checkpoint {
    /// Checks the parts against each other; `source` is the file to blame for the tensors.
    pub(crate) fn new(
        architecture: Architecture,
        readout: Readout,
        mut tokenizer: Tokenizer,
        tensors: Tensors,
        source: &str,
    ) -> Result<Self> {
        architecture.check()?;
        readout.check()?;
        tokenizer.confine_to(architecture.vocab_size, architecture.positions())?;
        let tensors = tensors
            .check(architecture.tensors(readout.outputs()))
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

    /// The checkpoint as a bundle has it: its matrices in int8, and its word table in fewer bits.
    pub fn quantized(mut self) -> Self {
        for (name, _) in self.architecture.tensors(self.readout.outputs()) {
            self.tensors.quantize(&name, &self.architecture);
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

    /// Its tensors, under the names that RoBERTa gives them.
    pub fn tensors(&self) -> &Tensors {
        &self.tensors
    }
}
