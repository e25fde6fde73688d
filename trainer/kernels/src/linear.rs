//! Linear layers, plain and with a low-rank adapter.

use rten_gemm::{BiasVector, GemmOptions};

use crate::low_rank::{project, weighted_sums};
use crate::matrix::{add_product, multiply, product};
use crate::{Matrix, Operation};

/// `x · weightᵀ + bias`, of `[x, weight, bias]`.
#[derive(Debug)]
pub struct Linear;

impl Operation<3> for Linear {
    fn forward(&self, [x, weight, bias]: [Matrix<'_>; 3]) -> Vec<f32> {
        let mut y = vec![0.0; x.rows() * weight.rows()];
        let bias = Some(BiasVector::Row(bias.values));
        multiply(&mut y, x.view(), weight.transposed(), GemmOptions { bias, ..Default::default() });
        y
    }

    fn backward(
        &self,
        [x, weight, _]: [Matrix<'_>; 3],
        gradient: Matrix<'_>,
        wanted: [bool; 3],
    ) -> [Option<Vec<f32>>; 3] {
        [
            wanted[0].then(|| product(gradient.view(), weight.view(), 1.0)),
            wanted[1].then(|| product(gradient.transposed(), x.view(), 1.0)),
            wanted[2].then(|| gradient.column_sums()),
        ]
    }
}

/// [`Linear`] plus `gain · x · downᵀ · upᵀ`, of `[x, weight, bias, down, up]`.
#[derive(Debug)]
pub struct Adapted {
    /// The factor on the adapter's output.
    pub gain: f32,
}

impl Operation<5> for Adapted {
    fn forward(&self, [x, weight, bias, down, up]: [Matrix<'_>; 5]) -> Vec<f32> {
        let mut y = Linear.forward([x, weight, bias]);
        let narrow = project(x, down, self.gain);
        add_product(&mut y, Matrix { values: &narrow, ..up }.view(), up.transposed());
        y
    }

    fn backward(
        &self,
        [x, weight, bias, down, up]: [Matrix<'_>; 5],
        gradient: Matrix<'_>,
        [wanted @ .., _, _]: [bool; 5],
    ) -> [Option<Vec<f32>>; 5] {
        let [mut of_x, of_weight, of_bias] = Linear.backward([x, weight, bias], gradient, wanted);
        let narrow = project(x, down, self.gain);
        let directions = Matrix { values: &up.transpose(), columns: up.rows() };
        let of_narrow = project(gradient, directions, self.gain);
        let [narrow, of_narrow] = [&narrow, &of_narrow].map(|values| Matrix { values, ..up });
        if let Some(of_x) = &mut of_x {
            add_product(of_x, of_narrow.view(), down.view());
        }
        let of_down = weighted_sums(of_narrow, x);
        let of_up = Matrix { values: &weighted_sums(narrow, gradient), ..directions }.transpose();
        [of_x, of_weight, of_bias, Some(of_down), Some(of_up)]
    }
}
