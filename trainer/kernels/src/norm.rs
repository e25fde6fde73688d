//! Layer normalisation.

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::{Sum, SumSquareSub};

use crate::matrix::{BLOCK, sum_rows, zeros};
use crate::{Matrix, Operation};

/// Each row standardised, times a gain, plus a bias: of `[x, gain, bias]`.
#[derive(Debug)]
pub struct Norm {
    /// What is added to the variance.
    pub epsilon: f32,
}

impl Norm {
    /// Returns the factor that it took.
    fn standardise(&self, row: &[f32], standard: &mut [f32]) -> f32 {
        let mean = mean(row);
        let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
        let factor = (variance + self.epsilon).sqrt().recip();
        standard.iter_mut().zip(row).for_each(|(standard, x)| *standard = (x - mean) * factor);
        factor
    }
}

fn mean(row: &[f32]) -> f32 {
    Sum::new(row).dispatch() / row.len() as f32
}

impl Operation<3> for Norm {
    fn forward(&mut self, [x, gain, bias]: [Matrix<'_>; 3]) -> Vec<f32> {
        let mut y = zeros(x.values.len());
        let rows = y.par_chunks_mut(x.columns).zip(x.values.par_chunks(x.columns));
        rows.with_min_len(BLOCK).for_each(|(y, x)| {
            self.standardise(x, y);
            for ((y, gain), bias) in y.iter_mut().zip(gain.values).zip(bias.values) {
                *y = *y * gain + bias;
            }
        });
        y
    }

    fn backward(
        &self,
        [x, gain, _]: [Matrix<'_>; 3],
        gradient: Matrix<'_>,
        wanted: [bool; 3],
    ) -> [Option<Vec<f32>>; 3] {
        let width = x.columns;
        let mut of_x = zeros(x.values.len());
        let blocks = of_x.par_chunks_mut(BLOCK * width).zip(x.blocks()).zip(gradient.blocks());
        let of_gain = blocks.map(|((of_x, x), gradient)| {
            let [mut of_gain, mut standard, mut along] = [(); 3].map(|()| vec![0.0; width]);
            let rows = of_x.chunks_mut(width).zip(x.chunks(width)).zip(gradient.chunks(width));
            for ((of_x, x), gradient) in rows {
                let factor = self.standardise(x, &mut standard);
                for i in 0..width {
                    of_gain[i] += gradient[i] * standard[i];
                    of_x[i] = gradient[i] * gain.values[i];
                    along[i] = of_x[i] * standard[i];
                }
                // Neither a shift of the row nor a stretch along itself changes the result.
                let shift = mean(of_x);
                let stretch = mean(&along);
                for (of_x, standard) in of_x.iter_mut().zip(&standard) {
                    *of_x = factor * (*of_x - shift - stretch * standard);
                }
            }
            of_gain
        });
        let of_gain = sum_rows(of_gain.collect::<Vec<_>>(), width);
        [Some(of_x), Some(of_gain), wanted[2].then(|| gradient.column_sums())]
    }
}
