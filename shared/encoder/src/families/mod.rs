//! The shapes of RoBERTa, XLM-R, BERT and DeBERTa. A family that departs from BERT's arithmetic has a file.

pub mod architecture;
pub mod deberta;

use architecture::Architecture;
use sequitur_tensor::{Linear, Norm, Tensors};

use crate::checkpoint::quantization::StoredForms;

/// One or more linear layers as one in f32, with their outputs side by side.
pub fn take_linear(tensors: &mut Tensors, layers: &[&str]) -> Linear {
    let [weight, bias] = ["weight", "bias"].map(|part| {
        let take = |layer| tensors.take_floats(&format!("{layer}.{part}"));
        Vec::from_iter(layers.iter().map(take)).concat()
    });
    Linear::new(&weight, bias)
}

pub fn take_norm(tensors: &mut Tensors, name: &str, architecture: &Architecture) -> Norm {
    let [gain, bias] =
        ["weight", "bias"].map(|part| tensors.take_floats(&format!("{name}.{part}")));
    Norm { gain, bias, epsilon: architecture.layer_norm_eps }
}
