//! Dropout whose mask follows from a seed, and so is never stored.

use rayon::prelude::*;

use crate::matrix::{BLOCK, zeros};
use crate::{Matrix, Operation};

/// Zeroes some values, and scales the others up to make up for them.
#[derive(Debug, Clone, Copy)]
pub struct Dropout {
    /// The share that is zeroed, below 1.
    pub rate: f32,
    /// Decides which.
    pub seed: u64,
}

impl Dropout {
    /// Applies the mask of one numbered `part` of a tensor.
    pub(crate) fn apply(self, part: usize, values: &mut [f32]) {
        if self.rate == 0.0 {
            return;
        }
        let mut rng = fastrand::Rng::with_seed(self.seed.wrapping_add(part as u64));
        let cut = (self.rate * 65536.0) as u16;
        let scale = (1.0 - self.rate).recip();
        let mut draws = [[0_u8; 2]; 1024];
        for values in values.chunks_mut(draws.len()) {
            rng.fill(draws[..values.len()].as_flattened_mut());
            for (value, &draw) in values.iter_mut().zip(&draws) {
                *value *= if u16::from_le_bytes(draw) < cut { 0.0 } else { scale };
            }
        }
    }
}

impl Operation<1> for Dropout {
    fn forward(&mut self, [x]: [Matrix<'_>; 1]) -> Vec<f32> {
        let mut y = zeros(x.values.len());
        y.par_chunks_mut(BLOCK * x.columns).zip(x.blocks()).enumerate().for_each(
            |(part, (y, x))| {
                y.copy_from_slice(x);
                self.apply(part, y);
            },
        );
        y
    }

    fn backward(
        &self,
        _: [Matrix<'_>; 1],
        gradient: Matrix<'_>,
        _: [bool; 1],
    ) -> [Option<Vec<f32>>; 1] {
        [Some({ *self }.forward([gradient]))]
    }
}
