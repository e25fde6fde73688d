//! The command line's grammar. Each command declares its own arguments.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};

use crate::commands::{
    classify, eval, export, fetch, inspect, pack, pack_idf, predict, reproduce, serve, site, train,
};
use crate::reading::TextLimit;

/// Does this hypothesis follow from that premise?
#[derive(Parser)]
#[command(
    name = "sequitur",
    version,
    after_help = "Examples:
  sequitur classify \"A violinist is busking.\" \"Someone plays music.\"
  sequitur predict pairs.csv -m roberta --out judged.xlsx
  sequitur eval rte3-test --report report.html
  sequitur serve"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Write results as JSON Lines
    #[arg(long, global = true)]
    pub json: bool,

    /// Download nothing; use the cache alone
    #[arg(long, global = true)]
    pub offline: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Fit a method on labelled pairs, and write a run that --model opens
    Train(Box<train::Arguments>),
    /// Turn a run or a checkpoint into an int8 bundle for the page, or a folder for transformers
    Export(export::Arguments),
    /// Give verdicts and evidence for one pair
    Classify(classify::Arguments),
    /// Give a verdict for every pair of a file
    Predict(predict::Arguments),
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
    /// Write the page and all that it loads as static files, for any host
    Site(site::Arguments),
    /// Download all that the other commands need, for use with --offline
    Fetch(fetch::Arguments),
    /// Report the device, the cache and what is missing
    Doctor,
    /// Compare a GPU with the CPU, in numbers and in time, with nothing downloaded
    #[cfg(feature = "burn")]
    CheckDevice(crate::commands::check_device::Arguments),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(sequitur completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Make static/idf.txt from word counts
    #[command(hide = true)]
    PackIdf(pack_idf::Arguments),
}

#[derive(Args)]
pub struct ModelArguments {
    /// A bundle, a run, a Hugging Face folder, a hub name or shipped:roberta, in place of what ships for its method
    #[arg(long = "model", value_name = "MODEL")]
    pub names: Vec<String>,
}

#[derive(Args)]
pub struct TextArgument {
    /// English text, or - for standard input
    text: String,

    #[command(flatten)]
    limit: TextLimit,
}

impl TextArgument {
    pub fn read(self) -> Result<String> {
        let (limit, mut bytes) = (self.limit.max_chars, Vec::new());
        let too_long = || {
            format!(
                "The text is over the limit of {limit} characters. Shorten it, or raise --max-chars."
            )
        };
        let text = if self.text == "-" {
            let most_bytes = limit.saturating_mul(char::MAX.len_utf8());
            io::stdin().take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
            ensure!(bytes.len() <= most_bytes, too_long());
            String::from_utf8(bytes).context("Standard input is not UTF-8")?
        } else {
            self.text
        };
        ensure!(text.chars().count() <= limit, too_long());
        ensure!(!text.trim().is_empty(), "The text is empty. Give it a sentence.");
        Ok(text)
    }
}

/// Whether this is `cargo run -p trainer` in a clone, not an installed binary.
pub fn started_by_cargo() -> bool {
    std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"))
}

/// What the user types to run this program.
pub fn program() -> &'static str {
    if started_by_cargo() { "cargo run -p trainer --" } else { "sequitur" }
}

/// What the user types to go on with a run.
pub fn resume_command(run: &Path) -> String {
    format!("{} train --resume {}", program(), shell_words::quote(&run.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_grammar_is_consistent() {
        super::Cli::command().debug_assert();
    }
}
