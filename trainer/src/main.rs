//! Sequitur's command line.

mod cli;
mod commands;
mod corpus;
#[cfg(feature = "burn")]
mod finetune;
mod fingerprints;
mod folder;
mod input;
mod judging;
mod models;
mod output;
mod progress;
mod reading;
mod remarks;
mod resources;
mod run;
mod server;
mod shipped;
mod tables;

use std::io;
use std::process::ExitCode;

use clap::Parser;

// Training frees and allocates large tensors at every step, which the system allocator answers
// with page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 && cli::started_by_cargo() {
        arguments.push("train".into());
    }
    match commands::run(cli::Cli::parse_from(arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", output::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Whether a reader such as `head` has seen all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
