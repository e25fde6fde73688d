//! The computer: its files, network, signals and devices.

pub mod device;
pub mod files;
#[cfg(feature = "burn")]
pub mod gpu;
pub mod http;
pub mod interrupt;
pub mod memory;
pub mod panics;
pub mod server;
