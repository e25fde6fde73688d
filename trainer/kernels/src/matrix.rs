//! Borrowed matrices, and their products.

use std::ops::Range;

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::{Layout, NdTensorView};

/// The rows that one task takes at a time.
pub const BLOCK: usize = 32;

pub type View<'a> = NdTensorView<'a, f32, 2>;

/// A row-major matrix.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    /// Whole rows.
    pub values: &'a [f32],
    /// The length of a row.
    pub columns: usize,
}

impl<'a> Matrix<'a> {
    pub(crate) fn rows(self) -> usize {
        self.values.len() / self.columns
    }

    pub(crate) fn view(self) -> View<'a> {
        View::from_data([self.rows(), self.columns], self.values)
    }

    pub(crate) fn transposed(self) -> View<'a> {
        self.view().transposed()
    }

    pub(crate) fn band(self, rows: Range<usize>) -> Self {
        Self { values: &self.values[rows.start * self.columns..rows.end * self.columns], ..self }
    }

    pub(crate) fn blocks(self) -> rayon::slice::Chunks<'a, f32> {
        self.values.par_chunks(BLOCK * self.columns)
    }

    pub(crate) fn column_sums(self) -> Vec<f32> {
        let sums = self.blocks().map(|block| sum_rows(block.chunks(self.columns), self.columns));
        sum_rows(sums.collect::<Vec<_>>(), self.columns)
    }
}

pub fn sum_rows(rows: impl IntoIterator<Item = impl AsRef<[f32]>>, columns: usize) -> Vec<f32> {
    let mut sums = vec![0.0; columns];
    for row in rows {
        sums.iter_mut().zip(row.as_ref()).for_each(|(sum, x)| *sum += x);
    }
    sums
}

/// They are written on every core.
pub fn zeros(count: usize) -> Vec<f32> {
    (0..count).into_par_iter().with_min_len(1 << 15).map(|_| 0.0).collect()
}

/// `a · b`
pub fn product(a: View<'_>, b: View<'_>) -> Vec<f32> {
    let mut output = zeros(a.size(0) * b.size(1));
    multiply(&mut output, a, b, GemmOptions::default());
    output
}

pub fn multiply(output: &mut [f32], a: View<'_>, b: View<'_>, options: GemmOptions<f32, f32, f32>) {
    GemmExecutor::<f32>::new()
        .gemm(output, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options)
        .expect("the shapes agree");
}
