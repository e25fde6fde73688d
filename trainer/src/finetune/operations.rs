//! What the network is made of: our kernels, for the CPU or for a GPU.

use std::cell::RefCell;
use std::sync::Arc;

use burn::tensor::Tensor;
use gpu_kernels::{Context, Heads, Products, Scores, Softmax};
use kernels::{Attention, FeedForward, Frozen, Quantized, RelativeAttention};

use super::batches::Batch;
use super::deberta::Distances;
use super::weights::ADAPTER_GAIN;
use super::{cpu, gpu};

/// A linear layer in int8, and its adapter's two halves.
pub type InInt8 = (Arc<Frozen>, [Tensor<2>; 2]);

pub struct Operations {
    /// `None` on the CPU.
    pub products: Option<Products>,
    /// The share of activations dropped.
    pub dropout: f32,
    /// Seeds each dropout.
    pub rng: RefCell<fastrand::Rng>,
}

impl Operations {
    /// With an adapter, the frozen layer gets a trained low-rank detour (Hu et al. 2021). burn's own
    /// adapters add their product to the weight, whose full gradient must then be computed.
    pub fn linear(
        &self,
        x: Tensor<2>,
        [weight, bias]: [Tensor<2>; 2],
        adapter: Option<[Tensor<2>; 2]>,
    ) -> Tensor<2> {
        let outputs = weight.dims()[0];
        let gain = ADAPTER_GAIN;
        match (adapter, self.products.clone().map(gpu_kernels::Linear)) {
            (None, None) => cpu::apply(kernels::Linear, [x, weight, bias], outputs),
            (None, Some(linear)) => gpu::apply(linear, [x, weight, bias]),
            (Some([down, up]), None) => {
                cpu::apply(kernels::Adapted { gain }, [x, weight, bias, down, up], outputs)
            }
            (Some([down, up]), Some(linear)) => {
                gpu::apply(gpu_kernels::Adapted { linear, gain }, [x, weight, bias, down, up])
            }
        }
    }

    pub fn linear_in_int8(&self, x: Tensor<2>, (frozen, [down, up]): InInt8) -> Tensor<2> {
        let outputs = up.dims()[0];
        cpu::apply(Quantized { frozen, gain: ADAPTER_GAIN }, [x, down, up], outputs)
    }

    /// Two of those with GELU between them, which end as wide as they began.
    pub fn feed_forward_in_int8(&self, x: Tensor<2>, layers: [InInt8; 2]) -> Tensor<2> {
        let hidden = x.dims()[1];
        let [(first, [a, b]), (second, [c, d])] = layers;
        let layers = [first, second].map(|frozen| Quantized { frozen, gain: ADAPTER_GAIN });
        cpu::apply(FeedForward::new(layers), [x, a, b, c, d], hidden)
    }

    pub fn norm(&self, x: Tensor<2>, [gain, bias]: [Tensor<2>; 2], epsilon: f32) -> Tensor<2> {
        self.apply(kernels::Norm { epsilon }, [x, gain, bias])
    }

    pub fn gelu(&self, x: Tensor<2>) -> Tensor<2> {
        self.apply(kernels::Gelu, [x])
    }

    pub fn dropout(&self, x: Tensor<2>) -> Tensor<2> {
        if self.dropout > 0.0 { self.apply(self.next_dropout(), [x]) } else { x }
    }

    fn next_dropout(&self) -> kernels::Dropout {
        kernels::Dropout { rate: self.dropout, seed: self.rng.borrow_mut().u64(..) }
    }

    /// For an operation whose result has the shape of its first input.
    fn apply<const N: usize>(
        &self,
        operation: impl kernels::Operation<N> + gpu_kernels::Operation<N>,
        inputs: [Tensor<2>; N],
    ) -> Tensor<2> {
        let columns = inputs[0].dims()[1];
        match self.products {
            Some(_) => gpu::apply(operation, inputs),
            None => cpu::apply(operation, inputs, columns),
        }
    }

    pub fn attention(
        &self,
        [query, key, value]: [Tensor<2>; 3],
        heads: usize,
        batch: &Batch,
        positions: Option<(&Distances, [Tensor<2>; 2])>,
    ) -> Tensor<2> {
        let [rows, hidden] = query.dims();
        let Some(mask) = batch.mask.clone() else {
            let attention = Attention::new(heads, batch.pairs.clone(), self.next_dropout());
            let Some((distances, [own_query, own_key])) = positions else {
                return cpu::apply(attention, [query, key, value], hidden);
            };
            let relative = RelativeAttention { attention, rows: distances.of_distances.clone() };
            return cpu::apply(relative, [query, key, value, own_query, own_key], hidden);
        };
        let [pairs, length] = mask.dims();
        let width = hidden / heads;
        let by_head = |flat: &Tensor<2>| {
            flat.clone().reshape([pairs, flat.dims()[0] / pairs, heads, width]).swap_dims(1, 2)
        }; // [pairs, heads, queries or keys, width]
        let terms =
            positions.map(|(distances, own)| distances.terms([&query, &key].map(by_head), own));
        let scale = (if terms.is_some() { 3 * width } else { width } as f32).sqrt().recip();
        let flat = [rows * heads, length];

        let heads = Heads { pairs, heads };
        let scores = gpu::apply(Scores(heads), [query, key]);
        let scores = terms.into_iter().fold(scores, |sum, terms| sum + terms.reshape(flat));
        let weights = self.dropout(gpu::apply(Softmax { scale }, [scores, mask]));
        gpu::apply(Context(heads), [weights, value])
    }
}
