//! `label`: one of the user's own labels for each text of a file, with no training.

mod agreement;
mod rows;

use std::num::NonZeroUsize;

use agreement::Agreement;
use anyhow::{Context, Result, ensure};
use rows::Rows;
use sequitur::uses::label::{Choice, Labeller};
use sequitur::{ReadOptions, Record, Task};
use store::models::TaskSpec;
use store::resources::Resources;
use store::terminal::output::Output;
use store::terminal::progress::{Progress, Uncounted};

use super::arguments::models::EncoderArguments;
use crate::cli::arguments::destination::DestinationArguments;
use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::data::writing::Format;
use crate::data::writing::summary::FileSummary;
use crate::report::warnings::{self, Failures};

/// Texts labelled side by side before their lines are written.
const CHUNK: usize = 16;
/// In characters, of a file of choices.
const LONGEST_LIST: usize = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur label tickets.csv --choices billing,delivery,\"broken item\" --out sorted.xlsx
  sequitur label reviews.txt --choices @topics.txt --multiple")]
pub struct Arguments {
    /// A table with a column of texts, a .txt file with one on each line, or - for standard input
    file: String,

    /// The labels, each with any description after =. @FILE reads one from each line of a file
    #[arg(long, required = true, value_name = "A,B,…", value_delimiter = ',')]
    choices: Vec<String>,

    /// The hypothesis that each choice is put into, at its {} [default: "This text is about {}."]
    #[arg(long, value_name = "TEXT")]
    template: Option<String>,

    /// Judge each choice alone, so that a text may get several
    #[arg(long)]
    multiple: bool,

    /// Of more choices than this, judge only those closest to the text in wording
    #[arg(long, value_name = "CHOICES", default_value_t = NonZeroUsize::new(Labeller::SHORTLIST).expect("it is not 0"))]
    shortlist: NonZeroUsize,

    #[command(flatten)]
    destination: DestinationArguments,

    #[command(flatten)]
    encoder: EncoderArguments,

    #[command(flatten)]
    reading: ReadArguments,
}

impl Arguments {
    fn lists(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().filter_map(|choice| choice.strip_prefix('@'))
    }

    fn labeller(&self, options: &ReadOptions) -> Result<Labeller> {
        let mut choices = Vec::new();
        for choice in self.choices.iter().filter(|choice| !choice.trim().is_empty()) {
            match choice.strip_prefix('@') {
                Some(list) => {
                    choices.extend(Choice::lines(&Input::at(list)?.text(options, LONGEST_LIST)?))
                }
                None => choices.push(Choice::new(choice)),
            }
        }
        let labeller = Labeller::new(choices, self.multiple)?.with_shortlist(self.shortlist);
        Ok(labeller.with_any_template(self.template.as_deref())?)
    }
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let options = arguments.reading.options().for_texts_in(&arguments.file);
    let files = Vec::from_iter(arguments.lists().chain([&*arguments.file]).map(str::to_owned));
    ensure!(
        files.iter().filter(|file| *file == "-").count() <= 1,
        "Only one file can be standard input."
    );
    let labeller = arguments.labeller(&options)?;
    let destination = arguments.destination.open(&files, output)?;
    let mut input = Input::at(&arguments.file)?;
    input.keep()?;
    let summary = FileSummary::of(
        &input,
        &options,
        &TaskSpec { reads_single_texts: true, ..Task::Labels.into() },
    )?;
    let service = arguments.encoder.open(resources)?;

    let mut rows = Rows::open(&destination, &labeller, &summary, output)?;
    let mut agreement = Agreement::new(&labeller, &options);
    let mut failures = Failures::default();
    let mut unlabelled = 0;
    let mut truncated = 0;
    let mut reader = input.reader(&options)?;
    let progress = Progress::counting("Labelling", Some(summary.records));
    for _ in 0..summary.records.div_ceil(CHUNK) {
        let records = reader.by_ref().take(CHUNK).collect::<sequitur::Result<Vec<_>>>();
        let records = records.with_context(|| input.failure())?;
        let texts = Vec::from_iter(records.iter().flat_map(Record::single_text));
        let mut labelled =
            service.label(&texts, &labeller, None, &Uncounted(&progress))?.into_iter();
        for record in &records {
            let outcome =
                record.single_text().and_then(|_| labelled.next().expect("each text has one"));
            match &outcome {
                Ok(labelling) => {
                    agreement.add(record, labelling).with_context(|| input.failure())?;
                    unlabelled += usize::from(labelling.chosen.is_empty());
                    truncated += usize::from(labelling.is_truncated);
                }
                Err(error @ sequitur::Error::Unusable(_)) => return Err(error.clone().into()),
                Err(error) => failures.add(&record.id, error),
            }
            progress.aside(|| rows.add(record, &outcome))?;
        }
        progress.advance(records.len());
    }
    drop(progress);
    rows.finish()?;
    // The figures keep out of a stream of rows that another program reads.
    let has_free_output =
        output == Output::Text && (destination.is_file() || destination.format == Format::Table);
    destination.commit(failures.count < summary.records)?;
    let counts = [
        (unlabelled, "fit none of the choices"),
        (truncated, "were too long to be read to their end"),
    ];
    let remarks = counts.into_iter().filter(|&(count, _)| count > 0);
    warnings::print(
        &input.name,
        remarks.map(|(count, what)| format!("{count} of {} texts {what}.", summary.records)),
    );
    agreement.print(&input.name, has_free_output)?;
    failures.check(summary.records)
}
