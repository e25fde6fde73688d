//! A linear layer in f32, with its weight packed for the product that will read it.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::Matrix;

pub struct Linear {
    weight: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    /// `weight` is `[outputs, inputs]`, and `bias` has one value for each output.
    pub fn new(weight: &[f32], bias: Vec<f32>) -> Self {
        let view = NdTensorView::from_data([bias.len(), weight.len() / bias.len()], weight);
        Self { weight: GemmExecutor::<f32>::new().prepack_b(view.transposed()), bias }
    }

    /// `x · weightᵀ + bias`
    pub fn apply(&self, x: &Matrix) -> Matrix {
        let mut values = vec![0.0; x.rows() * self.bias.len()];
        let x = NdTensorView::from_data([x.rows(), x.columns], &x.values[..]);
        let x = GemmInputA::Unpacked(x);
        let weight = GemmInputB::Packed(&self.weight);
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
        GemmExecutor::<f32>::new()
            .gemm(&mut values, x, weight, options)
            .expect("the shapes were checked");
        Matrix { columns: self.bias.len(), values }
    }
}
