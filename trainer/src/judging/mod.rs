//! Applying methods to whole files: `predict` and `eval`.

pub mod evaluation;
mod gpu;
pub mod llm;
pub mod prediction;
pub mod selection;
pub mod verdicts;
