//! JSON Lines: an object on each line.

use sequitur_types::{Error, Message, Result, message};
use serde_json::Value;

use super::json_numbers::standardised;
use super::lines::Lines;
use super::metered::Metered;
use super::{Row, Rows, check_width, too_deep};

pub struct JsonLines<'a> {
    lines: Lines<'a>,
    max_depth: usize,
}

impl<'a> JsonLines<'a> {
    pub fn new(input: Metered<'a>, max_depth: usize) -> Self {
        Self { lines: Lines::new(input), max_depth: max_depth.min(127) }
    }
}

impl Rows for JsonLines<'_> {
    fn next_row(&mut self, _: &mut Vec<Message>) -> Result<Option<Row>> {
        let Some((line, text)) = self.lines.next_line()? else { return Ok(None) };
        if text == "{" {
            return Err(Error::at(
                line,
                message!(
                    "object-over-lines",
                    "an object spans several lines. Save the file with one on each line."
                ),
            ));
        }
        row(line, &text, self.max_depth).map(Some)
    }
}

fn row(line: usize, text: &str, max_depth: usize) -> Result<Row> {
    let broken =
        |problem| Row { line, cells: vec![text.into()], problem: Some(problem), ..Row::default() };
    // Files that were joined end to end have a byte-order mark at each seam.
    match serde_json::from_slice(&standardised(text.trim_start_matches('\u{feff}').as_bytes())) {
        Ok(value) if depth(&value) > max_depth => Err(too_deep(line, max_depth)),
        Ok(value) => object_row(line, value),
        Err(cause) if cause.to_string().starts_with("recursion limit") => {
            Err(too_deep(line, max_depth))
        }
        Err(cause) => Ok(broken(message!(
            "malformed-json",
            "it is malformed JSON at column {column}. Mend it there.",
            column = cause.column()
        ))),
    }
}

pub fn object_row(line: usize, value: Value) -> Result<Row> {
    let Value::Object(fields) = value else {
        let problem = message!(
            "not-json-object",
            "it is no JSON object. Write {\"premise\": …, \"hypothesis\": …}."
        );
        let cells = vec![value.to_string().into()];
        return Ok(Row { line, cells, problem: Some(problem), ..Row::default() });
    };
    check_width(line, fields.len())?;
    let (columns, cells): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let length = |cell: &Value| cell.as_array().map(Vec::len).filter(|&items| items > 1);
    let are_columns = cells.len() > 1
        && cells.iter().all(|cell| length(cell).is_some() && length(cell) == length(&cells[0]));
    let problem = are_columns.then(|| {
        message!("ambiguous-lists", "its lists are all of one length, and could be sentences or pairs. Write each pair as an object, \
         and its hypothesis as one text.")
    });
    Ok(Row { line, columns: columns.into(), cells, problem, ..Row::default() })
}

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
