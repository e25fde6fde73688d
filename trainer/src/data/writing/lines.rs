//! Verdicts as lines of text: a table for people, and JSON for programs.

use std::io::Write;

use anyhow::Result;
use sequitur::service::VerdictLine;
use sequitur::{Method, Record, Verdict};
use serde::Serialize;
use serde_json::{Map, Value};
use store::terminal::output;

use super::{Outcomes, Sink};

/// Its columns have fixed widths, so that a row need not wait for those below it.
pub struct Table<W> {
    writer: W,
    /// Until it has been written.
    header: Option<Vec<String>>,
    widths: Vec<usize>,
}

impl<W: Write> Table<W> {
    pub fn new(writer: W, methods: &[&Method], longest_id: Option<usize>) -> Self {
        let widths =
            methods.iter().map(|method| method.name().len().max("not_entailment 0.00".len()));
        Self {
            writer,
            header: Some(
                ["id"]
                    .into_iter()
                    .chain(methods.iter().map(|method| method.name()))
                    .map(str::to_owned)
                    .collect(),
            ),
            widths: [longest_id.unwrap_or(6).clamp(2, 40)].into_iter().chain(widths).collect(),
        }
    }
}

impl<W: Write> Sink for Table<W> {
    fn add(&mut self, record: &Record, outcomes: &Outcomes) -> Result<()> {
        let row =
            [record.id.replace('\n', " ")].into_iter().chain(outcomes.iter().map(cell)).collect();
        for cells in self.header.take().into_iter().chain([row]) {
            let padded: String = cells
                .iter()
                .zip(&self.widths)
                .map(|(cell, width)| format!("{cell:width$}  "))
                .collect();
            writeln!(self.writer, "{}", output::printable(padded.trim_end()))?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

fn cell(outcome: &sequitur::Result<Verdict>) -> String {
    let Ok(verdict) = outcome else { return "error".to_owned() };
    let passages = verdict.passages();
    let caveats = [
        ("conflict", passages.is_some_and(|passages| passages.conflict)),
        ("partly read", passages.is_some_and(|passages| passages.unread > 0)),
        ("truncated", verdict.is_truncated()),
    ];
    let caveats =
        Vec::from_iter(caveats.into_iter().filter_map(|(word, holds)| holds.then_some(word)));
    match caveats[..] {
        [] => output::summary(verdict),
        _ => format!("{} ({})", output::summary(verdict), caveats.join(", ")),
    }
}

pub struct Json<'a, W> {
    pub writer: W,
    pub methods: &'a [&'a Method],
    /// Whether each line has the record's own cells too.
    pub has_columns: bool,
}

impl<W: Write> Sink for Json<'_, W> {
    fn add(&mut self, record: &Record, outcomes: &Outcomes) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            verdict: VerdictLine,
            #[serde(skip_serializing_if = "Option::is_none")]
            columns: Option<&'a Map<String, Value>>,
        }
        let columns = self.has_columns.then(|| columns(record));
        for (method, outcome) in self.methods.iter().zip(outcomes) {
            let line = Line {
                verdict: VerdictLine::new(&record.id, method, outcome),
                columns: columns.as_ref(),
            };
            writeln!(self.writer, "{}", serde_json::to_string(&line)?)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

/// A column whose name is empty or taken goes by its number too.
pub fn columns(record: &Record) -> Map<String, Value> {
    let mut columns = Map::new();
    for ((name, cell), number) in record.cells().zip(1..) {
        let is_usable = !name.is_empty() && !columns.contains_key(name);
        columns.insert(
            if is_usable { name.to_owned() } else { format!("{name}#{number}") },
            cell.clone(),
        );
    }
    columns
}
