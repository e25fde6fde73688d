//! A verdict for every pair of a file, written as it comes.

use anyhow::{Context, Result};
use rayon::prelude::*;
use sequitur::corpus::results::verdict_columns;
use sequitur::methods::Answers;
use sequitur::{Method, Record, Resource, Task, Workbench};

use super::explaining::explain;
use super::gpu::{self, answers};
use super::selection::{MethodArguments, Selection};
use super::verdicts::Tally;
use crate::data::input::Input;
use crate::data::options::ReadArguments;
use crate::data::writing::destination::DestinationArguments;
use crate::data::writing::sheet::Sheet;
use crate::data::writing::survey::{self, Survey};
use crate::data::writing::{Format, Outcomes, Sink, first_error, lines};
use crate::report::output::Output;
use crate::report::progress::Progress;
use crate::report::warnings::{self, Failures, Foreign};
use crate::store::models::with_encoders;
use crate::store::resources::Resources;
use crate::system::device::DeviceChoice;

/// Pairs judged side by side before their lines are written.
const CHUNK: usize = 64;
/// Pairs that one thread analyses together. Where a model is asked, each pair is work enough for one.
const GROUP: usize = 4;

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
    let Selection { methods, subject, mut models } =
        arguments.selection.choose(Task::Entailment, resources)?;
    let options = arguments.reading.options();
    let mut foreign = Foreign::new(&models.languages(&methods));
    // A first pass finds a fault before any long work, and the columns and the count that follow.
    let first_pass =
        input.can_be_read_twice().then(|| Survey::of(&input, &options, &subject)).transpose()?;
    let needs = |resource| methods.iter().any(|method| method.needs(resource));
    let needs_model = needs(Resource::Model) || needs(Resource::Encoder);
    let device = if needs_model { arguments.device } else { DeviceChoice::Cpu };
    let mut gpu = gpu::open(device, &mut models, resources)?;
    let mut workbench = match gpu {
        Some(_) => models.workbench_without_model(&methods, resources)?,
        None => models.workbench(&methods, resources)?,
    };

    let writer = destination.writer();
    let survey = first_pass.as_ref();
    let mut sink: Box<dyn Sink> = match destination.format {
        Format::Table => {
            Box::new(lines::Table::new(writer, &methods, survey.map(|survey| survey.longest_id)))
        }
        Format::Jsonl => {
            Box::new(lines::Json { writer, methods: &methods, has_columns: output != Output::Json })
        }
        format => {
            let survey = survey.expect("the input was kept");
            Box::new(Sheet::open(
                format,
                writer,
                destination.is_file(),
                methods.iter().flat_map(|method| verdict_columns(method.name())).collect(),
                survey,
            )?)
        }
    };

    let mut reader = input.reader(&options)?;
    let is_piped = !input.can_be_read_twice() && reader.format() == "JSON Lines";
    let mut second_pass = Survey::default();
    let mut tally = Tally::default();
    let mut failures = Failures::default();
    let progress = Progress::counting("Judging", survey.map(|survey| survey.records));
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
        survey::check_has_pairs(&reader, &input, &subject)?;
        let pairs = Vec::from_iter(chunk.iter().flat_map(Record::pair));
        foreign.add(&pairs);
        let answers = match &mut gpu {
            Some(gpu) => answers(gpu, &workbench, &methods, &pairs)?,
            None => {
                workbench =
                    progress.aside(|| with_encoders(workbench, &methods, &pairs, resources))?;
                Vec::new()
            }
        };
        let judged = judge(&workbench, &methods, &chunk, answers, arguments.explain);
        for (record, outcomes) in chunk.iter().zip(&judged) {
            second_pass.add(record);
            tally.add(&methods, outcomes);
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
    tally.report(&input.name);
    failures.check(second_pass.records)
}

/// `answers` may have those for each record that is a pair. If one is not, that is every method's error.
fn judge(
    workbench: &Workbench,
    methods: &[&Method],
    records: &[Record],
    answers: Vec<Answers>,
    explains: bool,
) -> Vec<Box<Outcomes>> {
    let pairs = Vec::from_iter(records.iter().map(Record::pair));
    let answers = answers.into_iter().chain(std::iter::repeat_with(Answers::new));
    let answered = Vec::from_iter(pairs.iter().flatten().zip(answers));
    let is_slow = |method: &&Method| {
        [Resource::Model, Resource::Encoder, Resource::LanguageModel]
            .into_iter()
            .any(|it| method.needs(it))
    };
    let groups =
        answered.into_par_iter().chunks(if methods.iter().any(is_slow) { 1 } else { GROUP });
    let mut judged: Vec<_> =
        groups.flat_map_iter(|group| workbench.judge_together(group, methods)).collect();
    if explains {
        let all = Vec::from_iter(pairs.iter().flatten().zip(&mut judged));
        all.into_par_iter().for_each(|(pair, outcomes)| explain(workbench, pair, outcomes));
    }
    let mut judged = judged.into_iter();
    let outcomes = |pair: sequitur::Result<_>| match pair {
        Ok(_) => judged.next().expect("each pair was judged").into(),
        Err(error) => vec![Err(error); methods.len()].into(),
    };
    pairs.into_iter().map(outcomes).collect()
}
