//! Multi-head attention over pairs of any lengths, with no padding. One head of one pair is a task.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use crate::matrix::{View, product};
use crate::{Dropout, Matrix, Operation};

/// Of `[query, key, value]`. The queries are a row for each token, or for each pair's first.
#[derive(Debug)]
pub struct Attention {
    /// Each takes an equal share of the columns.
    pub heads: usize,
    /// Each pair's rows among the keys and the values.
    pub pairs: Vec<Range<usize>>,
    /// For the attention weights.
    pub dropout: Dropout,
}

/// One task's rows and columns of a matrix.
#[derive(Clone)]
struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Block {
    fn of<'a>(&self, x: Matrix<'a>) -> View<'a> {
        let values = &x.values[self.rows.start * x.columns + self.columns.start..];
        View::from_slice_with_strides([self.rows.len(), self.columns.len()], values, [x.columns, 1])
            .expect("a block lies inside its matrix")
    }

    fn write(&self, values: &[f32], into: &mut [f32], columns: usize) {
        for (row, values) in self.rows.clone().zip(values.chunks(self.columns.len())) {
            into[row * columns..][self.columns.clone()].copy_from_slice(values);
        }
    }
}

struct Task {
    queries: Block,
    keys: Block,
}

impl Task {
    fn scale(&self) -> f32 {
        (self.keys.columns.len() as f32).sqrt().recip()
    }

    /// `[queries, keys]`
    fn weights(&self, query: Matrix<'_>, key: Matrix<'_>) -> Vec<f32> {
        let mut weights =
            product(self.queries.of(query), self.keys.of(key).transposed(), self.scale());
        for row in weights.chunks_mut(self.keys.rows.len()) {
            Softmax::new_mut(row).dispatch();
        }
        weights
    }

    fn square<'a>(&self, values: &'a [f32]) -> Matrix<'a> {
        Matrix { values, columns: self.keys.rows.len() }
    }
}

impl Attention {
    fn tasks(&self, query: Matrix<'_>, key: Matrix<'_>) -> Vec<Task> {
        let width = key.columns / self.heads;
        let only_first = query.rows() < key.rows();
        let mut tasks = Vec::new();
        for (pair, rows) in self.pairs.iter().enumerate() {
            for head in 0..self.heads {
                let keys = Block { rows: rows.clone(), columns: head * width..(head + 1) * width };
                let rows = if only_first { pair..pair + 1 } else { rows.clone() };
                tasks.push(Task { queries: Block { rows, ..keys.clone() }, keys });
            }
        }
        tasks
    }
}

impl Operation<3> for Attention {
    fn forward(&self, [query, key, value]: [Matrix<'_>; 3]) -> Vec<f32> {
        let tasks = self.tasks(query, key);
        let contexts = tasks.par_iter().enumerate().map(|(index, task)| {
            let mut weights = task.weights(query, key);
            self.dropout.apply(index, &mut weights);
            product(task.square(&weights).view(), task.keys.of(value), 1.0)
        });
        let mut y = vec![0.0; query.values.len()];
        for (task, context) in tasks.iter().zip(contexts.collect::<Vec<_>>()) {
            task.queries.write(&context, &mut y, query.columns);
        }
        y
    }

    fn backward(
        &self,
        [query, key, value]: [Matrix<'_>; 3],
        gradient: Matrix<'_>,
        _: [bool; 3],
    ) -> [Option<Vec<f32>>; 3] {
        let tasks = self.tasks(query, key);
        let parts = tasks.par_iter().enumerate().map(|(index, task)| {
            let weights = task.weights(query, key);
            let gradient = task.queries.of(gradient);
            let mut kept = weights.clone();
            self.dropout.apply(index, &mut kept);
            let mut of_weights = product(gradient, task.keys.of(value).transposed(), 1.0);
            self.dropout.apply(index, &mut of_weights);
            let of_scores = through_softmax(task.square(&weights), of_weights);
            [
                product(task.square(&of_scores).view(), task.keys.of(key), task.scale()),
                product(task.square(&of_scores).transposed(), task.queries.of(query), task.scale()),
                product(task.square(&kept).transposed(), gradient, 1.0),
            ]
        });
        let mut gradients = [query, key, value].map(|x| vec![0.0; x.values.len()]);
        for (task, parts) in tasks.iter().zip(parts.collect::<Vec<_>>()) {
            let blocks = [&task.queries, &task.keys, &task.keys];
            for ((block, part), whole) in blocks.into_iter().zip(parts).zip(&mut gradients) {
                block.write(&part, whole, key.columns);
            }
        }
        gradients.map(Some)
    }
}

/// The gradient of the scores, from that of the `weights` which softmax made of them.
fn through_softmax(weights: Matrix<'_>, mut gradient: Vec<f32>) -> Vec<f32> {
    let rows = gradient.chunks_mut(weights.columns).zip(weights.values.chunks(weights.columns));
    for (gradient, weights) in rows {
        let mean: f32 = gradient.iter().zip(weights).map(|(g, weight)| g * weight).sum();
        gradient.iter_mut().zip(weights).for_each(|(g, weight)| *g = weight * (*g - mean));
    }
    gradient
}
