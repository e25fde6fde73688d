//! `label`: one of the user's own labels for each text of a file, by the labels' names and from any examples.

mod agreement;
mod examples;
mod options;
mod rows;

use std::io::Write;

use agreement::Agreement;
use anyhow::{Context, Result, ensure};
use examples::Examples;
pub use options::Arguments;
use rows::Rows;
use sequitur::service::LabelJob;
use sequitur::uses::label::Labeller;
use sequitur::{ReadOptions, Record, Task};
use store::files::Draft;
use store::host::Computer;
use store::models::TaskSpec;
use store::resources::Resources;
use store::terminal::output::Output;
use store::terminal::progress::{Progress, Uncounted};

use super::arguments::destination::Destination;
use crate::data::input::Input;
use crate::data::writing::Format;
use crate::data::writing::summary::FileSummary;
use crate::report::warnings::{self, Failures};

/// Texts labelled side by side before their lines are written.
const CHUNK: usize = 16;

type Job<'a> = LabelJob<'a, Computer>;

pub fn run(mut arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let options = arguments.reading.options();
    let files = arguments.files()?;
    let saved = arguments.take_saved()?;
    ensure!(
        arguments.save.is_none() || arguments.encoder.model.is_none(),
        "--save keeps no model of your own. Leave --save or --model out."
    );
    ensure!(
        arguments.file.is_some() || arguments.destination.out.is_none(),
        "Name the file whose labels are to go to --out."
    );
    let is_multiple = arguments.multiple || saved.as_ref().is_some_and(Labeller::is_multiple);
    let examples =
        arguments.examples.as_deref().map(|it| Examples::read(it, &options, is_multiple));
    let examples = examples.transpose()?;
    let service = arguments.encoder.open(resources)?;
    let labeller = arguments.labeller(saved, examples.as_ref(), &service, &options)?;
    let destination = arguments.destination.open(&files, output)?;
    let texts = arguments
        .file
        .as_deref()
        .map(|file| Texts::open(file, options, examples.is_some()))
        .transpose()?;
    let kept = arguments.save.as_ref().map(|folder| folder.join(Labeller::FILE));
    let draft =
        kept.as_ref().map(|it| Draft::of_output(it, &files, arguments.destination.overwrite));
    let draft = draft.transpose()?;

    let mut job = service.labelling(labeller, None)?;
    let mut expected_accuracy = None;
    if let Some(examples) = &examples {
        let has_foreign_texts = texts.as_ref().map_or(Ok(false), |it| it.has_foreign(&job))?;
        let readings = job.languages(&examples.all, has_foreign_texts).len() * examples.all.len();
        let progress = Progress::counting("Learning", Some(readings));
        let estimate = job.learn(&examples.all, has_foreign_texts, &progress)?;
        drop(progress);
        examples.report(job.labeller(), estimate);
        expected_accuracy = estimate.map(|estimate| estimate.accuracy);
    }
    if let Some((draft, path)) = draft.zip(kept) {
        draft.file().write_all(&job.labeller().to_bytes())?;
        draft.commit()?;
        eprintln!("Saved the labeller as {}.", path.display());
    }
    let run = Run { output, expected_accuracy, has_examples: examples.is_some() };
    texts.map_or(Ok(()), |texts| texts.label(&mut job, destination, run))
}

/// The file to label.
struct Texts {
    input: Input,
    options: ReadOptions,
    summary: FileSummary,
}

#[derive(Clone, Copy)]
struct Run {
    output: Output,
    expected_accuracy: Option<f64>,
    has_examples: bool,
}

impl Texts {
    /// Where there are examples, the column that the user named may be only theirs.
    fn open(file: &str, mut options: ReadOptions, has_examples: bool) -> Result<Self> {
        let mut input = Input::at(file)?;
        input.keep()?;
        if has_examples && input.reader(&options.clone().for_texts_in(file)).is_err() {
            options.sentence = None;
        }
        let options = options.for_texts_in(file);
        let spec = TaskSpec { reads_single_texts: true, ..Task::Labels.into() };
        Ok(Self { summary: FileSummary::of(&input, &options, &spec)?, input, options })
    }

    fn has_foreign(&self, job: &Job<'_>) -> Result<bool> {
        Ok(self.input.reader(&self.options)?.flatten().any(|it| job.is_foreign(&it.hypothesis)))
    }

    fn label(&self, job: &mut Job<'_>, destination: Destination, run: Run) -> Result<()> {
        let Self { input, options, summary } = self;
        let labeller = job.labeller().clone();
        let mut rows = Rows::open(&destination, &labeller, summary, run)?;
        // Beside examples, `--label` may name a column that only those have.
        let mut agreement = Agreement::new(&labeller, options, !run.has_examples);
        let mut failures = Failures::default();
        let mut counts = [
            (0, "fit none of the choices"),
            (0, "have a doubtful label"),
            (0, "were not read to their end"),
        ];
        let mut reader = input.reader(options)?;
        let progress = Progress::counting("Labelling", Some(summary.records));
        for _ in 0..summary.records.div_ceil(CHUNK) {
            let records = reader.by_ref().take(CHUNK).collect::<sequitur::Result<Vec<_>>>();
            let records = records.with_context(|| input.failure())?;
            let texts = Vec::from_iter(records.iter().flat_map(Record::single_text));
            let mut labelled = job.label(&texts, &Uncounted(&progress))?.into_iter();
            for record in &records {
                let outcome =
                    record.single_text().and_then(|_| labelled.next().expect("each text has one"));
                match &outcome {
                    Ok(labelling) => {
                        agreement.add(record, labelling).with_context(|| input.failure())?;
                        let has_none = labelling.chosen.is_empty();
                        let is = [
                            has_none,
                            !has_none && labelling.is_doubtful(),
                            labelling.is_truncated,
                        ];
                        counts
                            .iter_mut()
                            .zip(is)
                            .for_each(|((count, _), is)| *count += usize::from(is));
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
        let has_free_output = run.output == Output::Text
            && (destination.is_file() || destination.format == Format::Table);
        destination.commit(failures.count < summary.records)?;
        let remarks = counts.into_iter().filter(|&(count, _)| count > 0);
        warnings::print(
            &input.name,
            remarks.map(|(count, what)| format!("{count} of {} texts {what}.", summary.records)),
        );
        agreement.print(&input.name, has_free_output)?;
        failures.check(summary.records)
    }
}
