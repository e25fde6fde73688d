//! A linear layer, with its weight packed for the product that will read it.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::Matrix;
use super::int8::Panels;
use crate::neural::tensors::Weight;

pub struct Linear {
    pub weight: Packed,
    pub bias: Vec<f32>,
}

pub enum Packed {
    F32(PackedBMatrix<f32>),
    Int8(Panels),
}

impl Linear {
    /// `weight` is `[outputs, inputs]`, and `bias` has one value for each output.
    pub fn new(weight: Weight, bias: Vec<f32>) -> Self {
        let weight = match weight {
            Weight::F32(values) => {
                let view =
                    NdTensorView::from_data([bias.len(), values.len() / bias.len()], &values[..]);
                Packed::F32(GemmExecutor::<f32>::new().prepack_b(view.transposed()))
            }
            Weight::Int8 { values, scales } => Packed::Int8(Panels::new(&values, scales)),
        };
        Self { weight, bias }
    }

    pub fn apply(&self, x: &Matrix) -> Matrix {
        match &self.weight {
            Packed::Int8(panels) => panels.multiply(x, &self.bias),
            Packed::F32(weight) => {
                let mut values = vec![0.0; x.rows() * self.bias.len()];
                let x = NdTensorView::from_data([x.rows(), x.columns], &x.values[..]);
                let bias = Some(BiasVector::Row(&self.bias));
                let options = GemmOptions { bias, ..GemmOptions::default() };
                GemmExecutor::<f32>::new()
                    .gemm(&mut values, GemmInputA::Unpacked(x), GemmInputB::Packed(weight), options)
                    .expect("the shapes were checked");
                Matrix { columns: self.bias.len(), values }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_products_match_the_definition_on_odd_shapes() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rows, inputs, outputs) in
            [(1, 1, 1), (1, 37, 16), (5, 32, 37), (9, 101, 3), (64, 48, 80)]
        {
            let x = Matrix::random(&mut rng, rows, inputs);
            let values: Vec<i8> = (0..outputs * inputs).map(|_| rng.i8(..)).collect();
            let scales: Vec<f32> = (0..outputs).map(|_| rng.f32() / 127.0).collect();
            let bias = Matrix::random(&mut rng, 1, outputs).values;
            let floats: Vec<f32> = values
                .iter()
                .enumerate()
                .map(|(i, &v)| f32::from(v) * scales[i / inputs])
                .collect();
            let expected: Vec<f32> = (x.values.chunks(inputs))
                .flat_map(|row| {
                    let dot =
                        |weights: &[f32]| row.iter().zip(weights).map(|(x, w)| x * w).sum::<f32>();
                    floats.chunks(inputs).zip(&bias).map(move |(weights, bias)| dot(weights) + bias)
                })
                .collect();

            for weight in [Weight::F32(floats.clone()), Weight::Int8 { values, scales }] {
                let actual = Linear::new(weight, bias.clone()).apply(&x);
                assert_eq!((actual.rows(), actual.columns), (rows, outputs));
                for (actual, expected) in actual.values.iter().zip(&expected) {
                    assert!((actual - expected).abs() < 1e-3, "{rows}×{inputs}×{outputs}");
                }
            }
        }
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        let weight = Weight::Int8 { values: vec![-128; 4096], scales: vec![1.0] };
        let x = Matrix { columns: 4096, values: vec![-1.0; 4096] };
        let sum = Linear::new(weight, vec![0.0]).apply(&x).values[0];
        assert!((sum / (128.0 * 4096.0) - 1.0).abs() < 1e-5, "{sum}");
    }
}
