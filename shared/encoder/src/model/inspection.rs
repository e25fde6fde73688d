//! A look inside a model: its tokens, and what one head attends to.

use sequitur_tensor::int8::Precision;
use sequitur_types::{Pair, Result};
use serde::{Deserialize, Serialize};

use super::Model;
use crate::backends::forward::Queries;

/// One head's attention over a pair.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// The pieces of the texts that the model reads, among its special tokens.
    pub tokens: Vec<String>,
    /// How many layers the model has, and how many heads each.
    pub shape: [usize; 2],
    /// For each token, the percentage of its attention that goes to each token.
    pub attention: Vec<Vec<u8>>,
}

impl Model {
    /// Layers and heads count from zero, and one past the end means the last. A long pair is cut.
    pub fn inspect(&self, pair: &Pair, [layer, head]: [usize; 2]) -> Result<Inspection> {
        let pair = self.prompt(pair)?.pair;
        let encoding = self.tokenizer.encode(&pair)?;
        let layers = &self.weights.layers;
        let count = encoding.ids.len();
        let embedded = self.weights.embeddings.embed(&encoding);
        let depth = layer.min(layers.count() - 1) + 1;
        let weights = layers.run(embedded, depth, Queries::All, Precision::EightBits).attention;

        let rows =
            weights.values.chunks(count).skip(head.min(layers.heads - 1) * count).take(count);
        let percentages =
            |row: &[f32]| row.iter().map(|weight| (100.0 * weight).round() as u8).collect();
        let tokens = encoding.ids.iter().zip(&encoding.spans).map(|(&id, span)| match span {
            Some(span) => span.text(&pair),
            None => self.tokenizer.token(id).unwrap_or_default(),
        });
        Ok(Inspection {
            tokens: tokens.collect(),
            shape: [layers.count(), layers.heads],
            attention: rows.map(percentages).collect(),
        })
    }
}
