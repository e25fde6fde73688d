//! A checkpoint in fewer bits than int8, for a smaller download.

use sequitur_tensor::int8::codes::WIDTHS;
use sequitur_tensor::table;
use sequitur_types::{Error, Result};

use super::Checkpoint;
use crate::checkpoint::quantization::StoredForms;
use crate::families::architecture::names;

/// How many bits, from 2 to 6, each part of one particular model takes. What a part can bear differs
/// from model to model, so measure what a choice does to the verdicts.
#[derive(Debug, Clone, Copy)]
pub struct BitWidths<'a> {
    /// For each layer, those of its query, key, value, attention output, intermediate and output.
    pub layers: &'a [[usize; 6]],
    /// Tiers of the word table from its first row on: the percentage at which each ends, and its bits.
    /// The percentages rise to 100, and the bits fall.
    pub words: &'a [(usize, usize)],
    /// The few dimensions of a token's vector that are many times the size of the rest. The weights
    /// that read them are kept more exactly, in no more bits.
    pub outliers: &'a [usize],
}

impl Checkpoint {
    /// An f32 checkpoint as [`Self::quantized`] makes it, but with these widths if there are any. It
    /// runs in int8 all the same, and no faster.
    pub fn quantized_to(mut self, widths: Option<BitWidths<'_>>) -> Result<Self> {
        let Some(BitWidths { layers, words, outliers }) = widths else {
            return Ok(self.quantized());
        };
        let mut all = layers.iter().flatten().chain(words.iter().map(|(_, bits)| bits));
        let is_sound = self.architecture.is_of_whole_blocks()
            && self.tensors.floats(names::WORDS).is_some()
            && self.tensors.floats(&format!("{}.weight", names::layer(0).query)).is_some()
            && layers.len() == self.architecture.num_hidden_layers
            && all.all(|bits| WIDTHS.contains(bits))
            && outliers.iter().all(|&at| at < self.architecture.hidden_size)
            && words.is_sorted_by(|a, b| a.0 < b.0 && a.1 > b.1)
            && words.last().is_some_and(|&(percent, _)| percent == 100);
        if !is_sound {
            return Err(Error::UnsupportedModel("the bit widths do not fit it".into()));
        }
        let inputs = [outliers, outliers, outliers, &[], outliers, &[]];
        let parts = layers.iter().flat_map(|&widths| widths.into_iter().zip(inputs));
        for ((layer, [rows, _]), (bits, outliers)) in self.architecture.encoder_linears().zip(parts)
        {
            self.tensors.encode(&format!("{layer}.weight"), &[(rows, bits)], outliers);
        }
        self.tensors.encode(names::WORDS, &table::split(self.architecture.vocab_size, words), &[]);
        self.tokenizer.compact();
        Ok(self.quantized())
    }
}
