//! Applying methods to whole files: `predict`, `eval`, `check` and `label`.

pub mod checking;
pub mod encoders;
pub mod evaluation;
pub mod explaining;
mod gpu;
pub mod labelling;
pub mod llm;
pub mod prediction;
pub mod selection;
pub mod verdicts;
