//! The dissertation's recipe takes too long to run for a table, so two runs of it are on record.

use store::corpora::TEST_SETS;
use store::run::{RUN, Run};
use store::scores::Measures;

use super::{CORPORA, figure};
use crate::cli::reproduce::table::{Measure, Row};

pub const NOTE: &str = "The rows \"recipe on …\" are recorded, not measured now. Each is one run, with seed 0, of sequitur train --recipe souza with: \
    for roberta-large, --tuning adapters --rate 2e-4 --epochs 4 --warm-up 0.1 --schedule linear --dropout 0; \
    for roberta-base, --model FacebookAI/roberta-base.";

const RUNS: [(&str, &[u8]); 2] = [
    ("recipe on roberta-large, with adapters", include_bytes!("recorded-large.json")),
    ("recipe on roberta-base", include_bytes!("recorded-base.json")),
];

/// A row for each run and test set. They trained on the dev sets, so the two protocols agree.
pub fn rows(measures: &[Measure]) -> Vec<Row> {
    RUNS.into_iter().flat_map(|(name, file)| rows_of(name, file, measures)).collect()
}

fn rows_of(name: &str, file: &[u8], measures: &[Measure]) -> Vec<Row> {
    let run: Run = RUN.read(file).expect("the recorded run is valid");
    let row = |(corpus, set): (&str, &str)| {
        let score = run.scores.iter().find(|score| score.file == set)?;
        let Measures::Labels(metrics) = &score.measures else { return None };
        let ours = || measures.iter().map(|&measure| figure(metrics, measure)).collect();
        let figures = vec![measures.iter().map(|_| None).collect(), ours(), ours()];
        Some(Row { corpus: corpus.to_owned(), name: name.to_owned(), figures, not_run: None })
    };
    CORPORA.into_iter().zip(TEST_SETS).filter_map(row).collect()
}
