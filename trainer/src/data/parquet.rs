//! A Parquet file as JSON Lines, a row at a time.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek};

use anyhow::{Context, Result};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use serde_json::{Value, json};

use crate::system::panics;

/// Rows that are decoded at once. A row may be large.
const BATCH: usize = 64;

pub struct ParquetLines {
    rows: RowIter<'static>,
    /// The names of the classes in each column that has their numbers.
    classes: HashMap<String, Vec<Value>>,
    line: Cursor<Vec<u8>>,
}

impl ParquetLines {
    pub fn new(mut bytes: impl Read) -> Result<Self> {
        // It is read from its end, which a stream does not allow.
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut bytes, &mut copy)?;
        copy.rewind()?;
        let file = panics::as_damage(|| SerializedFileReader::new(copy))?
            .context("it is no sound Parquet file. Download it again")?;
        let classes = classes(&file).unwrap_or_default();
        let rows = RowIter::from_file_into(Box::new(file)).with_batch_size(BATCH);
        Ok(Self { rows, classes, line: Cursor::default() })
    }

    fn next_line(&mut self) -> Result<Vec<u8>> {
        let next = || self.rows.next().map(|row| row.map(|row| object(&row)));
        let Some(mut row) = panics::as_damage(next)?.transpose()? else { return Ok(Vec::new()) };
        for (column, names) in &self.classes {
            let Some(cell) = row.get_mut(column) else { continue };
            // A test set that hides its labels has -1 for each.
            if let Some(number) = cell.as_i64() {
                let name =
                    usize::try_from(number).map_or(Some(&Value::Null), |index| names.get(index));
                *cell = name.unwrap_or(cell).clone();
            }
        }
        Ok(format!("{row}\n").into_bytes())
    }
}

impl Read for ParquetLines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.line = Cursor::new(
                self.next_line().map_err(|error| io::Error::other(format!("{error:#}")))?,
            );
        }
        self.line.read(buffer)
    }
}

fn object(row: &Row) -> Value {
    row.get_column_iter().map(|(name, field)| (name.clone(), value(field))).collect()
}

/// Many writers store text as bytes, and do not say that it is text. Bytes that are none stay out of a
/// text's column, as an object with their Base64.
fn value(field: &Field) -> Value {
    match field {
        Field::Bytes(bytes) => {
            bytes.as_utf8().map_or_else(|_| json!({ "base64": field.to_json_value() }), Value::from)
        }
        Field::Group(row) => object(row),
        Field::ListInternal(list) => list.elements().iter().map(value).collect(),
        _ => field.to_json_value(),
    }
}

/// As Hugging Face's `datasets` records them.
fn classes(file: &impl FileReader) -> Option<HashMap<String, Vec<Value>>> {
    let entries = file.metadata().file_metadata().key_value_metadata()?;
    let entry = entries.iter().find(|entry| entry.key == "huggingface")?;
    let described: Value = serde_json::from_str(entry.value.as_ref()?).ok()?;
    let features = described["info"]["features"].as_object()?.iter();
    let names = |(column, feature): (&String, &Value)| {
        Some((column.clone(), feature["names"].as_array()?.clone()))
    };
    Some(features.filter_map(names).collect())
}
