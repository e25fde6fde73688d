//! The records of a file, one at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use sequitur_types::{Error, Message, Result, message};
use serde_json::Value;

use super::contents::Contents;
use super::formats::{self, Row, Rows};
use super::layout::Layout;
use super::{ReadOptions, Record, record};

/// What Excel and Google Sheets put in a cell whose formula failed, in English and in Portuguese.
const SPREADSHEET_ERRORS: &[&str] = &[
    "#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!", "#N/D", "#VALOR!", "#NOME?", "#NÚM!", "#NULO!",
];

/// How many rows show what each column holds.
const SAMPLE_ROWS: usize = 50;

/// Reads XML, JSON, JSON Lines, CSV, TSV or a workbook, which it tells apart by their contents. It holds a few
/// records at a time, but reads a workbook or one JSON value whole.
///
/// An `Err` means that the file cannot be read further, and is the last item. A row that is merely
/// broken is a record whose [`pair`](Record::pair) fails.
pub struct Reader<'a> {
    rows: Option<Box<dyn Rows + 'a>>,
    /// The rows that have been looked at, and are yet to be given.
    ahead: VecDeque<Result<Row>>,
    /// JSON Lines of pairs may come from a program that waits for each verdict, so no row is read ahead there.
    may_look_ahead: bool,
    options: ReadOptions,
    format: &'static str,
    notes: Vec<Message>,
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
            ahead: VecDeque::new(),
            may_look_ahead: format != formats::JSON_LINES
                || options.has_texts
                || options.has_answers,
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
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Which columns have the texts, as a sentence for the user, once a record has been read. XML and plain lines have none.
    pub fn columns_taken(&self) -> Option<Message> {
        self.layout
            .as_ref()
            .filter(|_| ![formats::XML, formats::LINES].contains(&self.format))
            .map(|(columns, layout)| layout.describe(columns, &self.options))
    }

    /// Whether the records so far are single sentences, not pairs.
    pub fn has_single_sentences(&self) -> bool {
        self.layout.as_ref().is_some_and(|(_, layout)| layout.premise.is_none())
    }

    /// Adds the next row to those ahead, if there is one.
    fn read_row(&mut self) -> bool {
        let next = self.rows.as_mut().and_then(|rows| rows.next_row(&mut self.notes).transpose());
        self.rows.take_if(|_| !matches!(next, Some(Ok(_))));
        next.map(|row| self.ahead.push_back(row)).is_some()
    }

    /// What these `columns` hold, in the row of these `cells` and in the next few.
    fn contents(&mut self, columns: &Arc<[String]>, cells: &[Value]) -> Vec<Contents> {
        if !self.may_look_ahead {
            return Contents::of(columns.len(), []);
        }
        while self.ahead.len() < SAMPLE_ROWS && self.read_row() {}
        let alike = self.ahead.iter().flatten().filter(|row| row.columns == *columns);
        Contents::of(columns.len(), alike.map(|row| &row.cells[..]).chain([cells]))
    }

    fn record(&mut self, Row { line, columns, cells, times, mut problem }: Row) -> Result<Record> {
        let layout = match &self.layout {
            Some((known, layout)) if Arc::ptr_eq(known, &columns) || *known == columns => {
                Ok(*layout)
            }
            _ => Layout::find(&columns, &self.contents(&columns, &cells), &self.options),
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
        let (premise, hypothesis, question, gold, score) = Default::default();
        let mut record = Record {
            id,
            line,
            premise,
            hypothesis,
            question,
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
            // Each item of a list of sources may begin with its own title.
            fill(&mut record, layout, if self.options.has_answers { "\n" } else { " " });
        }
        Ok(record)
    }
}

/// A list of texts becomes one, with the `joint` between them.
fn fill(record: &mut Record, layout: Layout, joint: &str) {
    let mut text = |column: usize| {
        let name = &record.columns[column];
        let text = record.whole_text(column);
        let problem = match record.cells.get(column) {
            Some(Value::Array(items))
                if !items.is_empty() && items.iter().all(Value::is_string) =>
            {
                return Vec::from_iter(items.iter().map(record::text)).join(joint);
            }
            Some(Value::Array(_) | Value::Object(_)) => {
                message!(
                    "cell-not-text",
                    "{name} holds a list or an object. Give it a text, or a list of sentences.",
                    name = format!("{name:?}")
                )
            }
            _ if SPREADSHEET_ERRORS.contains(&text.as_str()) => {
                message!(
                    "cell-has-error",
                    "{name} holds the spreadsheet error {error}. Mend its formula.",
                    name = format!("{name:?}"),
                    error = text
                )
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
    record.question =
        layout.question.map(|column| record.whole_text(column)).filter(|it| !it.is_empty());
    if let Some(id) =
        layout.id.map(|column| record.text(column).into_owned()).filter(|id| !id.is_empty())
    {
        record.id = id;
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let was_open = self.rows.is_some();
        if self.ahead.is_empty() && !self.read_row() {
            return (was_open && self.records == 0).then(|| Err(formats::no_pairs()));
        }
        let record = self.ahead.pop_front()?.and_then(|row| self.record(row));
        if record.is_err() {
            self.rows = None;
            self.ahead.clear();
        }
        Some(record)
    }
}
