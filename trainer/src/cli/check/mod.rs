//! `check`: each sentence of an answer against its sources.

mod text;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sequitur::service::{CheckRequest, FailedLine, SentenceLine};
use sequitur::uses::check::{CheckedSentence, Claim, ReportWords, Source, report};
use sequitur::{ReadOptions, Record};
use store::files::Draft;
use store::models::TaskSpec;
use store::resources::Resources;
use store::terminal::output::{self, Output};
use store::terminal::progress::{Progress, Uncounted};

use super::arguments::models::EncoderArguments;
use crate::cli::arguments::reading::ReadArguments;
use crate::data::input::Input;
use crate::data::writing::summary::FileSummary;
use crate::report::warnings::Failures;

/// Rows checked side by side before they are printed.
const CHUNK: usize = 8;
/// What a quote calls the source of a row.
const ROW_SOURCE: &str = "premise";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur check summary.md --against article.txt notes.md
  cat answer.txt | sequitur check - --against manual.md --strict
  sequitur check reply.txt --against policy.md --question 'Are returns free?'
  sequitur check --pairs answers.jsonl --report report.html")]
pub struct Arguments {
    /// The text file to check, or - for standard input
    #[arg(required_unless_present = "pairs", requires = "against")]
    answer: Option<String>,

    /// The text files that it should rest on: plain, Markdown, HTML, JSON or a delimited table
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    against: Vec<String>,

    /// Check every row of a file of pairs: the premise is the source, and the hypothesis the answer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["answer", "against"])]
    pairs: Option<String>,

    /// What the answer replies to: its text, or with --pairs its column
    #[arg(long, value_name = "QUESTION", allow_hyphen_values = true)]
    question: Option<String>,

    /// End with status 3 if a sentence is contradicted or unsupported, or if an answer has none that could be judged
    #[arg(long)]
    strict: bool,

    /// Also write one HTML file, with the quotes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "report")]
    overwrite: bool,

    #[command(flatten)]
    encoder: EncoderArguments,

    #[command(flatten)]
    reading: ReadArguments,
}

/// Why a strict check fails. That is no failure of the program, and has a status of its own.
#[derive(Debug, Default, PartialEq)]
pub struct Faults {
    sentences: usize,
    /// Those in which no sentence was judged.
    unjudged_answers: usize,
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = [
            (self.sentences, "The sources do not support", "sentence"),
            (self.unjudged_answers, "Nothing was judged in", "answer"),
        ];
        let reasons = reasons.into_iter().filter(|&(count, ..)| count > 0);
        let said =
            reasons.map(|(count, what, unit)| format!("{what} {}.", output::counted(count, unit)));
        f.write_str(&Vec::from_iter(said).join(" "))
    }
}

impl std::error::Error for Faults {}

/// Prints the answers as they are checked, and keeps what is needed at the end.
struct Findings {
    output: Output,
    /// `None` where there is no report.
    answers: Option<Vec<(String, Vec<CheckedSentence>)>>,
    faults: Faults,
    /// Whether a report or a status is still due, should the reader of the output leave.
    must_finish: bool,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let files = arguments.answer.iter().chain(&arguments.against).chain(&arguments.pairs);
    let files = Vec::from_iter(files.cloned());
    ensure!(
        files.iter().filter(|file| *file == "-").count() <= 1,
        "Only one file can be standard input."
    );
    let draft = |report| Draft::of_output(report, &files, arguments.overwrite);
    let draft = arguments.report.as_deref().map(draft).transpose()?;
    let answers = draft.as_ref().map(|_| Vec::new());
    let must_finish = draft.is_some() || arguments.strict;
    let mut findings = Findings { output, answers, faults: Faults::default(), must_finish };

    let Arguments { encoder, question, .. } = &arguments;
    let mut options = arguments.reading.options_for_check();
    let failure = match &arguments.pairs {
        Some(file) => {
            options.question.clone_from(question);
            check_rows(file, encoder, &options, &mut findings, resources)?
        }
        None => {
            check_files(&files, question.as_deref(), encoder, &options, &mut findings, resources)?;
            None
        }
    };
    if let Some((draft, answers)) = draft.zip(findings.answers).filter(|(_, all)| !all.is_empty()) {
        draft.file().write_all(report(&answers, &ReportWords::default()).as_bytes())?;
        draft.commit()?;
    }
    failure.map_or(Ok(()), Err)?;
    ensure!(!arguments.strict || findings.faults == Faults::default(), findings.faults);
    Ok(())
}

/// The first of the `files` is the answer.
fn check_files(
    files: &[String],
    question: Option<&str>,
    encoder: &EncoderArguments,
    options: &ReadOptions,
    findings: &mut Findings,
    resources: &Resources,
) -> Result<()> {
    let read =
        |name: &String| Input::at(name)?.text(options, options.limits.chars.min(Source::MAX_CHARS));
    let answer = read(&files[0])?;
    let claims = Claim::all_in(&answer)?;
    let mut sources = Vec::new();
    for name in &files[1..] {
        sources.push(Source::new(name, read(name)?));
        Source::check_size(&sources)?;
    }
    let service = encoder.open(resources)?;
    let progress = Progress::counting("Checking", Some(claims.len()));
    let request = CheckRequest::new(answer, sources.clone()).replying_to(question);
    let sentences = service.check(&[request], true, &progress)?.remove(0)?;
    drop(progress);
    findings.add(&files[0], &sources, Ok(sentences))
}

/// It gives the error that lists the rows which could not be checked, if there are any.
fn check_rows(
    file: &str,
    encoder: &EncoderArguments,
    options: &ReadOptions,
    findings: &mut Findings,
    resources: &Resources,
) -> Result<Option<anyhow::Error>> {
    let mut input = Input::find(file, resources)?;
    input.keep()?;
    let rows = FileSummary::of(&input, options, &TaskSpec::default())?.records;
    let service = encoder.open(resources)?;
    let mut reader = input.reader(options)?;
    let mut failures = Failures::default();
    let progress = Progress::counting("Checking", Some(rows));
    for _ in 0..rows.div_ceil(CHUNK) {
        let records = reader.by_ref().take(CHUNK).collect::<sequitur::Result<Vec<_>>>();
        let records = records.with_context(|| input.failure())?;
        let requests =
            Vec::from_iter(records.iter().filter(|it| it.pair().is_ok()).map(request_of));
        let mut checked = service.check(&requests, true, &Uncounted(&progress))?.into_iter();
        for record in &records {
            let sentences = record.pair().and_then(|_| checked.next().expect("each pair has one"));
            sentences.as_ref().inspect_err(|error| failures.add(&record.id, error)).ok();
            let sources = [Source::new(ROW_SOURCE, &record.premise)];
            progress.aside(|| findings.add(&record.id, &sources, sentences))?;
        }
        progress.advance(records.len());
    }
    Ok(failures.check(rows).err())
}

/// The premise is the source, and the hypothesis the answer.
pub fn request_of(record: &Record) -> CheckRequest {
    let source = Source::new(ROW_SOURCE, &record.premise);
    CheckRequest::new(&record.hypothesis, [source]).replying_to(record.question.as_deref())
}

impl Findings {
    fn add(
        &mut self,
        id: &str,
        sources: &[Source],
        checked: sequitur::Result<Vec<CheckedSentence>>,
    ) -> Result<()> {
        let printed = match (self.output, &checked) {
            (Output::Json, Ok(sentences)) => sentences.iter().cloned().try_for_each(|sentence| {
                output::json_line(&SentenceLine { id: id.to_owned(), sentence })
            }),
            (Output::Json, Err(error)) => output::json_line(&FailedLine::new(id, error)),
            (Output::Text, Ok(sentences)) => {
                writeln!(io::stdout(), "{}", text::describe(id, sentences, sources))
            }
            (Output::Text, Err(_)) => Ok(()),
        };
        if let Ok(sentences) = checked {
            self.faults.sentences += sentences.iter().filter(|it| it.is_faulty()).count();
            self.faults.unjudged_answers +=
                usize::from(sentences.iter().all(|it| it.label.is_none()));
            if let Some(answers) = &mut self.answers {
                answers.push((id.to_owned(), sentences));
            }
        }
        match printed {
            Err(error) if self.must_finish && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => Ok(printed?),
        }
    }
}
