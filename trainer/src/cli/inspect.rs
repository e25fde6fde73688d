//! `inspect`: how a file is read, before anything is judged.

use anyhow::{Result, ensure};
use sequitur::{Corpus, LabelCount, Record};
use serde_json::json;
use store::resources::Resources;
use store::terminal::output::Output;

use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::report::warnings::{Failures, Ids};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sequitur inspect survey.xlsx --sheet Answers --premise Text --hypothesis Claim"
)]
pub struct Arguments {
    /// Files, known names such as rte3-test, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,

    #[command(flatten)]
    reading: ReadArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let mut failed = Vec::new();
    for name in &arguments.files {
        let input = Input::find(name, resources)?;
        let corpus = input.corpus(input.bytes()?, &arguments.reading.options())?;
        input.remark(corpus.columns_taken.as_ref(), &corpus.notes);
        Ids::from_iter(corpus.records.iter().map(|record| &record.id)).warn(name);
        let Corpus { format, records, labels, .. } = corpus;

        let mut failures = Failures::default();
        for record in &records {
            if let Err(error) = record.pair() {
                failures.add(&record.id, &error);
            }
        }
        failed.extend(failures.check(records.len()).err().map(|error| format!("{name}: {error}")));
        let broken = failures.count;
        let scored = records.iter().filter(|record| record.score.is_some()).count();
        let Record { id, premise, hypothesis, .. } = &records[0];
        let mut lines = vec![format!(
            "{name}: {format}, {} records; {broken} broken, {scored} with a score",
            records.len()
        )];
        lines.extend(labels.iter().map(describe));
        lines.extend([
            format!("  first premise: {premise:.100}"),
            format!("  first hypothesis: {hypothesis:.100}"),
        ]);
        let line = json!({
            "file": name, "format": format, "records": records.len(), "broken": broken, "scored": scored, "labels": labels,
            "first": { "id": id, "premise": premise, "hypothesis": hypothesis },
        });
        output.print(&line, &lines.join("\n"))?;
    }
    ensure!(failed.is_empty(), failed.join("\n"));
    Ok(())
}

fn describe(LabelCount { value, label, records, .. }: &LabelCount) -> String {
    format!(
        "  {records:>7} {value:?}, read as {}",
        label.as_ref().map_or("no label", |label| label.name())
    )
}
