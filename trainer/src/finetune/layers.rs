//! The two kinds of weights in the network: adapted linear layers, and frozen normalisations.

use anyhow::Result;
use burn::module::{Module, Param};
use burn::tensor::module::{layer_norm, linear};
use burn::tensor::{Device, Tensor, TensorData};
use sequitur::unstable::{Checkpoint, LowRank};

/// LoRA's α / r: the factor on an adapter's output.
const ADAPTER_GAIN: f32 = 2.0;

/// A frozen linear layer, and a trained low-rank detour around it (Hu et al. 2021).
///
/// burn's own adapters add their product to the weight, whose full gradient must then be computed.
/// Going through the narrow matrices instead saves a third of a step's arithmetic.
#[derive(Module, Debug)]
pub struct Linear {
    name: String,
    weight: Tensor<2>,          // [inputs, outputs]
    bias: Tensor<1>,            // [outputs]
    pub down: Param<Tensor<2>>, // [inputs, rank]
    pub up: Param<Tensor<2>>,   // [rank, outputs]
}

impl Linear {
    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        let narrow = x.clone().matmul(self.down.val()) * ADAPTER_GAIN;
        linear(x, self.weight.clone(), Some(self.bias.clone())) + narrow.matmul(self.up.val())
    }

    /// The layer's name, and what training has added to its weight.
    pub fn update(&self) -> Result<(String, LowRank)> {
        let down = self.down.val().transpose().try_into_vec_as()?;
        let up = (self.up.val().transpose() * ADAPTER_GAIN).try_into_vec_as()?;
        Ok((self.name.clone(), LowRank { rank: self.up.dims()[0], down, up }))
    }
}

#[derive(Module, Debug)]
pub struct Norm {
    gain: Tensor<1>,
    bias: Tensor<1>,
    epsilon: f64,
}

impl Norm {
    pub fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        layer_norm(x, self.gain.clone(), Some(self.bias.clone()), self.epsilon)
    }
}

/// Builds layers from a checkpoint's tensors.
pub struct Loader<'a> {
    pub checkpoint: &'a Checkpoint,
    pub device: &'a Device,
    pub rank: usize,
    /// Not the device's generator, so that every device starts from the same adapters.
    pub rng: &'a mut fastrand::Rng,
}

impl Loader<'_> {
    /// `up` starts at zero, so the untrained network is exactly the checkpoint.
    pub fn linear(&mut self, name: &str) -> Linear {
        let weight = self.tensor::<2>(name, "weight").transpose();
        let [inputs, outputs] = weight.dims();
        let bound = (inputs as f32).sqrt().recip();
        let down = (0..inputs * self.rank).map(|_| bound * (2.0 * self.rng.f32() - 1.0));
        let down = TensorData::new(down.collect::<Vec<_>>(), [inputs, self.rank]);
        Linear {
            name: name.to_owned(),
            weight,
            bias: self.tensor(name, "bias"),
            down: Param::from_tensor(Tensor::from_data(down, self.device)),
            up: Param::from_tensor(Tensor::zeros([self.rank, outputs], self.device)),
        }
    }

    pub fn norm(&self, name: &str) -> Norm {
        let epsilon = self.checkpoint.architecture().layer_norm_eps.into();
        Norm { gain: self.tensor(name, "weight"), bias: self.tensor(name, "bias"), epsilon }
    }

    fn tensor<const D: usize>(&self, layer: &str, part: &str) -> Tensor<D> {
        let tensor = self.checkpoint.tensors().floats(&format!("{layer}.{part}"));
        let (shape, values) = tensor.expect("a checkpoint to train is whole, and f32");
        Tensor::from_data(TensorData::new(values.to_vec(), shape.to_vec()), self.device)
    }
}
