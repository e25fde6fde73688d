//! Results beside the records that they are on, in each format of `predict` and `label`.

pub mod lines;
pub mod sheet;
pub mod summary;
mod xlsx;

use anyhow::Result;
use sequitur::{Record, Verdict};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Table,
    #[value(alias = "ndjson")]
    Jsonl,
    Csv,
    Tsv,
    Xlsx,
}

/// A record's outcome under each method.
pub type Outcomes = [sequitur::Result<Verdict>];

/// Where judged records go.
pub trait Sink {
    fn add(&mut self, record: &Record, outcomes: &Outcomes) -> Result<()>;
    /// Passes on what has been added, for a reader that is waiting.
    fn flush(&mut self) -> Result<()>;
    fn finish(mut self: Box<Self>) -> Result<()> {
        self.flush()
    }
}

pub fn first_error(outcomes: &Outcomes) -> Option<&sequitur::Error> {
    outcomes.iter().find_map(|outcome| outcome.as_ref().err())
}
