//! Rows as an Excel workbook, in which each value keeps its kind.

use std::env;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use sequitur::corpus::spreadsheet::cell_text;
use serde_json::{Number, Value};

use super::sheet::{Cell, Grid};
use crate::system::panics;

/// Under the header.
const MOST_ROWS: usize = 1_048_575;
/// Excel keeps no more, and an id may have more.
const MOST_DIGITS: usize = 15;
/// From here on Excel shows a whole number with an exponent, unless it is told not to.
const LONG_NUMBER: f64 = 1e11;

/// Its rows wait in a temporary file, not in memory.
pub struct Xlsx<W> {
    writer: W,
    workbook: Workbook,
    rows: u32,
}

impl<W> Xlsx<W> {
    pub fn new(writer: W, records: usize) -> Result<Self> {
        ensure!(
            records <= MOST_ROWS,
            "A workbook holds {MOST_ROWS} pairs, not {records}. Write CSV instead."
        );
        let mut workbook = Workbook::new();
        workbook
            .add_worksheet_with_constant_memory()?
            .set_name("Verdicts")?
            .set_freeze_panes(1, 0)?;
        Ok(Self { writer, workbook, rows: 0 })
    }

    fn add(&mut self, cells: &[Cell]) -> Result<()> {
        let sheet = self.workbook.worksheet_from_index(0)?;
        let row = self.rows;
        for (Cell { value, is_time }, column) in cells.iter().zip(0..) {
            let number = match value {
                Value::String(text) if *is_time => time(text),
                Value::Number(number) => exact(number),
                _ => None,
            };
            match (value, number) {
                (Value::Null, _) => continue,
                (Value::Bool(truth), _) => sheet.write_boolean(row, column, *truth),
                (_, Some((number, None))) => sheet.write_number(row, column, number),
                (_, Some((number, Some(format)))) => {
                    // In too narrow a column, Excel shows only hashes.
                    sheet.set_column_width(column, 21)?;
                    sheet.write_number_with_format(
                        row,
                        column,
                        number,
                        &Format::new().set_num_format(format),
                    )
                }
                (_, None) => sheet.write_string(row, column, cell_text(value)),
            }?;
        }
        self.rows += 1;
        Ok(())
    }
}

impl<W: Write + Send> Grid for Xlsx<W> {
    fn row(&mut self, cells: &[Cell]) -> Result<()> {
        writing(|| self.add(cells))
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        writing(|| Ok(self.workbook.save_to_writer(&mut self.writer)?))?;
        Ok(self.writer.flush()?)
    }
}

/// The library panics where a write fails, and has the cause only in its message.
fn writing(write: impl FnOnce() -> Result<()>) -> Result<()> {
    let outcome = panics::caught(write).unwrap_or_else(|message| {
        let code = message
            .split_once("Os { code: ")
            .and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
        Err(code.map_or(io::Error::other(message), io::Error::from_raw_os_error).into())
    });
    outcome.with_context(|| {
        format!("Cannot write the workbook, or its rows in {}", env::temp_dir().display())
    })
}

/// The number and any format that it needs, unless Excel would change its digits.
fn exact(number: &Number) -> Option<(f64, Option<String>)> {
    let value = number.as_f64()?;
    let digits = number.to_string().trim_matches(['-', '0']).len();
    let format = (!number.is_f64() && value.abs() >= LONG_NUMBER).then(|| "0".to_owned());
    (number.is_f64() || digits <= MOST_DIGITS).then_some((value, format))
}

/// Excel's number for a text such as `2024-05-03 14:30:00`, and the format that shows it so.
fn time(text: &str) -> Option<(f64, Option<String>)> {
    let (date, clock) =
        text.split_once(' ').unwrap_or(if text.contains(':') { ("", text) } else { (text, "") });
    let mut days = 0.0;
    let mut format = Vec::new();
    if !date.is_empty() {
        days += ExcelDateTime::parse_from_str(date).ok()?.to_excel();
        format.push("yyyy-mm-dd".to_owned());
    }
    if !clock.is_empty() {
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
        let part_of_day = clock.split(':').try_fold(0.0, add)? / 86_400.0;
        days += part_of_day;
        let hours = if part_of_day < 1.0 { "hh" } else { "[h]" };
        format.push(format!("{hours}:mm:ss{}", if clock.contains('.') { ".000" } else { "" }));
    }
    Some((days, Some(format.join(" "))))
}
