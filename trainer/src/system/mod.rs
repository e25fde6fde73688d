//! The computer: its devices, memory, signals and ports.

pub mod device;
#[cfg(feature = "burn")]
pub mod gpu;
pub mod memory;
pub mod panics;
pub mod server;
