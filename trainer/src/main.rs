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
mod interrupt;
mod judges;
mod judging;
mod llm;
mod memory;
mod mix;
mod models;
mod output;
mod panics;
mod parquet;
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
    #[cfg(target_os = "linux")]
    keep_mesa_from_asking_for_a_display();
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 && cli::started_by_cargo() {
        arguments.push("train".into());
    }
    let cli = cli::Cli::parse_from(arguments);
    match interrupt::listen().and_then(|()| commands::run(cli)) {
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

/// Mesa asks Wayland which adapter has the display, and Wayland prints an error where there is no desktop.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "Mesa takes this setting from the environment alone")]
fn keep_mesa_from_asking_for_a_display() {
    if std::env::var_os("XDG_RUNTIME_DIR")
        .is_none_or(|folder| !folder.as_encoded_bytes().starts_with(b"/"))
    {
        // SAFETY: `main` calls this first, while there is no other thread.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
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
