//! The tasks that are built from verdicts, and have boxes of their own.

pub mod check;
mod controls;
pub mod label;
