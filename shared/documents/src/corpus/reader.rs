//! The records of a file, one at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use sequitur_types::{Error, Message, Result, message};
use serde_json::Value;

use super::columns::{PREMISE, simplified};
use super::contents::Contents;
use super::contexts::{Context, split_at_bars, structured};
use super::formats::{self, Row, Rows};
use super::layout::{Layout, source_column};
use super::log::Log;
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
    log: Log,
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
            log: Log::default(),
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
        match next {
            None => return false,
            Some(Ok(row)) if self.options.has_answers => {
                self.ahead.extend(self.log.answers(row, &self.options).into_iter().map(Ok));
            }
            Some(row) => self.ahead.push_back(row),
        }
        true
    }

    /// In JSON, an answer with no sources may lack their field. It gets the one that its neighbours have, empty.
    fn with_source_column(&mut self, mut row: Row) -> Row {
        let needs_sources = self.options.has_answers && !self.options.has_sources_apart;
        if needs_sources
            && row.columns.len() == row.cells.len()
            && source_column(&row.columns, &self.options).is_none()
        {
            while self.ahead.len() < SAMPLE_ROWS && self.read_row() {}
            let earlier = self.layout.iter().map(|(columns, _)| columns);
            let mut others = earlier.chain(self.ahead.iter().flatten().map(|it| &it.columns));
            let name = others.find_map(|columns| source_column(columns, &self.options));
            if let Some(name) = name.filter(|_| {
                self.options.premise.as_ref().is_none_or(|it| it.parse::<usize>().is_err())
            }) {
                row.columns = row.columns.iter().chain([name]).cloned().collect();
                row.cells.push(Value::Null);
            }
        }
        row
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

    fn record(&mut self, row: Row) -> Result<Record> {
        let Row { line, columns, cells, times, mut problem } = self.with_source_column(row);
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
        let (premise, hypothesis, question, contexts, gold, score) = Default::default();
        let mut record = Record {
            id,
            line,
            premise,
            hypothesis,
            question,
            contexts,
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
        match layout {
            Some(layout) if self.options.has_answers => {
                fill(&mut record, Layout { premise: None, ..layout }, "\n");
                layout.premise.into_iter().for_each(|column| fill_sources(&mut record, column));
            }
            Some(layout) => fill(&mut record, layout, " "),
            None => {}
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
            _ if let Some(problem) = spreadsheet_error(name, &text) => problem,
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

/// Each item of a list is a source of its own, unless the `column` is called a premise, whose items are its sentences.
fn fill_sources(record: &mut Record, column: usize) {
    let name = &record.columns[column];
    let text = record.whole_text(column);
    let problem = spreadsheet_error(name, &text);
    let mut cell = Value::from(Some(&*text).filter(|text| !text.is_empty()));
    let is_premise = PREMISE.rank(name) == Some(0);
    let passages = split_at_bars(&text);
    if simplified(name) == "retrievalcontext" && passages.len() > 1 && structured(&cell).is_string()
    {
        cell = passages.into();
    }
    let is_list = structured(&cell).is_array();
    record.contexts = match record.cells.get(column) {
        Some(Value::String(_)) if is_premise => vec![Context { name: None, text: text.clone() }],
        _ => Context::all_in(&cell),
    };
    record.premise = Vec::from_iter(record.contexts.iter().map(|it| &*it.text)).join("\n");
    if is_premise || !is_list && record.contexts.len() == 1 && record.contexts[0].name.is_none() {
        record.contexts =
            vec![Context { name: Some(PREMISE.name.to_owned()), text: record.premise.clone() }];
        record.contexts.retain(|it| !it.text.is_empty());
    }
    record.problem = record.problem.take().or(problem);
}

fn spreadsheet_error(column: &str, text: &str) -> Option<Message> {
    SPREADSHEET_ERRORS.contains(&text).then(|| {
        message!(
            "cell-has-error",
            "{name} holds the spreadsheet error {error}. Mend its formula.",
            name = format!("{column:?}"),
            error = text
        )
    })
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
