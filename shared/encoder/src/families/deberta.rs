//! What DeBERTa adds to BERT: attention that reads relative positions, and in version 2 a convolution.
//!
//! A score is `(query · key + query · position's key + position's query · key) / √(3 width)`, where the
//! position is the bucket of the distance from the key to the query (He and others 2021).

use std::ops::Range;

use sequitur_tensor::lanes::{self, LANES, Lanes};
use sequitur_tensor::product::{GROUP, Rows};
use sequitur_tensor::{Linear, Matrix, Norm, Tensors};

use super::architecture::{Architecture, Deberta, names};
use super::{take_linear, take_norm};
use crate::checkpoint::quantization::StoredForms;
use crate::tokenizer::Tokenizer;

/// The greatest distance between two tokens.
pub const FARTHEST: usize = Tokenizer::TOKEN_CEILING - 1;

impl Architecture {
    /// For each distance from `-FARTHEST` to `FARTHEST`, the query's place less the key's, its row of
    /// the position table. A near one has its own, and the far ones share theirs by their logarithm.
    pub fn buckets(&self) -> Option<Vec<u32>> {
        let Deberta { position_buckets, max_relative_positions, .. } = self.deberta.as_ref()?;
        let reach = usize::try_from(*max_relative_positions).ok().filter(|&reach| reach > 0);
        let reach = reach.unwrap_or(self.max_position_embeddings) as f64;
        let span = *position_buckets as f64;
        let near = (position_buckets / 2) as f64;
        let row = |distance: f64| {
            let far =
                ((distance.abs() / near).ln() / ((reach - 1.0) / near).ln() * (near - 1.0)).ceil();
            let bucket =
                if distance.abs() <= near { distance } else { (near + far) * distance.signum() };
            (bucket + span).clamp(0.0, 2.0 * span - 1.0) as u32
        };
        Some((0..=2 * FARTHEST).map(|index| row(index as f64 - FARTHEST as f64)).collect())
    }
}

/// The relative positions as one layer sees them. No text changes them, so they are projected once.
pub struct Positions {
    /// `[rows / LANES][query and key]`
    pub projected: Vec<Lanes>,
    hidden: usize,
    /// See [`Architecture::buckets`].
    pub buckets: Vec<u32>,
}

impl Positions {
    /// The normalised position table, if the architecture is DeBERTa's.
    pub fn take_table(architecture: &Architecture, tensors: &mut Tensors) -> Option<Matrix> {
        architecture.deberta.as_ref()?;
        let norm = take_norm(tensors, names::POSITION_NORM, architecture);
        let columns = architecture.hidden_size;
        let mut values = tensors.take_floats(names::POSITIONS);
        values.chunks_mut(columns).for_each(|row| norm.apply(row));
        Some(Matrix { columns, values })
    }

    /// `all` has each position's query, key and value, each padded to a third of the row.
    pub fn new(all: &Matrix, architecture: &Architecture) -> Self {
        let hidden = architecture.hidden_size;
        let mut projected = Vec::new();
        for values in all.values.chunks(LANES * all.columns) {
            for first in [0, all.columns / 3] {
                let count = values.len() / all.columns;
                Rows { values: &values[first..], count, stride: all.columns, width: hidden }
                    .transpose(1.0, &mut projected);
            }
        }
        Self { projected, hidden, buckets: architecture.buckets().expect("it is DeBERTa") }
    }

    /// Fills `terms`, `[queries][keys]`, with what they add to the scores of the head whose columns
    /// start at `first`.
    pub fn terms(&self, first: usize, queries: Rows<'_>, keys: Rows<'_>, terms: &mut Vec<f32>) {
        terms.resize(queries.count * keys.count, 0.0);
        let mut products = Vec::new();
        for start in (0..keys.count).step_by(GROUP) {
            let end = keys.count.min(start + GROUP);
            let reached = FARTHEST + 1 - end..FARTHEST + queries.count - start;
            let lowest = self.multiply(keys, start, first, reached, &mut products);
            // A query's terms for the whole group go together, since its row is far from the next.
            let products = products.as_flattened();
            let stride = products.len() / GROUP;
            let rows = self.buckets[FARTHEST + 1 - end..].windows(end - start);
            for (terms, rows) in terms.chunks_exact_mut(keys.count).zip(rows) {
                let terms = terms[start..end].iter_mut().zip(rows.iter().rev());
                for (key, (term, &row)) in terms.enumerate() {
                    *term = products[key * stride + (row - lowest) as usize];
                }
            }
        }
        for start in (0..queries.count).step_by(GROUP) {
            let end = queries.count.min(start + GROUP);
            let reached = FARTHEST + start + 1 - keys.count..FARTHEST + end;
            let lowest = self.multiply(queries, start, self.hidden + first, reached, &mut products);
            for (query, products) in (start..end).zip(products.chunks(products.len() / GROUP)) {
                let terms = terms[query * keys.count..][..keys.count].iter_mut();
                for (term, &row) in terms.zip(self.buckets[..=FARTHEST + query].iter().rev()) {
                    *term += products.as_flattened()[(row - lowest) as usize];
                }
            }
        }
    }

    /// Multiplies a group of `tokens` by the positions' columns from `column` on, in only those strips
    /// that the `reached` buckets lie in. Returns the row at which the first of those begins.
    fn multiply(
        &self,
        tokens: Rows<'_>,
        start: usize,
        column: usize,
        reached: Range<usize>,
        products: &mut Vec<Lanes>,
    ) -> u32 {
        let mut ends = [u32::MAX, 0];
        for &row in &self.buckets[reached] {
            ends = [ends[0].min(row), ends[1].max(row)];
        }
        let [lowest, highest] = ends.map(|row| row as usize / LANES);
        products.resize(GROUP * (highest + 1 - lowest), [0.0; LANES]);
        let stride = 2 * self.hidden;
        tokens.multiply(start, &self.projected[lowest * stride + column..], stride, products);
        (lowest * LANES) as u32
    }
}

/// What a head of this `width` multiplies its scores by.
#[inline(always)]
pub fn scale(width: usize, positions: Option<&Positions>) -> f32 {
    let terms = if positions.is_some() { 3 } else { 1 };
    ((terms * width) as f32).sqrt().recip()
}

/// It reads the embeddings, and its output is added to the first layer's.
pub struct Convolution {
    /// Over a window's values, the tokens innermost.
    linear: Linear,
    window: usize,
}

impl Convolution {
    /// With the normalisation that follows the sum.
    pub fn take(architecture: &Architecture, tensors: &mut Tensors) -> Option<(Self, Norm)> {
        let window = architecture.convolution()?;
        let linear = take_linear(tensors, &[names::CONVOLUTION]);
        Some((Self { linear, window }, take_norm(tensors, names::CONVOLUTION_NORM, architecture)))
    }

    pub fn apply(&self, x: &Matrix) -> Matrix {
        let value = |row: usize, index: usize| {
            let row = (row + index % self.window).checked_sub(self.window / 2)?;
            x.values.get(row * x.columns + index / self.window).copied()
        };
        let columns = x.columns * self.window;
        let values =
            (0..x.rows() * columns).map(|at| value(at / columns, at % columns).unwrap_or(0.0));
        let mut y = self.linear.apply(&Matrix { columns, values: values.collect() });
        y.values.iter_mut().for_each(|x| *x = lanes::gelu(*x));
        y
    }
}
