//! The command line's grammar. Each command declares its own arguments.

use std::io;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use sequitur::Method;

use crate::commands::{classify, eval, export, pack, pack_idf, predict, reproduce, serve, train};

/// Does this hypothesis follow from that premise?
#[derive(Parser)]
#[command(name = "sequitur", version)]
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
    Train(train::Arguments),
    /// Turn a run or a checkpoint into an int8 bundle for the page
    Export(export::Arguments),
    /// Give verdicts and evidence for one pair
    Classify(classify::Arguments),
    /// Give a verdict for every pair of a file
    Predict(predict::Arguments),
    /// Measure methods against a file's gold labels
    Eval(eval::Arguments),
    /// Print a text's tokens, tags, lemmas, dependencies and entities as CoNLL-U
    Analyze(TextArgument),
    /// Turn a statement into its yes/no question
    Ask(TextArgument),
    /// Print a paper's tables, with ours beside them
    Reproduce(reproduce::Arguments),
    /// Write the analyser, WordNet and the fitted tables as the library reads them
    Pack(pack::Arguments),
    /// Serve the page on this computer
    Serve(serve::Arguments),
    /// Make static/idf.txt from word counts
    #[command(hide = true)]
    PackIdf(pack_idf::Arguments),
}

/// Which methods judge, and with what parameters.
#[derive(Args)]
pub struct MethodArguments {
    /// A method to apply; repeat it for several [default: all]
    #[arg(short, long = "method", value_name = "METHOD", value_parser = method_parser())]
    methods: Vec<&'static Method>,

    #[command(flatten)]
    pub models: ModelArguments,
}

#[derive(Args)]
pub struct ModelArguments {
    /// A bundle, a run, a Hugging Face folder or a hub name, in place of what ships for its method
    #[arg(long = "model", value_name = "MODEL")]
    pub names: Vec<String>,
}

#[derive(Args)]
pub struct TextArgument {
    /// English text, or - for standard input
    text: String,
}

impl TextArgument {
    pub fn read(self) -> Result<String> {
        match self.text.as_str() {
            "-" => io::read_to_string(io::stdin()).context("Cannot read standard input"),
            _ => Ok(self.text),
        }
    }
}

impl MethodArguments {
    pub fn methods(&self) -> Vec<&'static Method> {
        if self.methods.is_empty() { Method::all().iter().collect() } else { self.methods.clone() }
    }
}

fn method_parser() -> impl TypedValueParser<Value = &'static Method> {
    let value = |method: &Method| PossibleValue::new(method.name()).help(method.description());
    PossibleValuesParser::new(Method::all().iter().map(value))
        .map(|name| Method::named(&name).expect("only a method's name is possible"))
}

/// Whether this is `cargo run -p trainer` in a clone, not an installed binary.
pub fn started_by_cargo() -> bool {
    std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_grammar_is_consistent() {
        super::Cli::command().debug_assert();
    }
}
