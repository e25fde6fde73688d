//! Results on standard output: JSON Lines for programs, tables for people.

use std::io::{self, Write};

use comfy_table::{Table, presets};
use sequitur::{Method, Metrics, Verdict};
use serde::{Deserialize, Serialize};

/// The form that results take.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Json,
    Text,
}

/// A line of `classify` and `predict`.
#[derive(Serialize)]
pub struct VerdictLine<'a> {
    id: &'a str,
    method: &'a str,
    #[serde(flatten)]
    verdict: Option<&'a Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> VerdictLine<'a> {
    pub fn new(id: &'a str, method: &Method, outcome: &'a sequitur::Result<Verdict>) -> Self {
        let error = outcome.as_ref().err().map(ToString::to_string);
        Self { id, method: method.name(), verdict: outcome.as_ref().ok(), error }
    }
}

/// A line of `eval`, and a score in a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    pub file: String,
    pub method: String,
    #[serde(flatten)]
    pub metrics: Metrics,
}

impl Output {
    /// Prints `value` as JSON, or else `text`.
    pub fn print(self, value: &impl Serialize, text: &str) -> io::Result<()> {
        match self {
            Self::Json => json_line(value),
            Self::Text => text_line(text),
        }
    }

    pub fn print_scores(self, scores: &[Score]) -> io::Result<()> {
        if self == Self::Json {
            return scores.iter().try_for_each(json_line);
        }
        let header = [
            "file",
            "method",
            "pairs",
            "decided",
            "accuracy",
            "precision",
            "recall",
            "F1",
            "macro F1",
            "MCC",
        ];
        let row = |Score { file, method, metrics: m }: &Score| {
            let ratios = [m.accuracy, m.precision, m.recall, m.f1, m.macro_f1, m.mcc];
            let ratios = ratios.map(|ratio| ratio.map_or("–".to_owned(), |r| format!("{r:.3}")));
            let start = [file.clone(), method.clone(), m.n.to_string(), m.decided.to_string()];
            start.into_iter().chain(ratios).collect()
        };
        table(&header, scores.iter().map(row))
    }
}

pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

pub fn text_line(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(header);
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    table.column_iter_mut().for_each(|column| {
        column.set_padding((0, 2));
    });
    writeln!(io::stdout(), "{}", table.trim_fmt())
}

/// A verdict in a word, with its probability if it has one.
pub fn summary(verdict: &Verdict) -> String {
    match &verdict.label {
        None => "abstains".to_owned(),
        Some(label) => match verdict.scores.get(label) {
            Some(score) => format!("{label} {score:.2}"),
            None => label.to_string(),
        },
    }
}

/// Text that cannot command a terminal, though it may come from someone else's file.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
