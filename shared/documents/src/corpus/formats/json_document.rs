//! One JSON value for the whole table: a list of objects, or an object of columns as pandas writes it.

use std::io::Read;
use std::vec;

use sequitur_types::{Error, Message, Result, message};
use serde_json::{Map, Value};

use super::json_lines::{depth, object_row};
use super::json_numbers::standardised;
use super::{Input, Row, Rows, check_width, failed_read, too_deep, unreadable};
use crate::corpus::Limits;

pub struct JsonDocument {
    /// Each with its place, counted from 1, which stands for its line.
    items: std::iter::Zip<std::ops::RangeFrom<usize>, vec::IntoIter<Value>>,
}

/// Whether a file begins as such a value does: `[{`, or `{"premise":{"0"` with a row's number.
pub fn is_start(sample: &[u8]) -> bool {
    let marks =
        Vec::from_iter(sample.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(200));
    let mut parts = marks.split(|&byte| byte == b'"');
    let is_number = |key: &[u8]| !key.is_empty() && key.iter().all(u8::is_ascii_digit);
    marks.starts_with(b"[{")
        || parts.next() == Some(b"{")
            && parts.nth(1) == Some(b":{")
            && parts.next().is_some_and(is_number)
}

pub fn open(input: Input<'_>, limits: &Limits) -> Result<JsonDocument> {
    let limit = limits.workbook_bytes;
    let mut bytes = Vec::new();
    input.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(failed_read)?;
    if bytes.len() > limit {
        return Err(unreadable(message!(
            "json-too-large",
            "it is one JSON value of over {limit} bytes. Save it as JSON Lines, or raise --max-workbook.",
            limit
        )));
    }
    let malformed = |cause: serde_json::Error| {
        Error::at(
            cause.line().max(1),
            message!(
                "malformed-json",
                "it is malformed JSON at column {column}. Mend it there.",
                column = cause.column()
            ),
        )
    };
    let items = match serde_json::from_slice(&standardised(&bytes)).map_err(malformed)? {
        // Its rows have the limit, and it is one level more.
        whole if depth(&whole) - 1 > limits.depth => return Err(too_deep(1, limits.depth)),
        Value::Object(columns) => transposed(columns)?,
        Value::Array(items) => items,
        _ => Vec::new(),
    };
    Ok(JsonDocument { items: (1..).zip(items) })
}

/// `{"a": {"0": x}, "b": {"0": y}}` as `[{"a": x, "b": y}]`.
fn transposed(columns: Map<String, Value>) -> Result<Vec<Value>> {
    check_width(1, columns.len())?;
    let mut rows = Map::new();
    for (name, cells) in columns {
        let Value::Object(cells) = cells else {
            return Err(unreadable(message!(
                "column-without-rows",
                "the column {name} has no rows. Save the table as JSON Lines.",
                name = format!("{name:?}")
            )));
        };
        for (row, cell) in cells {
            rows.entry(row).or_insert(Value::Null)[&name] = cell;
        }
    }
    Ok(rows.into_values().collect())
}

impl Rows for JsonDocument {
    fn next_row(&mut self, _: &mut Vec<Message>) -> Result<Option<Row>> {
        self.items.next().map(|(place, item)| object_row(place, item)).transpose()
    }
}
