//! One JSON value for the whole table: a list of objects, or an object of columns as pandas writes it.

use std::io::Read;
use std::vec;

use sequitur_types::{Error, Message, Result, message};
use serde_json::{Deserializer, Map, Value, json};

use super::json_lines::{depth, object_row};
use super::json_numbers::standardised;
use super::{Input, Row, Rows, check_width, failed_read, too_deep, unreadable};
use crate::corpus::ReadOptions;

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

/// Whether it begins as a tool's whole log does: with an object over several lines, or with a list of chats.
pub fn is_log(sample: &[u8]) -> bool {
    let line = sample.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let marks = sample.iter().filter(|byte| !byte.is_ascii_whitespace());
    line.trim_ascii() == b"{" || marks.take(3).eq(b"[[{")
}

pub fn open(input: Input<'_>, options: &ReadOptions) -> Result<JsonDocument> {
    let limits = &options.limits;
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
    let bytes = standardised(&bytes);
    // A log may have a chat on each line.
    let values = match options.has_answers {
        true => Deserializer::from_slice(&bytes).into_iter().collect(),
        false => serde_json::from_slice(&bytes).map(|whole| vec![whole]),
    };
    let as_chat = |item: Value| match item.is_array() && options.has_answers {
        true => json!({ "messages": item }),
        false => item,
    };
    let mut items = Vec::new();
    for whole in values.map_err(malformed)? {
        match whole {
            // Its rows have the limit, and it is one level more.
            _ if depth(&whole) > limits.depth.saturating_add(1) => {
                return Err(too_deep(1, limits.depth));
            }
            Value::Object(columns) if is_start(&bytes) => items.extend(transposed(columns)?),
            Value::Array(rows) if !(options.has_answers && rows.iter().any(is_message)) => {
                items.extend(rows.into_iter().map(as_chat));
            }
            whole => items.push(as_chat(whole)),
        }
    }
    Ok(JsonDocument { items: (1..).zip(items) })
}

fn is_message(item: &Value) -> bool {
    item["role"].is_string() && ["content", "parts"].iter().any(|key| item.get(key).is_some())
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
