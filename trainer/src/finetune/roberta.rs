//! RoBERTa with a classification head, in burn. It has no dropout: the adapters are few, and a run
//! then gives the same losses on every device.

use anyhow::Result;
use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::{gelu, softmax, tanh};
use sequitur::unstable::{Adapter, LayerNames, names};

use super::batches::Batch;
use super::layers::{Linear, Loader, Norm};

#[derive(Module, Debug)]
pub struct Roberta {
    embedding_norm: Norm,
    layers: Vec<Layer>,
    head_hidden: Linear,
    head_output: Linear,
}

#[derive(Module, Debug)]
struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: Norm,
    expand: Linear,
    contract: Linear,
    output_norm: Norm,
}

impl Roberta {
    pub fn new(mut loader: Loader<'_>) -> Self {
        let depth = loader.checkpoint.architecture().num_hidden_layers;
        Self {
            embedding_norm: loader.norm(names::EMBEDDING_NORM),
            layers: (0..depth).map(|index| Layer::new(&mut loader, &names::layer(index))).collect(),
            head_hidden: loader.linear(names::HEAD_HIDDEN),
            head_output: loader.linear(names::HEAD_OUTPUT),
        }
    }

    /// `[pairs, labels]`
    pub fn logits(&self, batch: &Batch) -> Tensor<2> {
        let [pairs, tokens, hidden] = batch.embedded.dims();
        // The batch stays flat, so that each linear layer is a single matrix product.
        let mut x =
            self.embedding_norm.forward(batch.embedded.clone().reshape([pairs * tokens, hidden]));
        let (last, earlier) = self.layers.split_last().expect("the architecture was checked");
        for layer in earlier {
            x = layer.forward(x.clone(), x, &batch.mask);
        }
        // The head reads the first token alone, so the last layer updates no other.
        let first =
            x.clone().reshape([pairs, tokens, hidden]).narrow(1, 0, 1).reshape([pairs, hidden]);
        let summary = last.forward(first, x, &batch.mask); // [pairs, hidden]
        self.head_output.forward(tanh(self.head_hidden.forward(summary)))
    }

    pub fn linears(&self) -> impl Iterator<Item = &Linear> {
        let in_layers = self.layers.iter().flat_map(|l| {
            [&l.query, &l.key, &l.value, &l.attention_output, &l.expand, &l.contract]
        });
        in_layers.chain([&self.head_hidden, &self.head_output])
    }

    /// What has been learnt so far.
    pub fn adapter(&self) -> Result<Adapter> {
        self.valid().linears().map(Linear::update).collect::<Result<_>>().map(Adapter)
    }
}

impl Layer {
    fn new(loader: &mut Loader<'_>, names: &LayerNames) -> Self {
        Self {
            heads: loader.checkpoint.architecture().num_attention_heads,
            query: loader.linear(&names.query),
            key: loader.linear(&names.key),
            value: loader.linear(&names.value),
            attention_output: loader.linear(&names.attention_output),
            attention_norm: loader.norm(&names.attention_norm),
            expand: loader.linear(&names.expand),
            contract: loader.linear(&names.contract),
            output_norm: loader.norm(&names.output_norm),
        }
    }

    /// Updates `x`, `[pairs × queries, hidden]`, which attends to `tokens`, `[pairs × keys, hidden]`.
    fn forward(&self, x: Tensor<2>, tokens: Tensor<2>, mask: &Tensor<4>) -> Tensor<2> {
        let ([pairs, ..], [rows, hidden]) = (mask.dims(), x.dims());
        let width = hidden / self.heads;
        let by_head = |flat: Tensor<2>| {
            let length = flat.dims()[0] / pairs;
            flat.reshape([pairs, length, self.heads, width]).swap_dims(1, 2)
        };
        let query = by_head(self.query.forward(x.clone())); // [pairs, heads, queries, width]
        let key = by_head(self.key.forward(tokens.clone())); // [pairs, heads, keys, width]
        let value = by_head(self.value.forward(tokens)); // [pairs, heads, keys, width]
        let scores = query.matmul(key.transpose()) / (width as f32).sqrt() + mask.clone();
        let context = softmax(scores, 3).matmul(value).swap_dims(1, 2).reshape([rows, hidden]);
        let x = self.attention_norm.forward(self.attention_output.forward(context) + x);

        let wide = gelu(self.expand.forward(x.clone())); // [rows, intermediate]
        self.output_norm.forward(self.contract.forward(wide) + x)
    }
}
