//! Multi-head attention over pairs of any lengths, with no padding. Each head is a task.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;
use sequitur_tensor::lanes::{self, LANES};

use crate::matrix::{BLOCK, zeros};
use crate::part::Part;
use crate::positions::Table;
use crate::{Dropout, Matrix, Operation};

/// Of `[query, key, value]`. The queries are a row for each token, or for each pair's first.
#[derive(Debug)]
pub struct Attention {
    heads: usize,
    pairs: Vec<Range<usize>>,
    dropout: Dropout,
    /// For each head and pair, those of the forward pass: `[queries, keys]`.
    weights: Vec<Vec<Vec<f32>>>,
}

/// DeBERTa's, which also takes the queries and the keys of its position table.
#[derive(Debug)]
pub struct RelativeAttention {
    /// All but the positions.
    pub attention: Attention,
    /// The table's row for each place of a query less that of a key, with 0 in the middle.
    pub rows: Vec<u32>,
}

impl Attention {
    /// Each of the `heads` takes an equal share of the columns. `pairs` has each one's rows among the
    /// keys and the values, and `dropout` is for the weights.
    pub fn new(heads: usize, pairs: Vec<Range<usize>>, dropout: Dropout) -> Self {
        Self { heads, pairs, dropout, weights: Vec::new() }
    }

    /// `inputs` are three, or five with the `rows` of a position table.
    fn attend(&mut self, inputs: &[Matrix<'_>], rows: &[u32]) -> Vec<f32> {
        let heads = (0..self.heads).into_par_iter().with_max_len(1);
        let (contexts, weights): (Vec<_>, _) =
            heads.map(|index| Head::new(self, index, inputs, rows).forward()).unzip();
        self.weights = weights;
        side_by_side(&Vec::from_iter(&contexts), inputs[0].columns)
    }

    fn gradients<const N: usize>(
        &self,
        inputs: [Matrix<'_>; N],
        rows: &[u32],
        of_context: Matrix<'_>,
    ) -> [Option<Vec<f32>>; N] {
        let heads = (0..self.heads).into_par_iter().with_max_len(1);
        let of_heads: Vec<_> =
            heads.map(|index| Head::new(self, index, &inputs, rows).backward(of_context)).collect();
        std::array::from_fn(|at| {
            let parts = Vec::from_iter(of_heads.iter().map(|gradients| &gradients[at]));
            Some(side_by_side(&parts, inputs[at].columns))
        })
    }
}

impl Operation<3> for Attention {
    fn forward(&mut self, inputs: [Matrix<'_>; 3]) -> Vec<f32> {
        self.attend(&inputs, &[])
    }

    fn backward(
        &self,
        inputs: [Matrix<'_>; 3],
        gradient: Matrix<'_>,
        _: [bool; 3],
    ) -> [Option<Vec<f32>>; 3] {
        self.gradients(inputs, &[], gradient)
    }
}

impl Operation<5> for RelativeAttention {
    fn forward(&mut self, inputs: [Matrix<'_>; 5]) -> Vec<f32> {
        self.attention.attend(&inputs, &self.rows)
    }

    fn backward(
        &self,
        inputs: [Matrix<'_>; 5],
        gradient: Matrix<'_>,
        _: [bool; 5],
    ) -> [Option<Vec<f32>>; 5] {
        self.attention.gradients(inputs, &self.rows, gradient)
    }
}

/// One head's columns of the inputs.
struct Head<'a> {
    attention: &'a Attention,
    index: usize,
    width: usize,
    /// Copies, whose rows lie together in the cache.
    inputs: [Vec<f32>; 3],
    /// The position table's queries, which the keys meet, and its keys, which the queries meet.
    positions: Option<[Table; 2]>,
    /// The factor on the scores.
    scale: f32,
    /// The rows of a position table.
    distances: usize,
}

impl<'a> Head<'a> {
    fn new(attention: &'a Attention, index: usize, inputs: &[Matrix<'_>], rows: &[u32]) -> Self {
        let width = inputs[0].columns / attention.heads;
        let own = |at: usize| Part::from(inputs[at]).columns(index * width..(index + 1) * width);
        let distances = inputs.get(3).map_or(0, |table| table.rows());
        let positions = (distances > 0).then(|| {
            let reversed = rows.iter().rev().copied().collect();
            [Table::new(own(3), rows.to_vec()), Table::new(own(4), reversed)]
        });
        let terms = if positions.is_some() { 3 } else { 1 };
        let scale = ((terms * width) as f32).sqrt().recip();
        let inputs = [0, 1, 2].map(|at| own(at).to_vec());
        Self { attention, index, width, inputs, positions, scale, distances }
    }

    /// A pair's stretch of the queries, the keys and the values.
    fn stretches(&self, pair: usize) -> [Range<usize>; 3] {
        let keys = self.attention.pairs[pair].clone();
        let only_first = self.inputs[0].len() < self.inputs[1].len();
        let queries = if only_first { pair..pair + 1 } else { keys.clone() };
        [queries, keys.clone(), keys].map(|rows| rows.start * self.width..rows.end * self.width)
    }

    fn parts(&self, pair: usize) -> [Part<'_>; 3] {
        let stretches = self.stretches(pair);
        [0, 1, 2].map(|at| Part::new(&self.inputs[at][stretches[at].clone()], self.width))
    }

    fn dropped<'b>(&self, pair: usize, weights: &'b [f32]) -> Cow<'b, [f32]> {
        let Attention { dropout, heads, .. } = self.attention;
        let mut weights = Cow::from(weights);
        if dropout.rate > 0.0 {
            dropout.apply(pair * heads + self.index, weights.to_mut());
        }
        weights
    }

    /// The context, and each pair's weights.
    fn forward(&self) -> (Vec<f32>, Vec<Vec<f32>>) {
        let mut context = vec![0.0; self.inputs[0].len()];
        let attend = |pair| {
            let [query, key, value] = self.parts(pair);
            let [queries, ..] = self.stretches(pair);
            let weights = self.weights(query, key);
            Part::new(&self.dropped(pair, &weights), key.shape[0])
                .add_product(value, &mut context[queries]);
            weights
        };
        let weights = (0..self.attention.pairs.len()).map(attend).collect();
        (context, weights)
    }

    fn weights(&self, query: Part<'_>, key: Part<'_>) -> Vec<f32> {
        let [queries, keys] = [query.shape[0], key.shape[0]];
        let mut scores = vec![0.0; queries * keys];
        if let Some([met_by_keys, met_by_queries]) = &self.positions {
            met_by_keys.forward(key, &mut scores);
            scores = Part::new(&scores, queries).transposed().to_vec();
            met_by_queries.forward(query, &mut scores);
        }
        query.add_product(Part::new(&key.transposed().to_vec(), keys), &mut scores);
        for row in scores.chunks_mut(keys) {
            row.iter_mut().for_each(|score| *score *= self.scale);
            Softmax::new_mut(row).dispatch();
        }
        scores
    }

    /// Its columns of each input's gradient. Without positions, the last two are empty.
    fn backward(&self, of_context: Matrix<'_>) -> [Vec<f32>; 5] {
        let columns = self.index * self.width..(self.index + 1) * self.width;
        let of_context = Part::from(of_context).columns(columns).to_vec();
        let [mut of_query, mut of_key, mut of_value] =
            self.inputs.each_ref().map(|input| vec![0.0; input.len()]);
        let [mut of_own_query, mut of_own_key] =
            [(); 2].map(|()| vec![0.0; self.distances * self.width]);

        for (pair, weights) in self.attention.weights[self.index].iter().enumerate() {
            let [query, key, value] = self.parts(pair);
            let [in_queries, in_keys, in_values] = self.stretches(pair);
            let keys = key.shape[0];
            let of_context = Part::new(&of_context[in_queries.clone()], self.width);
            (Part::new(&self.dropped(pair, weights), keys).transposed())
                .add_product(of_context, &mut of_value[in_values]);

            let mut of_weights = vec![0.0; weights.len()];
            of_context.add_product(Part::new(&value.transposed().to_vec(), keys), &mut of_weights);
            let of_weights = self.dropped(pair, &of_weights);
            let of_scores = self.through_softmax(weights, &of_weights, keys);
            let by_query = Part::new(&of_scores, keys);
            let [of_query, of_key] = [&mut of_query[in_queries], &mut of_key[in_keys]];
            by_query.add_product(key, of_query);
            by_query.transposed().add_product(query, of_key);
            if let Some([met_by_keys, met_by_queries]) = &self.positions {
                let by_key = by_query.transposed().to_vec();
                met_by_keys.backward(key, &by_key, [of_key, &mut of_own_query]);
                met_by_queries.backward(query, &of_scores, [of_query, &mut of_own_key]);
            }
        }
        [of_query, of_key, of_value, of_own_query, of_own_key]
    }

    /// The gradient of the scores before their scale, from that of the `weights`.
    fn through_softmax(&self, weights: &[f32], of_weights: &[f32], keys: usize) -> Vec<f32> {
        let mut of_scores = Vec::with_capacity(weights.len());
        for (weights, of_weights) in weights.chunks(keys).zip(of_weights.chunks(keys)) {
            let mut sums = [0.0; LANES];
            lanes::add_products(&mut sums, weights, of_weights);
            let mean = lanes::total(sums);
            let terms = weights.iter().zip(of_weights);
            of_scores.extend(terms.map(|(weight, own)| self.scale * weight * (own - mean)));
        }
        of_scores
    }
}

/// The matrix of so many `columns` in which each head has its share.
fn side_by_side(heads: &[&Vec<f32>], columns: usize) -> Vec<f32> {
    let width = columns / heads.len();
    let mut all = zeros(heads.len() * heads[0].len());
    all.par_chunks_mut(columns).with_min_len(BLOCK).enumerate().for_each(|(index, row)| {
        for (part, head) in row.chunks_mut(width).zip(heads) {
            part.copy_from_slice(&head[index * width..][..width]);
        }
    });
    all
}
