//! The small fitted files of `static/`, built into the binary.

use anyhow::Result;
use sequitur::{Idf, Parameters};

pub const ROBERTA_RUN: &[u8] = include_bytes!("../../static/roberta/run.json");
pub const ROBERTA_ADAPTER: &[u8] = include_bytes!("../../static/roberta/adapter.safetensors");

pub fn idf() -> Result<Idf> {
    Ok(Idf::from_bytes(include_bytes!("../../static/idf.txt"))?)
}

pub fn parameters() -> Result<Parameters> {
    Ok(Parameters::from_bytes(include_bytes!("../../static/bayes/parameters.json"))?)
}
