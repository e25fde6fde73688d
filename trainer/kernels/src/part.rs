//! Products of small matrices on one thread, which read the right factor where it lies.
//!
//! A general product first copies it into panels. For one head of attention, or for an adapter, that
//! takes about as long as the product.

use std::array;
use std::ops::Range;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp};

use crate::Matrix;

/// The rows whose sums are in registers together.
const TILE: usize = 4;

/// Some rows and columns of a matrix, or of its transpose.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    values: &'a [f32],
    pub shape: [usize; 2],
    /// One of them is 1.
    strides: [usize; 2],
}

impl<'a> Part<'a> {
    /// All of a row-major matrix.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, shape: [values.len() / columns, columns], strides: [columns, 1] }
    }

    #[inline(always)]
    pub fn rows(self, rows: Range<usize>) -> Self {
        let values = &self.values[rows.start * self.strides[0]..];
        Self { values, shape: [rows.len(), self.shape[1]], ..self }
    }

    #[inline(always)]
    pub fn columns(self, columns: Range<usize>) -> Self {
        self.transposed().rows(columns).transposed()
    }

    #[inline(always)]
    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    #[inline(always)]
    fn row(self, index: usize) -> &'a [f32] {
        &self.values[index * self.strides[0]..][..self.shape[1]]
    }

    /// A row-major copy.
    pub fn to_vec(self) -> Vec<f32> {
        const STRIP: usize = 8;
        let [rows, columns] = self.shape;
        if self.strides[1] == 1 {
            return Vec::from_iter((0..rows).map(|index| self.row(index))).concat();
        }
        let mut copy = vec![0.0; rows * columns];
        for left in (0..columns).step_by(STRIP) {
            let sources: [_; STRIP] =
                array::from_fn(|at| self.transposed().row((left + at).min(columns - 1)));
            for (index, row) in copy.chunks_exact_mut(columns).enumerate() {
                row[left..].iter_mut().zip(sources).for_each(|(x, source)| *x = source[index]);
            }
        }
        copy
    }

    /// Copies up to a tile's rows, a column at a time. The last stands in for any that it lacks.
    #[inline(always)]
    fn gather(self, factors: &mut [[f32; TILE]]) {
        let starts: [_; TILE] = array::from_fn(|row| row.min(self.shape[0] - 1) * self.strides[0]);
        for (column, factors) in factors.iter_mut().enumerate() {
            for (factor, start) in factors.iter_mut().zip(starts) {
                *factor = self.values[start + column * self.strides[1]];
            }
        }
    }

    /// `into += self · right`, where `right` is not transposed.
    pub fn add_product(self, right: Part<'_>, into: &mut [f32]) {
        assert!(self.shape[1] == right.shape[0] && right.strides[1] == 1);
        assert_eq!(into.len(), self.shape[0] * right.shape[1]);
        Product { left: self, right, into }.dispatch();
    }
}

impl<'a> From<Matrix<'a>> for Part<'a> {
    fn from(x: Matrix<'a>) -> Self {
        Self::new(x.values, x.columns)
    }
}

struct Product<'a> {
    left: Part<'a>,
    right: Part<'a>,
    into: &'a mut [f32],
}

impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { left, right, into } = self;
        let lanes = isa.f32().len();
        let [depth, columns] = right.shape;
        let whole = columns - columns % (2 * lanes);
        let mut factors = vec![[0.0; TILE]; depth];
        for (into, top) in into.chunks_mut(TILE * columns).zip((0..).step_by(TILE)) {
            left.rows(top..top + into.len() / columns).gather(&mut factors);
            for first in (0..whole).step_by(2 * lanes) {
                let sums = tile::<I, 2>(isa, &factors, right.columns(first..first + 2 * lanes));
                add_vectors(isa, sums, into, first, columns);
            }
            for first in (whole..columns).step_by(lanes) {
                let rest = right.columns(first..columns.min(first + lanes));
                for (into, [sum]) in into.chunks_mut(columns).zip(tile(isa, &factors, rest)) {
                    into[first..]
                        .iter_mut()
                        .zip(sum.to_array().as_ref())
                        .for_each(|(y, x)| *y += x);
                }
            }
        }
    }
}

/// The product of a tile's `factors` with columns that fill two vectors, or up to one.
#[inline(always)]
fn tile<I: Isa, const VECTORS: usize>(
    isa: I,
    factors: &[[f32; TILE]],
    right: Part<'_>,
) -> [[I::F32; VECTORS]; TILE] {
    let ops = isa.f32();
    let mut sums = [[ops.zero(); VECTORS]; TILE];
    for (index, factors) in factors.iter().enumerate() {
        let row = right.row(index);
        let terms: [_; VECTORS] =
            if VECTORS == 1 { [ops.load_pad(row).0; VECTORS] } else { ops.load_many(row) };
        for (sums, &factor) in sums.iter_mut().zip(factors) {
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum = ops.mul_add(ops.splat(factor), term, *sum);
            }
        }
    }
    sums
}

/// Adds to as many rows as `into` has, from their `first` column on.
#[inline(always)]
fn add_vectors<I: Isa>(
    isa: I,
    sums: [[I::F32; 2]; TILE],
    into: &mut [f32],
    first: usize,
    columns: usize,
) {
    let ops = isa.f32();
    for (row, [a, b]) in sums.into_iter().enumerate() {
        let Some(into) = into.get_mut(row * columns + first..) else { continue };
        let Some(into) = into.get_mut(..2 * ops.len()) else { continue };
        let (left, right) = into.split_at_mut(ops.len());
        ops.store(ops.add(ops.load(left), a), left);
        ops.store(ops.add(ops.load(right), b), right);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_follows_its_definition_on_sizes_that_leave_remainders() {
        let mut rng = fastrand::Rng::with_seed(0);
        let values = crate::uniform(90 * 80, 0.0, 1.0, &mut rng);
        let whole = Part::new(&values, 80);
        let at = |x: Part<'_>, row, column| x.values[row * x.strides[0] + column * x.strides[1]];
        for [rows, depth, columns] in [[1, 1, 1], [7, 1, 9], [3, 37, 70], [64, 8, 64]] {
            for left in [whole, whole.transposed()] {
                let left = left.rows(2..2 + rows).columns(5..5 + depth);
                let right = whole.rows(90 - depth..90).columns(80 - columns..80);
                let mut found = vec![1.0; rows * columns];
                left.add_product(right, &mut found);
                for (index, found) in found.into_iter().enumerate() {
                    let term = |k| at(left, index / columns, k) * at(right, k, index % columns);
                    assert!((found - 1.0 - (0..depth).map(term).sum::<f32>()).abs() < 1e-4);
                }
                let expected =
                    (0..rows * depth).map(|index| at(left, index / depth, index % depth));
                assert_eq!(left.to_vec(), Vec::from_iter(expected));
            }
        }
    }
}
