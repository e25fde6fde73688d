//! Sequitur's command line.

// Recipes, runs and reports have parts that only fine-tuning calls.
#![cfg_attr(not(feature = "burn"), allow(dead_code, unused_imports))]

mod cli;
mod commands;
mod corpus;
#[cfg(feature = "burn")]
mod finetune;
mod fingerprints;
mod folder;
mod generated;
mod html;
mod http;
mod input;
mod judges;
mod judging;
mod llm;
mod memory;
mod mix;
mod models;
mod output;
mod progress;
mod reading;
mod recipe;
mod remarks;
mod resources;
mod run;
mod scores;
mod server;
mod shipped;
mod site;
mod tables;
mod task;

use std::io;
use std::process::ExitCode;

use clap::Parser;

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
            if is_full_disk(&error) {
                eprintln!("The disk is full. Make room on it, or name another with --out.");
            }
            ExitCode::FAILURE
        }
    }
}

/// Whether a reader such as `head` has seen all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn is_full_disk(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|e| matches!(e.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
}
