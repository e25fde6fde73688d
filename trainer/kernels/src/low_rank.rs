//! An adapter's products in which one size is its rank.
//!
//! A general product works on tiles of 16 or 32 columns, most of which a rank of 8 leaves empty,
//! and it copies the wide factor first. These read that factor once, where it lies.

use std::array;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use crate::Matrix;
use crate::matrix::{BLOCK, product, sum_rows};

/// Above this rank the general product is faster.
const HIGHEST_RANK: usize = 16;
/// The rows of which one task makes a partial sum.
const SUMMED_ROWS: usize = 4 * BLOCK;

/// `gain · x · directionsᵀ`, `[rows, rank]`
pub fn project(x: Matrix<'_>, directions: Matrix<'_>, gain: f32) -> Vec<f32> {
    let rank = directions.rows();
    if rank > HIGHEST_RANK {
        return product(x.view(), directions.transposed(), gain);
    }
    let mut result = vec![0.0; x.rows() * rank];
    result.par_chunks_mut(BLOCK * rank).zip(x.blocks()).for_each(|(result, values)| {
        Project { x: Matrix { values, ..x }, directions, gain, result }.dispatch();
    });
    result
}

/// `weightsᵀ · x`, `[rank, columns]`
pub fn weighted_sums(weights: Matrix<'_>, x: Matrix<'_>) -> Vec<f32> {
    if weights.columns > HIGHEST_RANK {
        return product(weights.transposed(), x.view(), 1.0);
    }
    let [of_weights, of_x] = [weights, x].map(|m| m.values.par_chunks(SUMMED_ROWS * m.columns));
    let parts = of_weights.zip(of_x).map(|(own, values)| {
        WeightedSums { weights: Matrix { values: own, ..weights }, x: Matrix { values, ..x } }
            .dispatch()
    });
    sum_rows(parts.collect::<Vec<_>>(), weights.columns * x.columns)
}

/// `N` rows from `first` on. The matrix's last stands in for any that it lacks.
#[inline(always)]
fn rows<const N: usize>(x: Matrix<'_>, first: usize) -> [&[f32]; N] {
    array::from_fn(|index| &x.values[(first + index).min(x.rows() - 1) * x.columns..][..x.columns])
}

struct Project<'a> {
    x: Matrix<'a>,
    directions: Matrix<'a>,
    gain: f32,
    result: &'a mut [f32],
}

impl SimdOp for Project<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let ops = isa.f32();
        let Self { x, directions, gain, result } = self;
        let rank = directions.rows();
        let whole = x.columns - x.columns % ops.len();
        for top in (0..x.rows()).step_by(2) {
            for left in (0..rank).step_by(4) {
                let a = rows::<2>(x, top);
                let b = rows::<4>(directions, left);
                let mut sums = [[ops.zero(); 4]; 2];
                for at in (0..whole).step_by(ops.len()) {
                    for (sums, a) in sums.iter_mut().zip(a) {
                        for (sum, b) in sums.iter_mut().zip(b) {
                            *sum = ops.mul_add(ops.load(&a[at..]), ops.load(&b[at..]), *sum);
                        }
                    }
                }
                for (row, (sums, a)) in (top..x.rows()).zip(sums.into_iter().zip(a)) {
                    for (column, (sum, b)) in (left..rank).zip(sums.into_iter().zip(b)) {
                        let rest: f32 = (whole..x.columns).map(|at| a[at] * b[at]).sum();
                        result[row * rank + column] = gain * (ops.sum(sum) + rest);
                    }
                }
            }
        }
    }
}

struct WeightedSums<'a> {
    weights: Matrix<'a>,
    x: Matrix<'a>,
}

impl SimdOp for WeightedSums<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Vec<f32> {
        let ops = isa.f32();
        let Self { weights, x } = self;
        let whole = x.columns - x.columns % ops.len();
        let mut result = vec![0.0; weights.columns * x.columns];
        for top in (0..x.rows()).step_by(4) {
            let terms = rows::<4>(x, top);
            for (index, sums) in result.chunks_mut(x.columns).enumerate() {
                let weight = |row| weights.values.get((top + row) * weights.columns + index);
                let own: [f32; 4] = array::from_fn(|row| weight(row).copied().unwrap_or(0.0));
                for at in (0..whole).step_by(ops.len()) {
                    let mut sum = ops.load(&sums[at..]);
                    for (weight, term) in own.into_iter().zip(terms) {
                        sum = ops.mul_add(ops.splat(weight), ops.load(&term[at..]), sum);
                    }
                    ops.store(sum, &mut sums[at..]);
                }
                for (at, sum) in sums.iter_mut().enumerate().skip(whole) {
                    *sum += own.iter().zip(terms).map(|(weight, x)| weight * x[at]).sum::<f32>();
                }
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_general_product_on_sizes_that_leave_remainders() {
        let mut rng = fastrand::Rng::with_seed(0);
        for [rows, columns, rank] in [[1, 3, 1], [131, 37, 7], [64, 32, 16]] {
            let values = [rows * columns, rank * columns, rows * rank]
                .map(|count| crate::uniform(count, 0.0, 1.0, &mut rng));
            let [x, directions] = [0, 1].map(|index| Matrix { values: &values[index], columns });
            let weights = Matrix { values: &values[2], columns: rank };
            let cases = [
                (project(x, directions, 2.0), product(x.view(), directions.transposed(), 2.0)),
                (weighted_sums(weights, x), product(weights.transposed(), x.view(), 1.0)),
            ];
            for (found, expected) in cases {
                assert_eq!(found.len(), expected.len());
                assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{rows}");
            }
        }
    }
}
