//! The optimiser's update of one tensor, as PyTorch's AdamW makes it.

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

/// The values that one task takes at a time.
const CHUNK: usize = 1 << 14;

/// The factors of one step.
#[derive(Debug, Clone, Copy)]
pub struct AdamW {
    /// On the gradient, to clip it.
    pub clip: f32,
    /// On the running means of the gradient and of its square.
    pub betas: [f32; 2],
    /// On the weight, to decay it.
    pub shrink: f32,
    /// The rate, with both bias corrections folded in.
    pub rate: f32,
    /// What is added to the root of the mean square, with its correction folded in.
    pub epsilon: f32,
}

impl AdamW {
    /// Updates a weight and its two running means in place.
    pub fn update(self, [weight, mean, square]: [&mut [f32]; 3], gradient: &[f32]) {
        let Self { clip, betas: [beta1, beta2], shrink, rate, epsilon } = self;
        let [weight, mean, square] = [weight, mean, square].map(|x| x.par_chunks_mut(CHUNK));
        let chunks = (weight, mean, square, gradient.par_chunks(CHUNK)).into_par_iter();
        chunks.for_each(|(weight, mean, square, gradient)| {
            for (((weight, mean), square), g) in
                weight.iter_mut().zip(mean).zip(square).zip(gradient)
            {
                let g = g * clip;
                *mean = flushed(beta1 * *mean + (1.0 - beta1) * g);
                *square = flushed(beta2 * *square + (1.0 - beta2) * g * g);
                *weight = *weight * shrink - rate * *mean / (square.sqrt() + epsilon);
            }
        });
    }
}

/// The means of a rare word decay for thousands of steps, and subnormal numbers are slow.
fn flushed(x: f32) -> f32 {
    if x.abs() < 1e-30 { 0.0 } else { x }
}

/// The square of a gradient's length.
pub fn sum_of_squares(values: &[f32]) -> f32 {
    let sums = values.par_chunks(CHUNK).map(|chunk| SumSquare::new(chunk).dispatch());
    sums.collect::<Vec<_>>().iter().sum()
}
