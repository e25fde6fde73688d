//! The encoder's operations on a GPU, forward and backward, and the optimiser's step.
//!
//! burn builds each of these from many small operations, and at the sizes of fine-tuning a launch
//! costs the host more than it costs the GPU. Here each takes a launch or a few. Shapes are
//! arguments, so a kernel is compiled once.
//!
//! Sums are taken in a fixed order, with no atomic additions, so a step can be repeated exactly.

mod adamw;
mod attention;
mod elementwise;
mod linear;
mod matrix;
mod norm;
mod product;
mod rows;
#[cfg(test)]
mod tests;
mod trial;
mod tuning;
mod wgsl;

use std::fmt::Debug;

pub use adamw::{Optimizer, Outcome};
pub use attention::{Context, Heads, Scores, Softmax};
pub use linear::{Adapted, Linear};
pub use matrix::Matrix;
pub use trial::{is_in_trial, trial};
pub use tuning::{Products, SMALLEST_TUNED};
pub use wgsl::{WGSL, needs_wgsl, open_in_wgsl};

/// A function of `N` matrices. Nothing but the inputs is kept for the backward pass.
pub trait Operation<const N: usize>: Debug + Send + 'static {
    /// The result.
    fn forward(&self, inputs: [&Matrix; N]) -> Matrix;

    /// From the result's `gradient`, that of each input which is `wanted`, and perhaps of others.
    fn backward(
        &self,
        inputs: [&Matrix; N],
        gradient: &Matrix,
        wanted: [bool; N],
    ) -> [Option<Matrix>; N];
}
