//! The encoder on WebGPU, with its weights kept in int8 and its activations in f32.

pub mod device;
pub mod program;
