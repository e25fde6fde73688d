//! `pack-idf`: the word table that ships, from SUBTLEX-us counts. See `static/README.md`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use sequitur::lexicon::pack_idf;
use serde::Deserialize;
use store::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON list of {"word", "count"}
    counts: PathBuf,
}

#[derive(Deserialize)]
struct Entry {
    word: String,
    count: u32,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let entries: Vec<Entry> = serde_json::from_slice(&files::read(&arguments.counts)?)
        .context("The counts are not a JSON list of words and counts")?;
    let table = pack_idf(entries.into_iter().map(|entry| (entry.word, entry.count)));
    Ok(io::stdout().write_all(table.as_bytes())?)
}
