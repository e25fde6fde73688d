//! The encoder in f32, which runs a checkpoint as it was published. The others are held to it.

mod attention;

use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use sequitur_tensor::{Linear, Matrix, Norm};

use super::forward::{Kernels, Queries};
use crate::families::deberta::Positions;

/// One pair's forward pass.
pub struct Pass {
    heads: usize,
    context: Matrix,
    convolved: Matrix,
    pub tokens: Matrix,
    /// The latest layer's: `[heads × queries, keys]`.
    pub attention: Matrix,
}

impl Pass {
    pub fn new(tokens: Matrix, convolved: Matrix, heads: usize) -> Self {
        Self { heads, tokens, convolved, context: Matrix::default(), attention: Matrix::default() }
    }

    fn add_norm(&mut self, mut update: Matrix, norm: &Norm) {
        update.values.iter_mut().zip(&self.tokens.values).for_each(|(x, token)| *x += token);
        update.values.chunks_mut(update.columns).for_each(|row| norm.apply(row));
        self.tokens = update;
    }
}

impl Kernels for Pass {
    type Linear = Linear;

    fn attend(
        &mut self,
        query_key_value: &Linear,
        positions: Option<&Positions>,
        queries: Queries,
    ) {
        let all = query_key_value.apply(&self.tokens);
        let queries = queries.among(self.tokens.rows());
        [self.context, self.attention] = attention::attention(&all, positions, queries, self.heads);
    }

    fn add_attended(&mut self, output: &Linear, norm: &Norm) {
        self.add_norm(output.apply(&self.context), norm);
    }

    fn add_convolved(&mut self, norm: &Norm) {
        let mut convolved = std::mem::take(&mut self.convolved);
        convolved.values.truncate(self.tokens.values.len());
        self.add_norm(convolved, norm);
    }

    fn feed_forward(&mut self, intermediate: &Linear, output: &Linear, norm: &Norm) {
        let mut wide = intermediate.apply(&self.tokens);
        wide.values.par_chunks_mut(wide.columns).for_each(|row| rten_vecmath::Gelu {}.map_mut(row));
        self.add_norm(output.apply(&wide), norm);
    }
}
