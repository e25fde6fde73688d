//! `predict`: a verdict for every pair of a file.

use anyhow::{Result, bail};
use rayon::prelude::*;
use sequitur::Verdict;

use crate::cli::MethodArguments;
use crate::corpus::Corpus;
use crate::judging;
use crate::models::Models;
use crate::output::{self, Output, VerdictLine};
use crate::progress::Progress;
use crate::resources::Resources;

/// Pairs judged side by side before their lines are written.
const CHUNK: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// An RTE XML file, a known name such as rte3-test, or - for standard input
    file: String,

    #[command(flatten)]
    judges: MethodArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Corpus { name, records, .. } = Corpus::open(&arguments.file, resources)?;
    let methods = arguments.judges.methods();
    let workbench = Models::open(&arguments.judges.models.names)?.workbench(&methods, resources)?;

    let progress = Progress::counting("Judging", records.len());
    let (mut rows, mut failures, mut truncated) = (Vec::new(), Vec::new(), 0);
    for chunk in records.chunks(CHUNK) {
        let judged: Vec<_> =
            chunk.par_iter().map(|record| judging::judge(&workbench, &methods, record)).collect();
        for (record, outcomes) in chunk.iter().zip(judged) {
            truncated += usize::from(outcomes.iter().flatten().any(Verdict::is_truncated));
            if let Some(Err(error)) = outcomes.iter().find(|outcome| outcome.is_err()) {
                failures.push(format!("Pair {}: {error}", record.id));
            }
            if output == Output::Json {
                let line =
                    |(method, outcome): (&&_, _)| VerdictLine::new(&record.id, method, outcome);
                let mut lines = methods.iter().zip(&outcomes).map(line);
                progress.aside(|| lines.try_for_each(|line| output::json_line(&line)))?;
            } else {
                rows.push(
                    [record.id.clone()].into_iter().chain(outcomes.iter().map(cell)).collect(),
                );
            }
        }
        progress.advance(chunk.len());
    }
    drop(progress);

    if output == Output::Text {
        let header: Vec<_> = ["id"].into_iter().chain(methods.iter().map(|m| m.name())).collect();
        output::table(&header, rows)?;
    }
    judging::report_truncation(&name, truncated, records.len());
    if !failures.is_empty() {
        bail!(
            "{} of {} pairs could not be judged.\n{}",
            failures.len(),
            records.len(),
            failures.join("\n")
        );
    }
    Ok(())
}

fn cell(outcome: &sequitur::Result<Verdict>) -> String {
    match outcome {
        Ok(verdict) if verdict.is_truncated() => {
            format!("{} (truncated)", output::summary(verdict))
        }
        Ok(verdict) => output::summary(verdict),
        Err(_) => "error".to_owned(),
    }
}
