//! The encoder's forward pass, written once for every engine.

use sequitur_tensor::{Matrix, Norm};

use crate::families::deberta::Positions;

/// The steps of an encoder layer, on some engine, which holds the tokens' vectors between them.
pub trait Kernels {
    type Linear;

    /// Projects the tokens to queries, keys and values, and works out each query's context. Only the
    /// tokens that asked go on.
    fn attend(
        &mut self,
        query_key_value: &Self::Linear,
        positions: Option<&Positions>,
        queries: Queries,
    );

    /// `tokens = norm(tokens + output(context))`
    fn add_attended(&mut self, output: &Self::Linear, norm: &Norm);

    /// `tokens = norm(tokens + output(gelu(intermediate(tokens))))`
    fn feed_forward(&mut self, intermediate: &Self::Linear, output: &Self::Linear, norm: &Norm);

    /// `tokens = norm(tokens + convolved)`, which the engine was given beside the embeddings.
    fn add_convolved(&mut self, norm: &Norm);
}

/// Which of a pair's tokens attend.
#[derive(Clone, Copy, PartialEq)]
pub enum Queries {
    All,
    First,
}

impl Queries {
    pub fn among(self, tokens: usize) -> usize {
        if self == Self::All { tokens } else { 1 }
    }
}

pub struct Layer<Linear> {
    /// The three, side by side.
    pub query_key_value: Linear,
    pub positions: Option<Positions>,
    pub attention_output: Linear,
    pub attention_norm: Norm,
    pub intermediate: Linear,
    pub output: Linear,
    pub output_norm: Norm,
    /// In the first layer of a model with a convolution.
    pub convolution_norm: Option<Norm>,
}

/// What the encoder makes of a pair.
pub struct Encoded {
    /// The first token's final vector, from which the head classifies.
    pub summary: Vec<f32>,
    /// The last layer's attention: `[heads × queries, tokens]`.
    pub attention: Matrix,
}

/// Runs one or more `layers`. The head reads only the first token, so that for a verdict no other
/// need go through the last.
pub fn forward<K: Kernels>(kernels: &mut K, layers: &[Layer<K::Linear>], in_last: Queries) {
    for (layer, number) in layers.iter().zip(1..) {
        let queries = if number == layers.len() { in_last } else { Queries::All };
        kernels.attend(&layer.query_key_value, layer.positions.as_ref(), queries);
        kernels.add_attended(&layer.attention_output, &layer.attention_norm);
        kernels.feed_forward(&layer.intermediate, &layer.output, &layer.output_norm);
        if let Some(norm) = &layer.convolution_norm {
            kernels.add_convolved(norm);
        }
    }
}
