//! Multi-head attention over pairs that are padded to one length, in three operations.
//!
//! Scores and weights are `[pairs × heads × queries, keys]`.

use cubecl::prelude::*;

use crate::product::{Product, View};
use crate::rows::{LANES, lane_max, lane_sum, row_end};
use crate::{Matrix, Operation};

/// How a matrix of tokens divides.
#[derive(Debug, Clone, Copy)]
pub struct Heads {
    /// Each takes an equal share of the rows.
    pub pairs: usize,
    /// Each takes an equal share of the columns.
    pub heads: usize,
}

impl Heads {
    fn of_tokens(self, x: &Matrix) -> View<'_> {
        let length = x.rows / self.pairs;
        let width = x.columns / self.heads;
        let strides = [length * x.columns, width, x.columns, 1];
        View { of: x, shape: [self.pairs, self.heads, length, width], strides }
    }

    fn of_scores(self, x: &Matrix) -> View<'_> {
        let queries = x.rows / self.pairs / self.heads;
        let strides = [x.len() / self.pairs, queries * x.columns, x.columns, 1];
        View { of: x, shape: [self.pairs, self.heads, queries, x.columns], strides }
    }

    /// Each query's product with each key.
    fn scores(self, queries: &Matrix, keys: &Matrix) -> Matrix {
        let scores = queries.empty(queries.rows * self.heads, keys.rows / self.pairs);
        Product::new(self.of_tokens(queries), self.of_tokens(keys).transposed())
            .write_to(self.of_scores(&scores));
        scores
    }

    /// The sums of `tokens` by each row of `weights`.
    fn weighted(self, weights: View<'_>, tokens: &Matrix) -> Matrix {
        let sums = tokens.empty(self.pairs * weights.shape[2], tokens.columns);
        Product::new(weights, self.of_tokens(tokens)).write_to(self.of_tokens(&sums));
        sums
    }
}

/// Of `[query, key]`.
#[derive(Debug)]
pub struct Scores(pub Heads);

impl Operation<2> for Scores {
    fn forward(&self, [query, key]: [&Matrix; 2]) -> Matrix {
        self.0.scores(query, key)
    }

    fn backward(
        &self,
        [query, key]: [&Matrix; 2],
        gradient: &Matrix,
        _: [bool; 2],
    ) -> [Option<Matrix>; 2] {
        let gradient = self.0.of_scores(gradient);
        [self.0.weighted(gradient, key), self.0.weighted(gradient.transposed(), query)].map(Some)
    }
}

/// Of `[weights, value]`: a row for each query.
#[derive(Debug)]
pub struct Context(pub Heads);

impl Operation<2> for Context {
    fn forward(&self, [weights, value]: [&Matrix; 2]) -> Matrix {
        self.0.weighted(self.0.of_scores(weights), value)
    }

    fn backward(
        &self,
        [weights, value]: [&Matrix; 2],
        gradient: &Matrix,
        _: [bool; 2],
    ) -> [Option<Matrix>; 2] {
        let weights = self.0.of_scores(weights).transposed();
        [self.0.scores(gradient, value), self.0.weighted(weights, gradient)].map(Some)
    }
}

/// The weights, of `[scores, mask]`. The mask has a row for each pair, which is added to its scores.
#[derive(Debug)]
pub struct Softmax {
    /// The factor on the scores.
    pub scale: f32,
}

impl Operation<2> for Softmax {
    fn forward(&self, [scores, mask]: [&Matrix; 2]) -> Matrix {
        let weights = scores.empty_like();
        let Matrix { client, rows, columns, .. } = scores;
        let (cubes, units) = scores.grid(rows * LANES, LANES);
        let per_pair = rows / mask.rows;
        let [scores, mask, into] = [scores, mask, &weights].map(Matrix::argument);
        softmax::launch(
            client, cubes, units, scores, mask, into, *rows, *columns, per_pair, self.scale,
        );
        weights
    }

    fn backward(
        &self,
        inputs: [&Matrix; 2],
        gradient: &Matrix,
        _: [bool; 2],
    ) -> [Option<Matrix>; 2] {
        let result = self.forward(inputs);
        let Matrix { client, rows, columns, .. } = gradient;
        let (cubes, units) = gradient.grid(rows * LANES, LANES);
        let [gradient, into] = [gradient, &result].map(Matrix::argument);
        through_softmax::launch(client, cubes, units, gradient, into, *rows, *columns, self.scale);
        [Some(result), None]
    }
}

#[cube(launch)]
fn softmax(
    scores: &[f32],
    mask: &[f32],
    weights: &mut [f32],
    rows: usize,
    columns: usize,
    per_pair: usize,
    scale: f32,
) {
    let end = row_end(rows, columns);
    let start = CUBE_POS * columns;
    let mut own_highest = f32::new(-1e30f32);
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let score = scores[start + column] * scale + mask[CUBE_POS / per_pair * columns + column];
        weights[start + column] = score;
        own_highest = f32::max(own_highest, score);
    }
    let highest = lane_max(own_highest);
    let mut part = 0.0f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let power = f32::exp(weights[start + column] - highest);
        weights[start + column] = power;
        part += power;
    }
    let sum = lane_sum(part, LANES);
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        weights[start + column] /= sum;
    }
}

/// Replaces the `weights` by the gradient of the scores.
#[cube(launch)]
fn through_softmax(gradient: &[f32], weights: &mut [f32], rows: usize, columns: usize, scale: f32) {
    let end = row_end(rows, columns);
    let start = CUBE_POS * columns;
    let mut part = 0.0f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        part += gradient[start + column] * weights[start + column];
    }
    let mean = lane_sum(part, LANES);
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        weights[start + column] *= (gradient[start + column] - mean) * scale;
    }
}
