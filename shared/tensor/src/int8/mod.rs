//! Products in eight bits, whose sums are exact and so the same on every processor.

pub mod block;
pub mod codes;
pub mod kernels;
mod linear;
mod rounding;

pub use block::{BLOCK, Precision, rotate, scale_for_weights};
pub use kernels::{Kernel, PANEL};
pub use linear::{BAND, Linear, pack};
pub use rounding::{rotated_tiles, round_rows};
