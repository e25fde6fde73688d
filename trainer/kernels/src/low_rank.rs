//! An adapter's share of a linear layer, on a band of rows.

use std::array;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use sequitur_tensor::lanes::LANES;

use crate::Matrix;
use crate::part::Part;

/// The wide rows that are read side by side. They lie whole pages apart, and the first cache holds only
/// so many such.
const SUMMED_ROWS: usize = 8;

/// `gain · x · downᵀ · upᵀ`
pub struct LowRank<'a> {
    gain: f32,
    /// `[rank, inputs]`
    down: Matrix<'a>,
    /// `upᵀ`: `[rank, outputs]`
    directions: Vec<f32>,
}

impl<'a> LowRank<'a> {
    pub fn new(down: Matrix<'a>, up: Matrix<'_>, gain: f32) -> Self {
        Self { gain, down, directions: Part::from(up).transposed().to_vec() }
    }

    pub fn outputs(&self) -> usize {
        self.directions.len() / self.down.rows()
    }

    /// The length of the sums that [`Self::backward`] adds to.
    pub fn size(&self) -> usize {
        self.down.values.len() + self.directions.len()
    }

    fn directions(&self) -> Matrix<'_> {
        Matrix { values: &self.directions, columns: self.outputs() }
    }

    /// Adds its result to `y`.
    pub fn forward(&self, x: Matrix<'_>, y: &mut [f32]) {
        let narrow = project(x, self.down, self.gain);
        Part::new(&narrow, self.down.rows()).add_product(self.directions().into(), y);
    }

    /// Adds to `of_x`, unless that is empty, and to the `sums` that make its own gradients.
    pub fn backward(&self, x: Matrix<'_>, of_y: Matrix<'_>, of_x: &mut [f32], sums: &mut [f32]) {
        let narrow = project(x, self.down, self.gain);
        let of_narrow = project(of_y, self.directions(), self.gain);
        let [narrow, of_narrow] = [&narrow, &of_narrow].map(|x| Part::new(x, self.down.rows()));
        if !of_x.is_empty() {
            of_narrow.add_product(self.down.into(), of_x);
        }
        let (of_down, of_directions) = sums.split_at_mut(self.down.values.len());
        for top in (0..x.rows()).step_by(SUMMED_ROWS) {
            let rows = || top..x.rows().min(top + SUMMED_ROWS);
            of_narrow.rows(rows()).transposed().add_product(x.band(rows()).into(), of_down);
            narrow.rows(rows()).transposed().add_product(of_y.band(rows()).into(), of_directions);
        }
    }

    /// Those of `down` and of `up`, from the `sums` over all rows.
    pub fn gradients(&self, sums: &[f32]) -> [Option<Vec<f32>>; 2] {
        let (of_down, of_directions) = sums.split_at(self.down.values.len());
        let of_up = Part::new(of_directions, self.outputs()).transposed();
        [Some(of_down.to_vec()), Some(of_up.to_vec())]
    }
}

/// `gain · x · directionsᵀ`, `[rows, rank]`. A rank of 8 would leave most of a product's vectors
/// empty, so here they lie along the sums.
fn project(x: Matrix<'_>, directions: Matrix<'_>, gain: f32) -> Vec<f32> {
    let mut result = vec![0.0; x.rows() * directions.rows()];
    Project { x, directions, gain, result: &mut result }.dispatch();
    result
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
        let strips = x.columns / LANES;
        let whole = strips * LANES;
        for top in (0..x.rows()).step_by(2) {
            for left in (0..rank).step_by(4) {
                let a = rows::<2>(x, top);
                let b = rows::<4>(directions, left);
                let mut sums = [[ops.zero(); 4]; 2];
                // Cut to one length here, so that the loop checks no bounds.
                let of_a = a.map(|row| &row.as_chunks::<LANES>().0[..strips]);
                let of_b = b.map(|row| &row.as_chunks::<LANES>().0[..strips]);
                for strip in 0..strips {
                    for at in (0..LANES).step_by(ops.len()) {
                        let a = [ops.load(&of_a[0][strip][at..]), ops.load(&of_a[1][strip][at..])];
                        for (column, b) in of_b.iter().enumerate() {
                            let b = ops.load(&b[strip][at..]);
                            for (sums, a) in sums.iter_mut().zip(a) {
                                sums[column] = ops.mul_add(a, b, sums[column]);
                            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::product;

    #[test]
    fn its_products_agree_with_the_general_one_on_sizes_that_leave_remainders() {
        let mut rng = fastrand::Rng::with_seed(0);
        for [rows, columns, rank] in [[1, 3, 1], [131, 37, 7], [64, 32, 16], [64, 32, 40]] {
            let values = [rows * columns, rank * columns, rows * rank]
                .map(|count| crate::uniform(count, 0.0, 1.0, &mut rng));
            let [x, directions] = [0, 1].map(|index| Matrix { values: &values[index], columns });
            let weights = Matrix { values: &values[2], columns: rank };
            let twice = product(x.view(), directions.transposed()).into_iter().map(|y| 2.0 * y);
            let mut sums = vec![0.0; rank * columns];
            Part::from(weights).transposed().add_product(x.into(), &mut sums);
            let cases = [
                (project(x, directions, 2.0), twice.collect()),
                (sums, product(weights.transposed(), x.view())),
            ];
            for (found, expected) in cases {
                assert_eq!(found.len(), expected.len());
                assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{rows}");
            }
        }
    }
}
