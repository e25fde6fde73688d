//! Matrices, their quantised forms, and the kernels that multiply them.

#![allow(missing_docs, reason = "only what the crate `sequitur` exports is an API")]

pub mod int8;
pub mod lanes;
mod linear;
pub mod named;
mod norm;
pub mod product;
pub mod table;

pub use linear::Linear;
pub use named::Tensors;
pub use norm::Norm;

/// A row-major matrix.
#[derive(Debug, Clone, Default)]
pub struct Matrix {
    /// The length of a row.
    pub columns: usize,
    /// One row after another.
    pub values: Vec<f32>,
}

impl Matrix {
    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }
}
