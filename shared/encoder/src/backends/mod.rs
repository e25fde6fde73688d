//! One forward pass, over three sets of kernels: f32, int8 and WebGPU.

mod float;
pub mod forward;
mod int8;
mod layers;
#[cfg(feature = "webgpu")]
pub mod webgpu;
pub mod weights;
