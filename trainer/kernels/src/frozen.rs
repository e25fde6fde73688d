//! A linear layer that is not trained, in int8 on the kernels that inference has.

use std::fmt;

use sequitur_tensor::int8::block::Block;
use sequitur_tensor::int8::{BLOCK, Linear, PANEL, Precision};
use sequitur_tensor::lanes::vectorized;

use crate::Matrix;
use crate::part::Part;

/// A product rotates and rounds along its sums. Those run over the inputs on the way forward and over
/// the outputs on the way back, so the weight is kept twice.
pub struct Frozen {
    weight: Linear,
    transposed: Linear,
}

impl fmt::Debug for Frozen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frozen").finish_non_exhaustive()
    }
}

impl Frozen {
    /// `weight` is `[outputs, inputs]`.
    pub fn new(weight: Matrix<'_>, bias: &[f32]) -> Self {
        let transposed = Part::from(weight).transposed().to_vec();
        Self {
            weight: Linear::nearest(weight.values, weight.columns, bias),
            transposed: Linear::nearest(&transposed, weight.rows(), &[]),
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let panels = self.weight.panels.iter().chain(&self.transposed.panels);
        panels.map(|panel| panel.tiles.len()).sum()
    }

    /// `y += x · weightᵀ + bias`
    pub(crate) fn forward(&self, x: Matrix<'_>, y: &mut [f32]) {
        add_product(&self.weight, x, y);
    }

    /// `of_x += of_y · weight`, unless that is empty.
    pub(crate) fn backward(&self, of_y: Matrix<'_>, of_x: &mut [f32]) {
        if !of_x.is_empty() {
            add_product(&self.transposed, of_y, of_x);
        }
    }
}

/// Each block of each row has its own scale, so a token with a small gradient keeps all its bits.
fn add_product(linear: &Linear, x: Matrix<'_>, y: &mut [f32]) {
    let rows = x.rows();
    let outputs = y.len() / rows;
    let form = linear.input_form(Precision::EightBits);
    let mut blocks = vec![Block::ZERO; linear.input_blocks(Precision::EightBits, rows)];
    let mut sums = vec![[0.0; PANEL]; rows];
    vectorized(
        #[inline(always)]
        || {
            for (row, values) in x.values.chunks(x.columns).enumerate() {
                for (values, stretch) in values.chunks(BLOCK).zip(blocks.chunks_mut(rows)) {
                    form.store(padded(values), row, stretch);
                }
            }
            for (panel, first) in linear.panels.iter().zip((0..outputs).step_by(PANEL)) {
                panel.multiply(&blocks, rows, 0, &mut sums);
                for (y, sums) in y.chunks_mut(outputs).zip(&sums) {
                    y[first..].iter_mut().zip(sums).for_each(|(y, sum)| *y += sum);
                }
            }
        },
    );
}

#[inline(always)]
fn padded(values: &[f32]) -> [f32; BLOCK] {
    if let Some(whole) = values.first_chunk() {
        return *whole;
    }
    let mut block = [0.0; BLOCK];
    block[..values.len()].copy_from_slice(values);
    block
}
