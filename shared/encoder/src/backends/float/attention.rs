//! Multi-head attention, one head to a task.

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::Softmax;
use sequitur_tensor::Matrix;
use sequitur_tensor::product::Rows;

use crate::families::deberta::{Positions, scale};

type View<'a> = NdTensorView<'a, f32, 2>;

/// From each token's query, key and value side by side, the context of the first `queries`,
/// `[queries, hidden]`, and their weights, `[heads × queries, keys]`.
pub fn attention(
    all: &Matrix,
    positions: Option<&Positions>,
    queries: usize,
    heads: usize,
) -> [Matrix; 2] {
    let keys = all.rows();
    let hidden = all.columns / 3;
    let width = hidden / heads;
    let mut weights = vec![0.0; heads * queries * keys];
    let mut by_head = vec![0.0; heads * queries * width];
    let tasks = weights.par_chunks_mut(queries * keys).zip(by_head.par_chunks_mut(queries * width));
    tasks.enumerate().for_each(|(head, (weights, context))| {
        let [query, key, value] = [(0, queries), (1, keys), (2, keys)].map(|(part, rows)| {
            let values = &all.values[part * hidden + head * width..];
            View::from_slice_with_strides([rows, width], values, [all.columns, 1])
                .expect("a head's columns lie inside the matrix")
        });
        let scale = scale(width, positions);
        let first = head * width;
        multiply(weights, query, key.transposed(), scale);
        if let Some(positions) = positions {
            let own = |part: usize, count| Rows {
                values: &all.values[part + first..],
                count,
                stride: all.columns,
                width,
            };
            let mut terms = Vec::new();
            positions.terms(first, own(0, queries), own(hidden, keys), &mut terms);
            weights.iter_mut().zip(terms).for_each(|(score, term)| *score += scale * term);
        }
        for row in weights.chunks_mut(keys) {
            Softmax::new_mut(row).dispatch();
        }
        multiply(context, View::from_data([queries, keys], &*weights), value, 1.0);
    });
    let context = (0..queries).flat_map(|query| by_head.chunks(width).skip(query).step_by(queries));
    [
        Matrix { columns: hidden, values: context.flatten().copied().collect() },
        Matrix { columns: keys, values: weights },
    ]
}

fn multiply(output: &mut [f32], a: View<'_>, b: View<'_>, alpha: f32) {
    let options = GemmOptions { alpha, ..GemmOptions::default() };
    GemmExecutor::<f32>::new()
        .gemm(output, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options)
        .expect("the shapes agree");
}
