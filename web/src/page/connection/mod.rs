//! The page's end of its workers.

pub mod consent;
pub mod driver;
pub mod engine;
pub mod handle;
pub mod loading;
pub mod pool;
pub mod workers;
