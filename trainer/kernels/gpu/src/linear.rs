//! Linear layers, plain and with a low-rank adapter.

use crate::product::Product;
use crate::rows::column_sums;
use crate::{Matrix, Operation, Products};

/// `x · weightᵀ + bias`, of `[x, weight, bias]`.
#[derive(Debug)]
pub struct Linear(pub Products);

impl Operation<3> for Linear {
    fn forward(&self, [x, weight, bias]: [&Matrix; 3]) -> Matrix {
        self.0.compute(x.view(), weight.transposed(), Some(bias))
    }

    fn backward(
        &self,
        [x, weight, _]: [&Matrix; 3],
        gradient: &Matrix,
        wanted: [bool; 3],
    ) -> [Option<Matrix>; 3] {
        [
            wanted[0].then(|| self.0.compute(gradient.view(), weight.view(), None)),
            wanted[1].then(|| self.0.compute(gradient.transposed(), x.view(), None)),
            wanted[2].then(|| column_sums(gradient)),
        ]
    }
}

/// A linear layer plus `gain · x · downᵀ · upᵀ`, of `[x, weight, bias, down, up]`.
#[derive(Debug)]
pub struct Adapted {
    /// The layer. The adapter's own products are always in f32.
    pub linear: Linear,
    /// The factor on the adapter's output.
    pub gain: f32,
}

impl Operation<5> for Adapted {
    fn forward(&self, [x, weight, bias, down, up]: [&Matrix; 5]) -> Matrix {
        let y = self.linear.0.compute(x.view(), weight.transposed(), None);
        let narrow = Product::new(x.view(), down.transposed()).times(self.gain).compute();
        Product { bias: Some(bias), ..Product::new(narrow.view(), up.transposed()) }.add_to(&y);
        y
    }

    fn backward(
        &self,
        [x, weight, bias, down, up]: [&Matrix; 5],
        gradient: &Matrix,
        [wanted @ .., _, _]: [bool; 5],
    ) -> [Option<Matrix>; 5] {
        let [of_x, of_weight, of_bias] = self.linear.backward([x, weight, bias], gradient, wanted);
        let narrow = Product::new(x.view(), down.transposed()).times(self.gain).compute();
        let of_narrow = Product::new(gradient.view(), up.view()).times(self.gain).compute();
        if let Some(of_x) = &of_x {
            Product::new(of_narrow.view(), down.view()).add_to(of_x);
        }
        let of_down = Product::new(of_narrow.transposed(), x.view()).compute();
        let of_up = Product::new(gradient.transposed(), narrow.view()).compute();
        [of_x, of_weight, of_bias, Some(of_down), Some(of_up)]
    }
}
