//! What the network is made of: on wgpu burn's own operations, and on the CPU our kernels.

use std::cell::RefCell;
use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use burn::tensor::activation::softmax;
use burn::tensor::{Distribution, Tensor, TensorData};

use super::cpu;
use super::deberta::Distances;
use super::objective::EXCLUDED;
use super::weights::ADAPTER_GAIN;

pub struct Operations {
    pub is_cpu: bool,
    /// The share of activations dropped.
    pub dropout: f32,
    /// Seeds each dropout on the CPU. wgpu draws from the device's generator.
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
        match adapter {
            None if self.is_cpu => cpu::apply(kernels::Linear, [x, weight, bias], outputs),
            None => x.matmul(weight.transpose()) + bias,
            Some([down, up]) if self.is_cpu => {
                cpu::apply(kernels::Adapted { gain }, [x, weight, bias, down, up], outputs)
            }
            Some([down, up]) => {
                let narrow = x.clone().matmul(down.transpose()) * gain;
                self.linear(x, [weight, bias], None) + narrow.matmul(up.transpose())
            }
        }
    }

    pub fn norm(&self, x: Tensor<2>, [gain, bias]: [Tensor<2>; 2], epsilon: f32) -> Tensor<2> {
        if self.is_cpu {
            let width = x.dims()[1];
            return cpu::apply(kernels::Norm { epsilon }, [x, gain, bias], width);
        }
        let centred = x.clone() - x.mean_dim(1);
        let deviation = (centred.clone().square().mean_dim(1) + epsilon).sqrt();
        centred / deviation * gain + bias
    }

    pub fn gelu(&self, x: Tensor<2>) -> Tensor<2> {
        let width = x.dims()[1];
        if self.is_cpu {
            return cpu::apply(kernels::Gelu, [x], width);
        }
        // burn's own takes its value from this form, and its gradient from the tanh approximation.
        ((x.clone() * FRAC_1_SQRT_2).erf() + 1.0) * x * 0.5
    }

    pub fn dropout(&self, x: Tensor<2>) -> Tensor<2> {
        if self.is_cpu && self.dropout > 0.0 {
            let width = x.dims()[1];
            return cpu::apply(self.next_dropout(), [x], width);
        }
        self.masked(x)
    }

    fn next_dropout(&self) -> kernels::Dropout {
        kernels::Dropout { rate: self.dropout, seed: self.rng.borrow_mut().u64(..) }
    }

    fn masked<const D: usize>(&self, x: Tensor<D>) -> Tensor<D> {
        if self.dropout == 0.0 {
            return x;
        }
        let kept = f64::from(1.0 - self.dropout);
        x.random_like(Distribution::Bernoulli(kept)) / kept * x
    }

    /// `pairs` has each pair's rows among the keys, which on wgpu and with `positions` are padded to one length.
    pub fn attention(
        &self,
        [query, key, value]: [Tensor<2>; 3],
        heads: usize,
        pairs: &[Range<usize>],
        positions: Option<(&Distances, [Tensor<2>; 2])>,
    ) -> Tensor<2> {
        let [rows, hidden] = query.dims();
        if self.is_cpu && positions.is_none() {
            let pairs = pairs.to_vec();
            let dropout = self.next_dropout();
            return cpu::apply(
                kernels::Attention { heads, pairs, dropout },
                [query, key, value],
                hidden,
            );
        }
        let count = pairs.len();
        let width = hidden / heads;
        let length = key.dims()[0] / pairs.len();
        let mut mask = vec![EXCLUDED; count * length];
        pairs.iter().for_each(|rows| mask[rows.clone()].fill(0.0));
        let mask = Tensor::from_data(TensorData::new(mask, [count, 1, 1, length]), &key.device());

        let [query, key, value] = [query, key, value].map(|flat| {
            let length = flat.dims()[0] / count;
            flat.reshape([count, length, heads, width]).swap_dims(1, 2)
        }); // [pairs, heads, queries or keys, width]
        let scores = query.clone().matmul(key.clone().transpose());
        let scores = mask
            + match positions {
                Some((distances, own)) => {
                    (scores + distances.terms([query, key], own)) / (3.0 * width as f32).sqrt()
                }
                None => scores / (width as f32).sqrt(),
            };
        self.masked(softmax(scores, 3)).matmul(value).swap_dims(1, 2).reshape([rows, hidden])
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;

    use super::*;

    /// The operations that wgpu is given run on any device, so this needs no adapter.
    #[test]
    fn gelu_has_the_gradient_of_its_value() {
        let operations = Operations { is_cpu: false, dropout: 0.0, rng: RefCell::default() };
        let x =
            Tensor::<2>::from_data([[-2.0_f32, 1.0]], &Device::flex().autodiff()).require_grad();
        let gradients = operations.gelu(x.clone()).sum().backward();
        let found: Vec<f32> =
            bytemuck::pod_collect_to_vec(x.grad(&gradients).unwrap().to_data().as_bytes());
        // Φ(x) + x φ(x). The tanh form gives -0.08610 and 1.08296.
        for (found, exact) in found.into_iter().zip([-0.085_231_8, 1.083_315_5]) {
            assert!((found - exact).abs() < 1e-5, "{found}");
        }
    }
}
