//! The tasks that are built from verdicts, and have boxes of their own.

pub mod check;
pub mod job;
pub mod label;
mod routing;
