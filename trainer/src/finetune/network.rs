//! The encoder with its head, in burn.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use burn::tensor::activation::tanh;
use kernels::Frozen;
use sequitur::encoder::{Architecture, LayerNames, names};

use super::batches::Batch;
use super::deberta::{Distances, windows};
use super::operations::{InInt8, Operations};
use super::weights::Named;

pub struct Network<'a> {
    pub architecture: &'a Architecture,
    pub weights: Named,
    /// The linear layers whose weights are not among those.
    pub quantized: &'a BTreeMap<String, Arc<Frozen>>,
    pub operations: Operations,
}

impl Network<'_> {
    /// `[pairs, outputs]`
    pub fn outputs(&self, batch: &Batch) -> Tensor<2> {
        let relative = self.relative(batch);
        let (first, mut x) = batch.states.clone().unwrap_or_else(|| (0, self.embedded(batch)));
        let mut convolved = if first == 0 { self.convolved(&x, batch) } else { None };

        let last = self.architecture.num_hidden_layers - 1;
        for index in first..last {
            x = self.layer(&names::layer(index), x.clone(), x, batch, relative.as_ref());
            if let Some(convolved) = convolved.take() {
                x = self.norm(names::CONVOLUTION_NORM, x + convolved);
            }
        }
        // The head reads the first token alone, so the last layer updates no other.
        let firsts = x.clone().select(0, batch.firsts.clone());
        let summary = self.layer(&names::layer(last), firsts, x, batch, relative.as_ref()); // [pairs, hidden]
        let hidden = self.linear(names::HEAD_HIDDEN, self.operations.dropout(summary));
        let hidden = if relative.is_some() { self.operations.gelu(hidden) } else { tanh(hidden) };
        self.linear(names::HEAD_OUTPUT, self.operations.dropout(hidden))
    }

    /// `[tokens, hidden]`
    fn embedded(&self, batch: &Batch) -> Tensor<2> {
        let [words, positions, types] = batch.lookups.clone();
        let look_up = |table: &str, rows| self.weights[table].clone().select(0, rows);
        let mut embedded = look_up(names::WORDS, words);
        if self.architecture.deberta.is_none() {
            embedded = embedded
                + look_up(names::POSITIONS, positions)
                + look_up(names::TOKEN_TYPES, types);
        }
        self.operations.dropout(self.norm(names::EMBEDDING_NORM, embedded))
    }

    /// DeBERTa's distances, and their rows of its position table.
    fn relative(&self, batch: &Batch) -> Option<(Distances, Tensor<2>)> {
        let buckets = self.architecture.buckets()?;
        let table = self.weights[names::POSITIONS].clone();
        let distances = Distances::new(&buckets, batch.length);
        let table = table.narrow(0, distances.rows[0], distances.rows[1]);
        Some((distances, self.norm(names::POSITION_NORM, table)))
    }

    fn convolved(&self, x: &Tensor<2>, batch: &Batch) -> Option<Tensor<2>> {
        let x = windows(x.clone(), &batch.pairs, self.architecture.convolution()?);
        let [weight, bias] = self.weight_and_bias(names::CONVOLUTION);
        let weight = weight.reshape([self.architecture.hidden_size, x.dims()[1]]);
        Some(self.operations.gelu(self.operations.dropout(self.operations.linear(
            x,
            [weight, bias],
            None,
        ))))
    }

    /// Updates the rows `x`, which attend to `tokens`.
    fn layer(
        &self,
        names: &LayerNames,
        x: Tensor<2>,
        tokens: Tensor<2>,
        batch: &Batch,
        relative: Option<&(Distances, Tensor<2>)>,
    ) -> Tensor<2> {
        let operations = &self.operations;
        let heads = self.architecture.num_attention_heads;
        let query = self.linear(&names.query, x.clone()); // [rows, hidden]
        let key = self.linear(&names.key, tokens.clone()); // [tokens, hidden]
        let value = self.linear(&names.value, tokens); // [tokens, hidden]
        let positions = relative.map(|(distances, table)| {
            let table = operations.dropout(table.clone());
            (distances, [&names.query, &names.key].map(|layer| self.linear(layer, table.clone())))
        });
        let context = operations.attention([query, key, value], heads, batch, positions);
        let attended = operations.dropout(self.linear(&names.attention_output, context));
        let x = self.norm(&names.attention_norm, attended + x);

        let update = operations.dropout(self.feed_forward(names, x.clone()));
        self.norm(&names.output_norm, update + x)
    }

    fn feed_forward(&self, names: &LayerNames, x: Tensor<2>) -> Tensor<2> {
        if let Some(both) = self.in_int8(&names.intermediate).zip(self.in_int8(&names.output)) {
            return self.operations.feed_forward_in_int8(x, both.into());
        }
        let wide = self.operations.gelu(self.linear(&names.intermediate, x)); // [rows, intermediate]
        self.linear(&names.output, wide)
    }

    fn in_int8(&self, layer: &str) -> Option<InInt8> {
        Some((self.quantized.get(layer)?.clone(), self.parts(layer, ["down", "up"])?))
    }

    fn linear(&self, layer: &str, x: Tensor<2>) -> Tensor<2> {
        if let Some(layer) = self.in_int8(layer) {
            return self.operations.linear_in_int8(x, layer);
        }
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
