//! JSON Lines: an object on each line.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use super::metered::{Metered, Taken};
use super::{Row, Rows, check_width, too_deep};
use crate::{Error, Result};

pub struct JsonLines<'a> {
    input: BufReader<Metered<'a>>,
    offset: u64,
    max_depth: usize,
}

impl<'a> JsonLines<'a> {
    pub fn new(input: Metered<'a>, max_depth: usize) -> Self {
        Self { input: BufReader::new(input), offset: 0, max_depth: max_depth.min(127) }
    }
}

impl Rows for JsonLines<'_> {
    fn next_row(&mut self, _: &mut Vec<String>) -> Result<Option<Row>> {
        loop {
            let read = self.input.skip_until(b'\n');
            match read.map_err(|cause| self.input.get_ref().blame(u64::MAX, cause))? {
                0 => return Ok(None),
                length => self.offset += length as u64,
            }
            let Taken { line, text } = self.input.get_mut().take_until(self.offset)?;
            match text.trim() {
                "" => {}
                "{" => {
                    return Err(Error::at(
                        line,
                        "an object spans several lines. Save the file with one on each line.",
                    ));
                }
                text => return row(line, text, self.max_depth).map(Some),
            }
        }
    }
}

fn row(line: usize, text: &str, max_depth: usize) -> Result<Row> {
    let broken = |problem: String| Row {
        line,
        columns: [].into(),
        cells: vec![text.into()],
        problem: Some(problem),
    };
    // Files that were joined end to end have a byte-order mark at each seam.
    match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(value) if depth(&value) > max_depth => Err(too_deep(line, max_depth)),
        Ok(value) => object_row(line, value),
        Err(cause) if cause.to_string().starts_with("recursion limit") => {
            Err(too_deep(line, max_depth))
        }
        Err(cause) => {
            Ok(broken(format!("it is malformed JSON at column {}. Mend it there.", cause.column())))
        }
    }
}

pub fn object_row(line: usize, value: Value) -> Result<Row> {
    let Value::Object(fields) = value else {
        let problem = "it is no JSON object. Write {\"premise\": …, \"hypothesis\": …}.";
        let cells = vec![value.to_string().into()];
        return Ok(Row { line, columns: [].into(), cells, problem: Some(problem.into()) });
    };
    check_width(line, fields.len())?;
    let (columns, cells): (Vec<_>, _) = fields.into_iter().unzip();
    Ok(Row { line, columns: columns.into(), cells, problem: None })
}

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
