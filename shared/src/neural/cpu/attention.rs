//! Multi-head attention, one head to a task.

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::Softmax;

use super::Matrix;

type View<'a> = NdTensorView<'a, f32, 2>;

/// The context, `[queries, hidden]`, and the weights, `[heads × queries, keys]`.
pub fn attention([query, key, value]: [&Matrix; 3], heads: usize) -> [Matrix; 2] {
    let (queries, keys, width) = (query.rows(), key.rows(), query.columns / heads);
    let mut weights = vec![0.0; heads * queries * keys];
    let mut by_head = vec![0.0; heads * queries * width];
    let tasks = weights.par_chunks_mut(queries * keys).zip(by_head.par_chunks_mut(queries * width));
    tasks.enumerate().for_each(|(head, (weights, context))| {
        let [query, key, value] = [query, key, value].map(|x| columns(x, head * width, width));
        multiply(weights, query, key.transposed(), 1.0 / (width as f32).sqrt());
        for row in weights.chunks_mut(keys) {
            Softmax::new_mut(row).dispatch();
        }
        multiply(context, View::from_data([queries, keys], &*weights), value, 1.0);
    });
    [
        Matrix::from_blocks(&by_head, [queries, width], [queries, query.columns]),
        Matrix { columns: keys, values: weights },
    ]
}

fn columns(x: &Matrix, first: usize, count: usize) -> View<'_> {
    View::from_slice_with_strides([x.rows(), count], &x.values[first..], [x.columns, 1])
        .expect("a head's columns lie inside the matrix")
}

fn multiply(output: &mut [f32], a: View<'_>, b: View<'_>, alpha: f32) {
    let options = GemmOptions { alpha, ..GemmOptions::default() };
    GemmExecutor::<f32>::new()
        .gemm(output, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options)
        .expect("the shapes agree");
}
