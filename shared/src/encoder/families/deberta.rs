//! What DeBERTa adds to BERT: attention that reads relative positions, and in version 2 a convolution.
//!
//! A score is `(query · key + query · position's key + position's query · key) / √(3 width)`, where the
//! position is the bucket of the distance from the key to the query (He and others 2021).

use super::architecture::{Architecture, Deberta, names};
use super::{take_linear, take_norm};
use crate::encoder::tokenizer::Tokenizer;
use crate::tensor::lanes::{self, LANES};
use crate::tensor::{Linear, Matrix, Norm, Tensors};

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
    /// `[rows, query and key]`
    pub projected: Matrix,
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
        let rows = all.values.chunks(all.columns / 3);
        let kept =
            rows.enumerate().filter(|(part, _)| part % 3 < 2).flat_map(|(_, row)| &row[..hidden]);
        let projected = Matrix { columns: 2 * hidden, values: kept.copied().collect() };
        Self { projected, buckets: architecture.buckets().expect("it is DeBERTa") }
    }

    /// The two terms that they add to a score, for one head's `query` and `key` at their places. The
    /// head's columns start at `first`.
    #[inline(always)]
    pub fn terms(&self, first: usize, query: (usize, &[f32]), key: (usize, &[f32])) -> f32 {
        let row = self.buckets[FARTHEST + query.0 - key.0] as usize;
        let hidden = self.projected.columns / 2;
        let own = &self.projected.values[2 * hidden * row + first..];
        let mut sums = [0.0; LANES];
        lanes::add_products(&mut sums, query.1, &own[hidden..]);
        lanes::add_products(&mut sums, key.1, own);
        lanes::total(sums)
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
