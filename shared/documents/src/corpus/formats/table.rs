//! The rows under a table's header, whether the table is text or a sheet.

use std::sync::Arc;

use sequitur_types::{Message, Result, message};
use serde_json::Value;

use super::header::{Header, Origin};
use super::{Row, Rows};
use crate::corpus::record::text;

/// A row before its cells have names.
pub struct Line {
    pub number: usize,
    pub cells: Vec<Value>,
    pub times: Vec<usize>,
    pub problem: Option<Message>,
}

pub struct Table<Lines> {
    lines: Lines,
    columns: Arc<[String]>,
    /// Whether a repeated header has been reported.
    has_repeated: bool,
}

impl<Lines: Iterator<Item = Result<Line>>> Table<Lines> {
    /// Reads up to the first row of data.
    pub fn new(lines: Lines, header: Header, notes: &mut Vec<Message>) -> Result<Self> {
        let mut table = Self { lines, columns: header.columns.into(), has_repeated: false };
        for _ in 0..header.above {
            let Some(line) = table.next_line()? else { break };
            let start: String = Vec::from_iter(line.cells.iter().map(text))
                .join(" ")
                .trim()
                .chars()
                .take(40)
                .collect();
            notes.push(message!(
                "line-above-table",
                "Line {line} ({start}) is above the table, and was passed over.",
                line = line.number,
                start = format!("{start:?}")
            ));
        }
        match header.origin {
            Origin::Named => drop(table.next_line()?),
            Origin::Numbered => {}
            Origin::Inferred => notes.push(message!(
                "no-header",
                "There is no header. The columns were read as: {names}.",
                names = table.columns.join(", ")
            )),
        }
        Ok(table)
    }

    fn next_line(&mut self) -> Result<Option<Line>> {
        let is_empty = |line: &Line| line.cells.iter().all(|cell| text(cell).is_empty());
        self.lines.find(|line| !line.as_ref().is_ok_and(is_empty)).transpose()
    }
}

impl<Lines: Iterator<Item = Result<Line>>> Rows for Table<Lines> {
    fn next_row(&mut self, notes: &mut Vec<Message>) -> Result<Option<Row>> {
        while let Some(Line { number, cells, times, mut problem }) = self.next_line()? {
            let width = self.columns.len();
            if cells.len() > width {
                let found = cells.len();
                problem.get_or_insert(message!("row-too-wide", "the row has {cells} cells, and the table {columns} columns. Quote any cell that holds the separator.", cells = found, columns = width));
            }
            let is_name =
                |(cell, name): (&Value, &String)| text(cell).trim_start_matches('\u{feff}') == name;
            if cells.len() != width || !cells.iter().zip(&*self.columns).all(is_name) {
                return Ok(Some(Row {
                    line: number,
                    columns: self.columns.clone(),
                    cells,
                    times,
                    problem,
                }));
            }
            if !std::mem::replace(&mut self.has_repeated, true) {
                notes.push(message!(
                    "repeated-header",
                    "Line {line} repeats the header. Such lines were passed over.",
                    line = number
                ));
            }
        }
        Ok(None)
    }
}
