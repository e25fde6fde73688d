//! Applying methods to whole files, on every core.

use anyhow::Result;
use rayon::prelude::*;
use sequitur::{Label, Method, Metrics, Pair, Record, Verdict, Workbench};

use crate::output::Score;
use crate::progress::Progress;

/// A record's outcome under each method. If it is no pair, that is every method's error.
pub fn judge(
    workbench: &Workbench,
    methods: &[&Method],
    record: &Record,
) -> Vec<sequitur::Result<Verdict>> {
    match record.pair() {
        Ok(pair) => workbench.judge(&pair, methods),
        Err(error) => vec![Err(error); methods.len()],
    }
}

/// Each method's metrics on the pairs of `file`.
pub fn score(
    workbench: &Workbench,
    methods: &[&Method],
    file: &str,
    pairs: &[(Pair, Label)],
) -> Result<Vec<Score>> {
    let progress = Progress::counting(&format!("Scoring {file}"), pairs.len());
    let verdicts: Vec<Vec<Verdict>> = pairs
        .par_iter()
        .map(|(pair, _)| workbench.judge(pair, methods).into_iter().collect())
        .inspect(|_| progress.advance(1))
        .collect::<sequitur::Result<_>>()?;
    drop(progress);

    let truncated = verdicts.iter().filter(|verdicts| verdicts.iter().any(Verdict::is_truncated));
    report_truncation(file, truncated.count(), pairs.len());
    let score = |(index, method): (usize, &&Method)| {
        let judged =
            pairs.iter().zip(&verdicts).map(|((_, gold), verdicts)| (gold, &verdicts[index]));
        Score {
            file: file.to_owned(),
            method: method.name().to_owned(),
            metrics: Metrics::new(judged),
        }
    };
    Ok(methods.iter().enumerate().map(score).collect())
}

pub fn report_truncation(file: &str, truncated: usize, total: usize) {
    if truncated > 0 {
        eprintln!("{file}: {truncated} of {total} pairs were truncated to what the model reads.");
    }
}
