//! Results on standard output: JSON Lines for programs, tables for people.

use std::io::{self, Write};

use comfy_table::presets;
use sequitur::Verdict;
use serde::Serialize;

/// The form that results take.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Json,
    Text,
}

/// A table as the terminal, a report and a model card all show it.
pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(
        title: impl Into<String>,
        header: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        Self { title: title.into(), header, rows: rows.collect() }
    }

    pub fn print(&self) -> io::Result<()> {
        text_line(&self.title)?;
        table(&Vec::from_iter(self.header.iter().map(String::as_str)), self.rows.clone())?;
        text_line("")
    }
}

pub fn figure(value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.3}"))
}

impl Output {
    /// Prints `value` as JSON, or else `text`.
    pub fn print(self, value: &impl Serialize, text: &str) -> io::Result<()> {
        match self {
            Self::Json => json_line(value),
            Self::Text => text_line(text),
        }
    }

    /// Prints each of `lines` as JSON, or else `table`.
    pub fn print_table(self, lines: &[impl Serialize], table: &Table) -> io::Result<()> {
        match self {
            Self::Json => lines.iter().try_for_each(json_line),
            Self::Text => table.print(),
        }
    }
}

pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

pub fn text_line(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", laid_out(header.iter().map(|&name| name.to_owned()), rows))
}

pub fn laid_out(
    header: impl Iterator<Item = String>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(header.map(|name| printable(&name)));
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    table.column_iter_mut().for_each(|column| {
        column.set_padding((0, 2));
    });
    table.trim_fmt()
}

/// "1 epoch", "2 epochs"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A verdict in a word, with its probability or its score if it has one.
pub fn summary(verdict: &Verdict) -> String {
    match &verdict.label {
        None => verdict.score.map_or("abstains".to_owned(), |score| format!("{score:.3}")),
        Some(label) => match verdict.scores.get(label).or(verdict.score.as_ref()) {
            Some(score) => format!("{label} {score:.2}"),
            None => label.to_string(),
        },
    }
}

/// Text that cannot command a terminal, though it may come from someone else's file.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
