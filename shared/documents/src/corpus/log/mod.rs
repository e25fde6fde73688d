//! The logs of chatbots and of the tools that test them, as a flat row for each answer.
//!
//! A row keeps its own columns. What had to be taken out of one gets a further column, which the layout then prefers.

mod chat;
mod promptfoo;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value};

use super::ReadOptions;
use super::columns::{ANSWER, CHECKED_ANSWER, simplified};
use super::formats::{Row, object_row};

/// A row's cells, each after its column's name.
type Fields = Vec<(String, Value)>;

/// The fields under which a tool's file has its rows, simplified.
const CONTAINERS: [&str; 10] = [
    "results",
    "testrundata",
    "testcases",
    "conversationaltestcases",
    "goldens",
    "samples",
    "data",
    "rows",
    "records",
    "examples",
];

/// Turns the rows of one file, in their order.
#[derive(Default)]
pub struct Log {
    /// How many have come so far.
    entries: usize,
}

impl Log {
    /// One for each answer in a `row`, and at least one.
    pub fn answers(&mut self, row: Row, options: &ReadOptions) -> Vec<Row> {
        let is_flat = row.columns.iter().any(|name| name == CHECKED_ANSWER);
        if is_flat || row.columns.len() != row.cells.len() {
            return vec![row];
        }
        let fields = Vec::from_iter(row.columns.iter().cloned().zip(row.cells.iter().cloned()));
        let chat = chat::find(&fields);
        let is_answer = chat.is_some()
            || options.hypothesis.is_some()
                && ANSWER.is_among(&row.columns, options.hypothesis.as_deref());
        if let Some(inner) = inner_rows(&fields).filter(|_| !is_answer) {
            let rows = inner.into_iter().zip(1..).flat_map(|(item, place)| object_row(place, item));
            return rows.flat_map(|row| self.answers(row, options)).collect();
        }
        self.entries += 1;
        let answers = match (promptfoo::answers(&fields, options), chat) {
            _ if options.hypothesis.is_some() => Vec::new(),
            (Some(answers), _) => answers,
            (None, Some(chat)) => match chat::replies(&fields, chat, self.entries, options) {
                Ok(replies) => replies,
                Err(problem) => return vec![Row { problem: Some(problem), ..row }],
            },
            (None, None) => Vec::new(),
        };
        if answers.is_empty() {
            return vec![row];
        }
        // Lists of one length might have been columns, but these have turned out to be messages.
        let problem = row.problem.clone().filter(|_| !row.cells.iter().all(Value::is_array));
        let with = |fields: Fields| {
            let (columns, cells): (Vec<_>, _) = fields.into_iter().unzip();
            Row {
                columns: columns.into(),
                cells,
                times: row.times.clone(),
                problem: problem.clone(),
                line: row.line,
            }
        };
        answers.into_iter().map(with).collect()
    }
}

/// Those of an object that stands for a whole log: it has lists of rows, or a list for each column.
fn inner_rows(fields: &Fields) -> Option<Vec<Value>> {
    let rows = match fields.iter().find(|(name, _)| ANSWER.rank(name).is_some()) {
        Some((_, answers)) => transposed(fields, answers.as_array()?.len())?,
        None => contained(fields.iter().map(|(name, value)| (name, value))),
    };
    Some(rows).filter(|rows| !rows.is_empty())
}

fn contained<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> Vec<Value> {
    let rows = |(_, value): (_, &Value)| match value {
        Value::Object(inner) => contained(inner.iter()),
        Value::Array(items) if items.iter().all(Value::is_object) => items.clone(),
        _ => Vec::new(),
    };
    fields.filter(|(name, _)| CONTAINERS.contains(&&*simplified(name))).flat_map(rows).collect()
}

/// So many `rows`, if there are several columns and each is a list of that length.
fn transposed(columns: &Fields, rows: usize) -> Option<Vec<Value>> {
    let is_column = |cells: &Value| cells.as_array().is_some_and(|it| it.len() == rows);
    let row = |at: usize| {
        Map::from_iter(columns.iter().map(|(name, cells)| (name.clone(), cells[at].clone()))).into()
    };
    (columns.len() > 1 && columns.iter().all(|(_, cells)| is_column(cells)))
        .then(|| (0..rows).map(row).collect())
}
