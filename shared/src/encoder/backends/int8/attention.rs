//! One head's attention, in f32.

use crate::encoder::families::deberta::{Positions, scale};
use crate::tensor::int8::kernels::{PANEL, Sums};
use crate::tensor::lanes::{self, LANES, Lanes};

/// The queries that are multiplied at once: as many as leave their sums in registers.
const QUERIES: usize = if cfg!(target_arch = "wasm32") { 2 } else { 4 };

/// The queries, keys and values of all heads, side by side: `[panels][tokens]`.
#[derive(Clone, Copy)]
pub struct Projections<'a> {
    pub panels: &'a [Sums],
    pub tokens: usize,
    /// The width of each of the three, with its padding.
    pub stride: usize,
    pub positions: Option<&'a Positions>,
}

impl Projections<'_> {
    /// Fills `target` from a token's row, starting at a `column`.
    #[inline(always)]
    fn read(self, token: usize, mut column: usize, mut target: &mut [f32]) {
        while !target.is_empty() {
            let source = &self.panels[column / PANEL * self.tokens + token][column % PANEL..];
            let (part, rest) = target.split_at_mut(source.len().min(target.len()));
            part.copy_from_slice(&source[..part.len()]);
            column += part.len();
            target = rest;
        }
    }
}

/// A head's operands and results. Each row is padded to whole [`Lanes`].
#[derive(Default)]
pub struct Head {
    /// `[queries][width]`
    queries: Vec<Lanes>,
    /// `[keys / LANES][width]`
    keys: Vec<Lanes>,
    /// `[keys][width]`, unpadded, and only beside relative positions.
    plain_keys: Vec<f32>,
    /// `[width / LANES][keys]`
    values: Vec<Lanes>,
    /// `[queries][keys]`
    weights: Vec<Lanes>,
    /// `[queries][width]`
    context: Vec<Lanes>,
    /// The lengths of those rows: `width`, and `keys`.
    lengths: [usize; 2],
}

impl Head {
    /// Lets the first `queries` tokens attend, on the `width` columns from `first` on.
    #[inline(always)]
    pub fn attend(&mut self, all: Projections<'_>, first: usize, width: usize, queries: usize) {
        self.lengths = [width, all.tokens];
        let [across, along] = self.lengths.map(|length| length.div_ceil(LANES));
        let rows = queries.next_multiple_of(QUERIES);
        self.queries.resize(rows * across, [0.0; LANES]);
        self.keys.resize(along * width, [0.0; LANES]);
        self.values.resize(across * all.tokens, [0.0; LANES]);
        self.weights.resize(rows * along, [0.0; LANES]);
        self.context.resize(rows * across, [0.0; LANES]);

        let scale = scale(width, all.positions);
        for token in 0..all.tokens {
            // The first row of the context is free until the end.
            let row = &mut self.context.as_flattened_mut()[..width];
            all.read(token, all.stride + first, row);
            for (keys, key) in self.keys[token / LANES * width..].iter_mut().zip(row) {
                keys[token % LANES] = *key * scale;
            }
            let row = &mut self.context[..across];
            all.read(token, 2 * all.stride + first, &mut row.as_flattened_mut()[..width]);
            for (part, values) in row.iter().enumerate() {
                self.values[part * all.tokens + token] = *values;
            }
        }
        for (token, row) in self.queries.chunks_mut(across).take(queries).enumerate() {
            all.read(token, first, &mut row.as_flattened_mut()[..width]);
        }

        multiply(&self.queries, &self.keys, width, &mut self.weights);
        if let Some(positions) = all.positions {
            self.plain_keys.resize(all.tokens * width, 0.0);
            for (token, key) in self.plain_keys.chunks_mut(width).enumerate() {
                all.read(token, all.stride + first, key);
            }
            for (token, scores) in self.weights.chunks_mut(along).take(queries).enumerate() {
                let query = (token, row(&self.queries, token, width));
                for (score, key) in scores
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(self.plain_keys.chunks(width).enumerate())
                {
                    *score += scale * positions.terms(first, query, key);
                }
            }
        }
        for row in self.weights.chunks_mut(along) {
            row.as_flattened_mut()[all.tokens..].fill(f32::MIN);
            lanes::softmax(row);
        }
        multiply(&self.weights, &self.values, all.tokens, &mut self.context);
    }

    #[inline(always)]
    pub fn context(&self, query: usize) -> &[f32] {
        row(&self.context, query, self.lengths[0])
    }

    pub fn weights(&self, query: usize) -> &[f32] {
        row(&self.weights, query, self.lengths[1])
    }
}

#[inline(always)]
fn row(matrix: &[Lanes], index: usize, length: usize) -> &[f32] {
    &matrix[index * length.div_ceil(LANES)..].as_flattened()[..length]
}

/// `product = a · b`, where `a` is `[rows][depth]` and `b` is `[columns / LANES][depth]`.
#[inline(always)]
fn multiply(a: &[Lanes], b: &[Lanes], depth: usize, product: &mut [Lanes]) {
    let across = b.len() / depth;
    let a = a.chunks_exact(QUERIES * depth.div_ceil(LANES));
    for (a, product) in a.zip(product.chunks_mut(QUERIES * across)) {
        let mut rows = [&[][..]; QUERIES];
        for (index, own) in rows.iter_mut().enumerate() {
            *own = row(a, index, depth);
        }
        for part in 0..across {
            let b = &b[part * depth..][..depth];
            let mut sums = [[0.0; LANES]; QUERIES];
            for index in 0..depth {
                for query in 0..QUERIES {
                    sums[query] = lanes::add_multiple(sums[query], rows[query][index], b[index]);
                }
            }
            for query in 0..QUERIES {
                product[query * across + part] = sums[query];
            }
        }
    }
}
