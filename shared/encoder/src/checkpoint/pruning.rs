//! A smaller copy of a multilingual checkpoint, for the languages of one alphabet.

use sequitur_types::{Error, Result};
use serde_json::Value;

use super::Checkpoint;
use crate::checkpoint::quantization::StoredForms;
use crate::families::architecture::names;
use crate::tokenizer::Tokenizer;

impl Checkpoint {
    /// The quantised checkpoint, with only those pieces of its Unigram vocabulary that are `wanted`.
    /// A text that none of the others occurs in gives the same outputs as before.
    pub fn with_pieces(mut self, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let mut json: Value = serde_json::from_slice(self.tokenizer.json())
            .map_err(|cause| Error::damaged(Tokenizer::FILE, cause.to_string()))?;
        let pieces = json["model"]["vocab"].as_array_mut().ok_or_else(|| {
            Error::UnsupportedModel("only a Unigram vocabulary can be cut down".into())
        })?;
        let mut is_kept = Vec::new();
        pieces.retain(|piece| {
            is_kept.push(is_kept.len() < SPECIAL_TOKENS || piece[0].as_str().is_some_and(&wanted));
            is_kept[is_kept.len() - 1]
        });
        let count = pieces.len();
        if let Some(added) = json["added_tokens"].as_array_mut() {
            added.retain(|token| token["id"].as_u64().is_some_and(|id| id < SPECIAL_TOKENS as u64));
        }

        // Rounded first, since a row's place in the table decides how many bits it gets.
        self = self.quantized();
        self.tensors.keep_rows(names::WORDS, &is_kept);
        self.architecture.vocab_size = count;
        self.tokenizer =
            Tokenizer::new(json.to_string().into_bytes(), self.tokenizer.max_tokens())?;
        self.tokenizer.confine_to(count, self.architecture.positions())?;
        Ok(self)
    }
}

/// XLM-R and DeBERTa both begin with their start, separator, padding and unknown tokens, whose ids
/// the rest of the tokenizer refers to.
const SPECIAL_TOKENS: usize = 4;
