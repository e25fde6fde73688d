//! Linear layers in f32, plain and with a low-rank adapter.

use rten_gemm::{BiasVector, GemmOptions};

use crate::bands::Bands;
use crate::low_rank::LowRank;
use crate::matrix::{multiply, product, zeros};
use crate::{Matrix, Operation};

/// `x · weightᵀ + bias`, of `[x, weight, bias]`.
#[derive(Debug)]
pub struct Linear;

impl Operation<3> for Linear {
    fn forward(&mut self, [x, weight, bias]: [Matrix<'_>; 3]) -> Vec<f32> {
        let mut y = zeros(x.rows() * weight.rows());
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
            wanted[0].then(|| product(gradient.view(), weight.view())),
            wanted[1].then(|| product(gradient.transposed(), x.view())),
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
    fn forward(&mut self, [x, weight, bias, down, up]: [Matrix<'_>; 5]) -> Vec<f32> {
        let mut y = Linear.forward([x, weight, bias]);
        let adapter = LowRank::new(down, up, self.gain);
        Bands::of(x).run([x], [&mut y], [], |[x], [y], []| adapter.forward(x, y));
        y
    }

    fn backward(
        &self,
        [x, weight, bias, down, up]: [Matrix<'_>; 5],
        gradient: Matrix<'_>,
        [wanted @ .., _, _]: [bool; 5],
    ) -> [Option<Vec<f32>>; 5] {
        let [mut of_x, of_weight, of_bias] = Linear.backward([x, weight, bias], gradient, wanted);
        let adapter = LowRank::new(down, up, self.gain);
        let [sums] = Bands::of(x).run(
            [x, gradient],
            [of_x.as_deref_mut().unwrap_or_default()],
            [adapter.size()],
            |[x, of_y], [of_x], [sums]| adapter.backward(x, of_y, of_x, sums),
        );
        let [of_down, of_up] = adapter.gradients(&sums);
        [of_x, of_weight, of_bias, of_down, of_up]
    }
}
