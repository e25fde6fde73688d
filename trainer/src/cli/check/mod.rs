//! `check`: each sentence of an answer against its sources, for one answer or for a whole log.

mod gate;
mod log;
mod rows;
mod summary;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, slice};

use anyhow::{Result, bail, ensure};
use clap::ArgGroup;
pub use gate::Faults;
use gate::Gate;
use sequitur::service::{FailedLine, Files, GivenFile, GivenSource, SentenceLine};
use sequitur::uses::check::{Answer, CheckedSentence, Claim, Report, ReportWords, Source, Sources};
use store::documents::{Documents, Reach};
use store::files::Draft;
use store::resources::Resources;
use store::terminal::output::{self, Output, printable};
use store::terminal::progress::Progress;

use super::arguments::destination::{DestinationArguments, WRITTEN};
use super::arguments::models::EncoderArguments;
use super::arguments::reading::ReadArguments;
use crate::data::documents::documents;

#[derive(clap::Args)]
#[command(group = ArgGroup::new(WRITTEN).multiple(true), after_help = "Examples:
  sequitur check summary.md --against article.pdf notes.md
  cat answer.txt | sequitur check - --against manuals --strict
  sequitur check reply.txt --against policy.docx --question 'Are returns free?'
  sequitur check --pairs log.jsonl --report report.html --fail-under 0.9
  sequitur check --pairs new.csv --against manuals --baseline old.csv --summary")]
pub struct Arguments {
    /// The file to check, or - for standard input
    #[arg(required_unless_present = "pairs", requires = "against", conflicts_with_all = ["out", "format"])]
    answer: Option<String>,

    /// The documents that it should rest on, or folders of them: PDF, Word, HTML, plain text, workbooks and more
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<String>,

    /// Check every answer of a log, against the sources in its row or those of --against
    #[arg(long, value_name = "LOG", conflicts_with = "answer")]
    pairs: Option<String>,

    /// What the answer replies to: its text, or with --pairs its column
    #[arg(long, value_name = "QUESTION", allow_hyphen_values = true)]
    question: Option<String>,

    /// Print only the summary
    #[arg(long)]
    summary: bool,

    /// Also sum up the answers of each value in this column
    #[arg(long, value_name = "COLUMN", requires = "pairs", conflicts_with = "answer")]
    by: Option<String>,

    /// Compare the log with an earlier one of the same questions
    #[arg(long, value_name = "LOG", requires = "pairs", conflicts_with = "answer")]
    baseline: Option<String>,

    #[command(flatten)]
    gate: Gate,

    /// Also write one HTML file, with the summary and the quotes
    #[arg(long, value_name = "FILE", group = WRITTEN)]
    report: Option<PathBuf>,

    #[command(flatten)]
    destination: DestinationArguments,

    #[command(flatten)]
    encoder: EncoderArguments,

    #[command(flatten)]
    reading: ReadArguments,
}

/// A run of the command, once its arguments are known to fit together.
struct Run<'a> {
    arguments: &'a Arguments,
    resources: &'a Resources,
    output: Output,
    /// Every file that it reads by name.
    inputs: Vec<String>,
    documents: Documents,
}

/// What a run has found, and the error that lists any rows which it could not check.
type Findings = (Report, Option<anyhow::Error>);

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Arguments { answer, against, pairs, baseline, destination, .. } = &arguments;
    let checked = Vec::from_iter([answer, pairs, baseline].into_iter().flatten().cloned());
    let inputs = [&checked[..], against].concat();
    ensure!(
        inputs.iter().filter(|file| *file == "-").count() <= 1,
        "Only one file can be standard input."
    );
    ensure!(
        arguments.report.is_none() || arguments.report != destination.out,
        "--report and --out name the same file."
    );
    check_spares_folders(&arguments)?;
    let draft = |report| Draft::of_output(report, &inputs, destination.overwrite);
    let draft = arguments.report.as_deref().map(draft).transpose()?;
    let documents = Documents {
        options: arguments.reading.options_for_check(),
        excluded: checked.iter().map(PathBuf::from).collect(),
        ..documents(Reach::Anywhere, Some(resources.cache()))?
    };

    let run = Run { arguments: &arguments, resources, output, inputs, documents };
    let (report, failure) = match (pairs, answer) {
        (Some(log), _) => run.check_log(log)?,
        (None, answer) => run.check_answer(answer.as_deref().unwrap_or_default())?,
    };
    let report = Report { date: run.documents.today(), ..report };
    if let Some(draft) = draft.filter(|_| report.answers.iter().any(|it| it.error.is_none())) {
        draft.file().write_all(report.html(&ReportWords::default()).as_bytes())?;
        draft.commit()?;
    }
    run.printed(run.print_summary(&report))?;
    arguments.gate.pass(&report.answers, failure)
}

/// A file that is written into a folder of sources would replace one, or be taken for one by the next run. A report is known for that.
fn check_spares_folders(Arguments { against, report, destination, .. }: &Arguments) -> Result<()> {
    let is_report = |path: &&PathBuf| {
        !path.exists() || fs::read_to_string(path).is_ok_and(|it| Report::is_one(&it))
    };
    for path in destination.out.iter().chain(report.iter().filter(|it| !is_report(it))) {
        let whole = std::path::absolute(path)?;
        let nearest = whole.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
        let has_it = |name: &&String| {
            fs::canonicalize(name).is_ok_and(|it| it.is_dir() && nearest.starts_with(it))
        };
        if let Some(folder) = against.iter().find(has_it) {
            bail!(
                "{} would be among the sources in {folder}. Write it outside that folder.",
                path.display()
            );
        }
    }
    Ok(())
}

impl Run<'_> {
    fn check_answer(&self, name: &str) -> Result<Findings> {
        let text = self.documents.text(&GivenFile::Path { path: name.to_owned() })?;
        let claims = Claim::all_in(&text)?;
        let question = self.arguments.question.clone();
        let answer = Answer { id: name.to_owned(), question, text, ..Answer::default() };
        let sources = self.sources()?;
        let service = self.arguments.encoder.open(self.resources)?;
        let mut batch = service.batch(None).against(sources, self.documents.cache());
        let progress = Progress::counting("Checking", Some(claims.len()));
        let outcome = Ok(batch.check(slice::from_ref(&answer), &progress)?.remove(0)?);
        drop(progress);
        self.print_sentences(&answer, batch.sources(), &outcome)?;
        Ok((batch.report(vec![answer.checked(outcome)]), None))
    }

    /// Those of `--against`. The user is told of any that cannot be read.
    fn sources(&self) -> Result<Sources> {
        let given = |path: &String| GivenSource::File(GivenFile::Path { path: path.clone() });
        let given = Vec::from_iter(self.arguments.against.iter().map(given));
        let progress = Progress::counting("Reading documents:", None);
        let sources = GivenSource::read_all(&given, &self.documents, &progress)?;
        drop(progress);
        sources.unread.iter().for_each(|it| eprintln!("warning: {}", printable(&it.error)));
        Ok(sources)
    }

    /// Unless only the summary is wanted. `against` has the sources, if they are not the answer's own.
    fn print_sentences(
        &self,
        answer: &Answer,
        against: Option<&Sources>,
        outcome: &sequitur::Result<Vec<CheckedSentence>>,
    ) -> Result<()> {
        self.printed(match (self.output, outcome) {
            _ if self.arguments.summary => Ok(()),
            (Output::Json, Ok(sentences)) => {
                let unread = against.map_or(&[][..], |it| &it.unread);
                SentenceLine::all(&answer.id, sentences, unread)
                    .iter()
                    .try_for_each(output::json_line)
            }
            (Output::Json, Err(error)) => output::json_line(&FailedLine::new(&answer.id, error)),
            (Output::Text, Ok(sentences)) => {
                let files: &[Source] = against.map_or(&[], |it| &it.texts);
                writeln!(io::stdout(), "{}", text::describe(&answer.id, sentences, files))
            }
            (Output::Text, Err(_)) => Ok(()),
        })
    }

    /// It keeps out of a stream of lines or rows that another program reads.
    fn print_summary(&self, report: &Report) -> io::Result<()> {
        let Arguments { summary, pairs, by, destination, .. } = self.arguments;
        let text = || summary::describe(report, by.as_deref().unwrap_or_default());
        match self.output {
            _ if pairs.is_none() && !summary => Ok(()),
            Output::Json if *summary => {
                summary::lines(report).iter().try_for_each(output::json_line)
            }
            Output::Text if !destination.takes_standard_output() => output::text_line(&text()),
            _ => writeln!(io::stderr(), "{}", printable(&text())),
        }
    }

    /// Should the reader of the output leave, the run still ends if a file or a status is due.
    fn printed(&self, printed: io::Result<()>) -> Result<()> {
        let Arguments { report, gate, destination, .. } = self.arguments;
        let must_finish = report.is_some() || destination.out.is_some() || gate.is_set();
        match printed {
            Err(error) if must_finish && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => Ok(printed?),
        }
    }
}
