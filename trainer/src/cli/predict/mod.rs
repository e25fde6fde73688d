//! A verdict for every pair of a file, written as it comes.

mod gpu;

use anyhow::{Context, Result};
use sequitur::corpus::results::verdict_columns;
use sequitur::{Record, Task};
use store::resources::Resources;
use store::terminal::output::Output;
use store::terminal::progress::{Progress, Uncounted};

use super::arguments::methods::{MethodArguments, Selection};
use crate::cli::arguments::destination::DestinationArguments;
use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::data::writing::sheet::Sheet;
use crate::data::writing::summary::{self, FileSummary};
use crate::data::writing::{Format, Sink, first_error, lines};
use crate::report::warnings::{self, Failures, Foreign};
use crate::scoring::Caveats;
use crate::system::device::DeviceChoice;

/// Pairs judged side by side before their lines are written.
const CHUNK: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur predict pairs.csv -m roberta --out judged.xlsx
  cat pairs.jsonl | sequitur predict - -m bcbi --json")]
pub struct Arguments {
    /// A file of pairs, a known name such as rte3-test, or - for standard input
    file: String,

    #[command(flatten)]
    destination: DestinationArguments,

    /// Where the encoders run
    #[arg(long, value_name = "auto|gpu[:N]|cpu", default_value = "cpu")]
    device: DeviceChoice,

    /// Finds the words that each encoder's verdict rests on, which takes some thirty times as long
    #[arg(long, conflicts_with = "device")]
    explain: bool,

    #[command(flatten)]
    selection: MethodArguments,

    #[command(flatten)]
    reading: ReadArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let destination = arguments.destination.open(std::slice::from_ref(&arguments.file), output)?;
    let mut input = Input::find(&arguments.file, resources)?;
    if destination.is_sheet() {
        input.keep()?;
    }
    let Selection { methods, spec, models } =
        arguments.selection.choose(Task::Entailment, resources)?;
    let options = arguments.reading.options();
    let mut foreign = Foreign::new(&models.languages(&methods));
    // A first pass finds a fault before any long work, and the columns and the count that follow.
    let first_pass =
        input.can_be_read_twice().then(|| FileSummary::of(&input, &options, &spec)).transpose()?;
    let uses_encoder = methods.iter().any(|method| method.profile().uses_encoder());
    let mut gpu =
        gpu::open(if uses_encoder { arguments.device } else { DeviceChoice::Cpu }, &models)?;
    let service = models.service(&methods, resources)?;
    let explained = if arguments.explain { methods.len() } else { 0 };

    let writer = destination.writer();
    let summary = first_pass.as_ref();
    let mut sink: Box<dyn Sink> = match destination.format {
        Format::Table => {
            Box::new(lines::Table::new(writer, &methods, summary.map(|summary| summary.longest_id)))
        }
        Format::Jsonl => {
            Box::new(lines::Json { writer, methods: &methods, has_columns: output != Output::Json })
        }
        format => {
            let summary = summary.expect("the input was kept");
            Box::new(Sheet::open(
                format,
                writer,
                destination.is_file(),
                methods.iter().flat_map(|method| verdict_columns(method.name())).collect(),
                summary,
            )?)
        }
    };

    let mut reader = input.reader(&options)?;
    let is_piped = !input.can_be_read_twice() && reader.format() == "JSON Lines";
    let mut second_pass = FileSummary::default();
    let mut caveats = Caveats::default();
    let mut failures = Failures::default();
    let progress = Progress::counting("Judging", summary.map(|summary| summary.records));
    loop {
        let mut fault = None;
        let mut chunk = Vec::<Record>::new();
        let mut is_over = false;
        // Whoever writes to a pipe may wait for these verdicts before they send more.
        let would_wait = |last: &Record| is_piped && !input.arrivals.go_beyond(last.line);
        while !is_over && chunk.len() < CHUNK && !chunk.last().is_some_and(would_wait) {
            match reader.next() {
                Some(Ok(record)) => chunk.push(record),
                end => {
                    fault = end.and_then(Result::err);
                    is_over = true;
                }
            }
        }
        summary::check_has_pairs(&reader, &input, &spec)?;
        let pairs = Vec::from_iter(chunk.iter().map(Record::pair));
        foreign.add(pairs.iter().flatten());
        let judged = match &mut gpu {
            Some(gpu) => {
                let read = |id, batch: &[_]| gpu(id, service.encoder(id, &progress)?, batch);
                service.judge_by(&pairs, &methods, read)?
            }
            None => service.judge(&pairs, &methods, explained, &Uncounted(&progress))?,
        };
        for (record, outcomes) in chunk.iter().zip(&judged) {
            second_pass.add(record);
            caveats.add(&methods, outcomes);
            first_error(outcomes).inspect(|error| failures.add(&record.id, error));
        }
        progress.aside(|| {
            chunk
                .iter()
                .zip(&judged)
                .try_for_each(|(record, outcomes)| sink.add(record, outcomes))?;
            sink.flush()
        })?;
        progress.advance(chunk.len());
        // The next pairs would only fail in the same way.
        let mut errors = judged.iter().flatten().filter_map(|outcome| outcome.as_ref().err());
        if let Some(error) = errors.find(|e| matches!(e, sequitur::Error::LanguageModel(_))) {
            return Err(error.clone().into());
        }
        fault.map_or(Ok(()), Err).with_context(|| input.failure())?;
        if is_over {
            break;
        }
    }
    drop(progress);
    sink.finish()?;
    destination.commit(failures.count < second_pass.records)?;
    if first_pass.is_none() {
        second_pass.remark(&input, &reader);
    }
    warnings::print(&format!("{}: warning", input.name), foreign.warnings());
    caveats.report(&input.name);
    failures.check(second_pass.records)
}
