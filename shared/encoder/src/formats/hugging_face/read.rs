//! Reading a folder, which may lack a head.

use sequitur_tensor::Tensors;
use sequitur_types::{Error, Result};

use super::config::{self, Config};
use super::{WEIGHTS, tensor_names};
use crate::checkpoint::Checkpoint;
use crate::families::architecture::names;
use crate::readout::Readout;
use crate::tokenizer::Tokenizer;

/// An encoder as it was published, with or without a head.
pub struct Pretrained {
    config: Config,
    tokenizer: Tokenizer,
    tensors: Tensors,
}

impl Pretrained {
    /// Asks `read` for each file. `config.json` is judged first, so the weights of an unsupported
    /// model are never asked for, nor those of one without a head if it `needs_head`.
    pub fn read<E: From<Error>>(
        mut read: impl FnMut(&str) -> std::result::Result<Vec<u8>, E>,
        needs_head: bool,
    ) -> std::result::Result<Self, E> {
        let config = Config::read(&read(config::FILE)?)?;
        if needs_head && let Err(error) = config.readout {
            return Err(error.into());
        }
        let tokenizer = Tokenizer::new(read(Tokenizer::FILE)?, config.max_tokens)?;
        let mut tensors = Tensors::default();
        tensors.read(WEIGHTS, &read(WEIGHTS)?.into())?;
        let tensors = tensors.renamed(|name| tensor_names::ours(name, &config.architecture));
        Ok(Self { config, tokenizer, tensors })
    }

    /// What its own head gives, if it has one.
    pub fn readout(&self) -> Option<&Readout> {
        self.config.readout.as_ref().ok()
    }

    /// The classifier that it is.
    pub fn with_own_head(self) -> Result<Checkpoint> {
        let Self { config: Config { architecture, readout, form, .. }, tokenizer, tensors } = self;
        Ok(Checkpoint::new(architecture, readout?, tokenizer, tensors, WEIGHTS)?.with_form(form))
    }

    /// A classifier whose last layer has weights from `draw`, as has the layer before it if the
    /// encoder came without one.
    pub fn with_new_head(
        mut self,
        readout: Readout,
        mut draw: impl FnMut() -> f32,
    ) -> Result<Checkpoint> {
        let hidden = self.config.architecture.hidden_size;
        // The size comes from a file that may lie, so a tensor must bear it out.
        if self.tensors.floats(names::WORDS).is_none_or(|(shape, _)| shape.last() != Some(&hidden))
        {
            return Err(Error::damaged(
                WEIGHTS,
                "it has no word table of the width in config.json",
            ));
        }
        let has_hidden = self.tensors.floats(&format!("{}.weight", names::HEAD_HIDDEN)).is_some();
        let layers = [(names::HEAD_HIDDEN, hidden), (names::HEAD_OUTPUT, readout.outputs())];
        for (layer, outputs) in layers.into_iter().skip(has_hidden.into()) {
            let weight = (0..outputs * hidden).map(|_| draw()).collect();
            self.tensors.insert(format!("{layer}.weight"), &[outputs, hidden], weight);
            self.tensors.insert(format!("{layer}.bias"), &[outputs], vec![0.0; outputs]);
        }
        self.config.readout = Ok(readout);
        self.with_own_head()
    }
}
