//! The dissertation's recipe takes too long to run for a table, so one run of it is on record.

use super::{CORPORA, figure};
use crate::data::input::TEST_SETS;
use crate::report::scores::Measures;
use crate::reproduce::table::{Measure, Row};
use crate::store::run::{RUN, Run};

pub const NOTE: &str = "The rows \"recipe on roberta-base\" are recorded, not measured now. They are one run, with seed 0, of: \
    sequitur train --recipe souza --model FacebookAI/roberta-base. The dissertation's encoder is roberta-large.";

/// A row for each test set. It trained on the dev sets, so the two protocols agree.
pub fn rows(measures: &[Measure]) -> Vec<Row> {
    let run: Run =
        RUN.read(include_bytes!("recorded-run.json")).expect("the recorded run is valid");
    let row = |(corpus, set): (&str, &str)| {
        let score = run.scores.iter().find(|score| score.file == set)?;
        let Measures::Labels(metrics) = &score.measures else { return None };
        let ours = || measures.iter().map(|&measure| figure(metrics, measure)).collect();
        let figures = vec![measures.iter().map(|_| None).collect(), ours(), ours()];
        Some(Row {
            corpus: corpus.to_owned(),
            name: "recipe on roberta-base".to_owned(),
            figures,
            not_run: None,
        })
    };
    CORPORA.into_iter().zip(TEST_SETS).filter_map(row).collect()
}
