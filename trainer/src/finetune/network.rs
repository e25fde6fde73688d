//! The encoder with its head, in burn.

use burn::tensor::Tensor;
use burn::tensor::activation::tanh;
use sequitur::unstable::{Architecture, LayerNames, names};

use super::batches::Batch;
use super::operations::Operations;
use super::weights::Named;

pub struct Network<'a> {
    pub architecture: &'a Architecture,
    pub weights: Named,
    pub operations: Operations,
}

impl Network<'_> {
    /// `[pairs, outputs]`
    pub fn outputs(&self, batch: &Batch) -> Tensor<2> {
        let [words, positions, types] = batch.lookups.clone();
        let look_up = |table: &str, rows| self.weights[table].clone().select(0, rows);
        let embedded = look_up(names::WORDS, words)
            + look_up(names::POSITIONS, positions)
            + look_up(names::TOKEN_TYPES, types); // [tokens, hidden]
        let mut x = self.operations.dropout(self.norm(names::EMBEDDING_NORM, embedded));

        let last = self.architecture.num_hidden_layers - 1;
        for index in 0..last {
            x = self.layer(&names::layer(index), x.clone(), x, batch);
        }
        // The head reads the first token alone, so the last layer updates no other.
        let firsts = x.clone().select(0, batch.firsts.clone());
        let summary = self.layer(&names::layer(last), firsts, x, batch); // [pairs, hidden]
        let hidden = tanh(self.linear(names::HEAD_HIDDEN, self.operations.dropout(summary)));
        self.linear(names::HEAD_OUTPUT, self.operations.dropout(hidden))
    }

    /// Updates the rows `x`, which attend to `tokens`.
    fn layer(
        &self,
        names: &LayerNames,
        x: Tensor<2>,
        tokens: Tensor<2>,
        batch: &Batch,
    ) -> Tensor<2> {
        let (operations, heads) = (&self.operations, self.architecture.num_attention_heads);
        let query = self.linear(&names.query, x.clone()); // [rows, hidden]
        let key = self.linear(&names.key, tokens.clone()); // [tokens, hidden]
        let value = self.linear(&names.value, tokens); // [tokens, hidden]
        let context = operations.attention([query, key, value], heads, &batch.pairs);
        let attended = operations.dropout(self.linear(&names.attention_output, context));
        let x = self.norm(&names.attention_norm, attended + x);

        let wide = operations.gelu(self.linear(&names.expand, x.clone())); // [rows, intermediate]
        let update = operations.dropout(self.linear(&names.contract, wide));
        self.norm(&names.output_norm, update + x)
    }

    fn linear(&self, layer: &str, x: Tensor<2>) -> Tensor<2> {
        let adapter = self.parts(layer, ["down", "up"]);
        self.operations.linear(x, self.weight_and_bias(layer), adapter)
    }

    fn norm(&self, layer: &str, x: Tensor<2>) -> Tensor<2> {
        self.operations.norm(x, self.weight_and_bias(layer), self.architecture.layer_norm_eps)
    }

    fn weight_and_bias(&self, layer: &str) -> [Tensor<2>; 2] {
        self.parts(layer, ["weight", "bias"]).expect("the checkpoint is whole")
    }

    fn parts(&self, layer: &str, parts: [&str; 2]) -> Option<[Tensor<2>; 2]> {
        let [first, second] = parts.map(|part| self.weights.get(&format!("{layer}.{part}")));
        Some([first?.clone(), second?.clone()])
    }
}
