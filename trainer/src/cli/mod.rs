//! The command line. Each command has a file or a folder here, with its arguments and what it prints.

mod analyze;
mod arguments;
mod ask;
mod check;
#[cfg(feature = "burn")]
mod check_device;
mod classify;
mod doctor;
mod eval;
mod export;
mod fetch;
mod inspect;
mod label;
mod mcp;
mod pack;
mod pack_idf;
mod predict;
mod reproduce;
mod serve;
mod site;
mod text;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use store::interrupt;
use store::resources::Resources;
use store::terminal::hints;
use store::terminal::output::{self, Output};
use text::TextArgument;

/// Does this hypothesis follow from that premise?
#[derive(Parser)]
#[command(
    name = "sequitur",
    version,
    after_help = "Examples:
  sequitur classify \"A violinist is busking.\" \"Someone plays music.\"
  sequitur check summary.md --against article.txt
  sequitur label tickets.csv --choices billing,delivery --out sorted.xlsx
  sequitur predict pairs.csv -m roberta --out judged.xlsx
  sequitur eval rte3-test --report report.html
  sequitur serve"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write results as JSON Lines
    #[arg(long, global = true)]
    json: bool,

    /// Download nothing; use the cache alone
    #[arg(long, global = true)]
    offline: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Fit a method on labelled pairs, and write a run that --model opens
    Train(Box<train::options::Arguments>),
    /// Turn a run or a checkpoint into an int8 bundle for the page, or a folder for transformers
    Export(export::Arguments),
    /// Give verdicts and evidence for one pair
    Classify(classify::Arguments),
    /// Give a verdict for every pair of a file
    Predict(predict::Arguments),
    /// Judge each sentence of an answer, or of a log of answers, against its sources
    Check(Box<check::Arguments>),
    /// Give each text of a file one of your own labels, and learn from your corrections
    Label(label::Arguments),
    /// Measure methods against a file's gold labels
    Eval(eval::Arguments),
    /// Show how a file is read: its format, its labels and its first pair
    Inspect(inspect::Arguments),
    /// Print a text's tokens, tags, lemmas, dependencies and entities as CoNLL-U
    #[command(after_help = "Example:\n  sequitur analyze \"The geese flew south.\"")]
    Analyze(TextArgument),
    /// Turn a statement into its yes/no question
    #[command(after_help = "Example:\n  sequitur ask \"The geese flew south.\"")]
    Ask(TextArgument),
    /// Print a paper's tables, with ours beside them
    Reproduce(reproduce::Arguments),
    /// Write the analyser, WordNet and the fitted tables as the library reads them
    Pack(pack::Arguments),
    /// Serve the page on this computer
    Serve(serve::Arguments),
    /// Offer check, classify and label to an agent, over the Model Context Protocol
    Mcp(mcp::Arguments),
    /// Write the page and all that it loads as static files, for any host
    Site(site::Arguments),
    /// Download all that the other commands need, for use with --offline
    Fetch(fetch::Arguments),
    /// Report the device, the cache and what is missing
    Doctor,
    /// Compare a GPU with the CPU, in numbers and in time, with nothing downloaded
    #[cfg(feature = "burn")]
    CheckDevice(check_device::Arguments),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(sequitur completions bash)")]
    Completions { shell: Shell },
    /// Make static/idf.txt from word counts
    #[command(hide = true)]
    PackIdf(pack_idf::Arguments),
    /// Read a document on standard input, for the process that started this one
    #[command(hide = true, name = crate::data::documents::CONVERT)]
    Convert,
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 && hints::started_by_cargo() {
        arguments.push("train".into());
    }
    let cli = Cli::parse_from(arguments);
    match interrupt::listen().and_then(|()| run(cli)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<check::Faults>() => {
            eprintln!("{error}");
            ExitCode::from(3)
        }
        Err(error) => {
            eprintln!("error: {}", output::printable(&format!("{error:#}")));
            if is_full_disk(&error) {
                eprintln!("The disk is full. Make room on it, or name another with --out.");
            }
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let resources = &Resources::from_environment(cli.offline)?;
    let output = if cli.json { Output::Json } else { Output::Text };
    if matches!(
        cli.command,
        Command::Classify(_)
            | Command::Predict(_)
            | Command::Check(_)
            | Command::Label(_)
            | Command::Eval(_)
            | Command::Serve(_)
            | Command::Mcp(_)
            | Command::Convert
    ) {
        crate::system::memory::keep_to_small_pages();
    }
    match cli.command {
        Command::Train(arguments) => train::run(&arguments, resources, output),
        Command::Export(arguments) => export::run(arguments, resources, output),
        Command::Classify(arguments) => classify::run(arguments, resources, output),
        Command::Predict(arguments) => predict::run(arguments, resources, output),
        Command::Check(arguments) => check::run(*arguments, resources, output),
        Command::Label(arguments) => label::run(arguments, resources, output),
        Command::Eval(arguments) => eval::run(arguments, resources, output),
        Command::Analyze(text) => analyze::run(text, resources, output),
        Command::Ask(text) => ask::run(text, resources, output),
        Command::Reproduce(arguments) => reproduce::run(arguments, resources, output),
        Command::Pack(arguments) => pack::run(arguments, resources, output),
        Command::Serve(arguments) => serve::run(arguments, resources, output),
        Command::Mcp(arguments) => mcp::run(arguments, resources),
        Command::Site(arguments) => site::run(&arguments, resources, output),
        Command::Inspect(arguments) => inspect::run(arguments, resources, output),
        Command::Fetch(arguments) => fetch::run(arguments, resources, output),
        Command::Doctor => doctor::run(resources, output),
        #[cfg(feature = "burn")]
        Command::CheckDevice(arguments) => check_device::run(arguments, output),
        Command::Completions { shell } => completions(shell),
        Command::PackIdf(arguments) => pack_idf::run(arguments),
        Command::Convert => Ok(store::documents::convert_standard_input()?),
    }
}

fn completions(shell: Shell) -> Result<()> {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sequitur", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Whether a reader such as `head` has seen all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn is_full_disk(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|e| matches!(e.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_grammar_is_consistent() {
        super::Cli::command().debug_assert();
    }
}
