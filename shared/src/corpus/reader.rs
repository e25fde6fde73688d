//! The records of a file, one at a time.

use std::io::Read;
use std::sync::Arc;

use serde_json::Value;

use super::columns::Layout;
use super::formats::{self, Row, Rows};
use super::{ReadOptions, Record, record};
use crate::types::{Error, Result};

/// What Excel and Google Sheets put in a cell whose formula failed, in English and in Portuguese.
const SPREADSHEET_ERRORS: &[&str] = &[
    "#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!", "#N/D", "#VALOR!", "#NOME?", "#NÚM!", "#NULO!",
];

/// Reads XML, JSON, JSON Lines, CSV, TSV or a workbook, which it tells apart by their contents. It holds one
/// record at a time, but reads a workbook or one JSON value whole.
///
/// An `Err` means that the file cannot be read further, and is the last item. A row that is merely
/// broken is a record whose [`pair`](Record::pair) fails.
pub struct Reader<'a> {
    rows: Option<Box<dyn Rows + 'a>>,
    options: ReadOptions,
    format: &'static str,
    notes: Vec<String>,
    /// That of the last row whose columns made one.
    layout: Option<(Arc<[String]>, Layout)>,
    records: usize,
}

impl<'a> Reader<'a> {
    /// Recognises the format, and finds a table's header.
    pub fn new(input: impl Read + 'a, options: &ReadOptions) -> Result<Self> {
        let mut notes = Vec::new();
        let (format, rows) = formats::open(Box::new(input), options, &mut notes)?;
        Ok(Self {
            rows: Some(rows),
            options: options.clone(),
            format,
            notes,
            layout: None,
            records: 0,
        })
    }

    /// The format that was recognised, in words.
    pub fn format(&self) -> &str {
        self.format
    }

    /// What has been passed over or assumed so far, as sentences for the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the records so far are single sentences, not pairs.
    pub fn has_single_sentences(&self) -> bool {
        self.layout.as_ref().is_some_and(|(_, layout)| layout.premise.is_none())
    }

    fn record(&mut self, Row { line, columns, cells, times, mut problem }: Row) -> Result<Record> {
        let layout = match &self.layout {
            Some((known, layout)) if Arc::ptr_eq(known, &columns) || *known == columns => {
                Ok(*layout)
            }
            _ => Layout::find(&columns, &self.options),
        };
        self.records += 1;
        let layout = match layout {
            Ok(layout) => Some(self.layout.insert((columns.clone(), layout)).1),
            Err(cause) if self.layout.is_none() && problem.is_none() => {
                return Err(Error::at(line, cause));
            }
            Err(cause) => {
                problem.get_or_insert(cause);
                None
            }
        };
        let id = self.records.to_string();
        let max_chars = self.options.limits.chars;
        let (premise, hypothesis, gold, score) = Default::default();
        let mut record = Record {
            id,
            line,
            premise,
            hypothesis,
            gold,
            score,
            columns,
            cells,
            times,
            problem,
            hypothesis_column: layout.map(|layout| layout.hypothesis),
            max_chars,
            is_single: layout.is_some_and(|layout| layout.premise.is_none()),
        };
        if let Some(layout) = layout {
            fill(&mut record, layout);
        }
        Ok(record)
    }
}

fn fill(record: &mut Record, layout: Layout) {
    let mut text = |column: usize| {
        let name = &record.columns[column];
        let text = record.whole_text(column);
        let problem = match record.cells.get(column) {
            Some(Value::Array(items))
                if !items.is_empty() && items.iter().all(Value::is_string) =>
            {
                return Vec::from_iter(items.iter().map(record::text)).join(" ");
            }
            Some(Value::Array(_) | Value::Object(_)) => {
                format!(
                    "{name:?} holds a list or an object. Give it a text, or a list of sentences."
                )
            }
            _ if SPREADSHEET_ERRORS.contains(&text.as_str()) => {
                format!("{name:?} holds the spreadsheet error {text}. Mend its formula.")
            }
            _ => return text,
        };
        record.problem.get_or_insert(problem);
        String::new()
    };
    let premise = layout.premise.map(&mut text).unwrap_or_default();
    let hypothesis = text(layout.hypothesis);
    record.premise = premise;
    record.hypothesis = hypothesis;
    if let Some(id) =
        layout.id.map(|column| record.text(column).into_owned()).filter(|id| !id.is_empty())
    {
        record.id = id;
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.rows.as_mut()?.next_row(&mut self.notes) {
            Ok(Some(row)) => Some(self.record(row)),
            Ok(None) if self.records == 0 => Some(Err(formats::no_pairs())),
            Ok(None) => None,
            Err(error) => Some(Err(error)),
        };
        self.rows.take_if(|_| !matches!(next, Some(Ok(_))));
        next
    }
}
