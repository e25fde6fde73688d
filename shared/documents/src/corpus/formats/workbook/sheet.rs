//! A sheet's cells as values, whatever its workbook's format.

use std::collections::BTreeMap;

use calamine::{Data, ExcelDateTime};
use sequitur_types::Result;
use serde_json::Value;

use super::too_large;
use crate::corpus::formats::check_width;
use crate::corpus::formats::table::Line;
use crate::corpus::record::text;

/// It stays sparse, since one cell may lie far out.
#[derive(Default)]
pub struct Sheet {
    rows: BTreeMap<u32, Vec<Cell>>,
    /// A workbook stores a text once however many cells show it, so its size says little of this.
    bytes: usize,
}

struct Cell {
    column: usize,
    value: Value,
    is_time: bool,
}

impl Sheet {
    /// For a format whose reader has all the cells at once.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of(range: &calamine::Range<Data>, limit: usize) -> Result<Self> {
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Self::default();
        for (row, column, cell) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), cell.clone(), limit)?;
        }
        Ok(sheet)
    }

    pub fn add(&mut self, (row, column): (u32, u32), cell: Data, limit: usize) -> Result<()> {
        let time = time(&cell);
        let is_time = time.is_some();
        let value = time.map_or_else(|| value(cell), Value::from);
        let size = text(&value).len();
        if size > 0 {
            check_width(row as usize + 1, column as usize + 1)?;
            self.bytes += value.as_str().map_or(size, str::len);
            self.rows.entry(row).or_default().push(Cell {
                column: column as usize,
                value,
                is_time,
            });
        }
        if self.bytes > limit { Err(too_large(limit)) } else { Ok(()) }
    }

    pub fn width(&self) -> usize {
        self.rows.values().map(|cells| width(cells)).max().unwrap_or(0)
    }

    /// As text, all of one length.
    pub fn first_rows(&self, count: usize) -> Vec<Vec<String>> {
        let first = || self.rows.values().take(count);
        let widest = first().map(|cells| width(cells)).max().unwrap_or(0);
        let texts = |cells: &Vec<Cell>| {
            let mut row = vec![String::new(); widest];
            cells.iter().for_each(|cell| row[cell.column] = text(&cell.value).into_owned());
            row
        };
        first().map(texts).collect()
    }

    pub fn into_lines(self) -> impl Iterator<Item = Line> {
        self.rows.into_iter().map(|(row, sparse)| {
            let times = sparse.iter().filter(|cell| cell.is_time).map(|cell| cell.column).collect();
            let mut cells = vec![Value::Null; width(&sparse)];
            sparse.into_iter().for_each(|cell| cells[cell.column] = cell.value);
            Line { number: row as usize + 1, cells, times, problem: None }
        })
    }
}

fn width(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0)
}

fn value(cell: Data) -> Value {
    match cell {
        Data::Empty => Value::Null,
        Data::Bool(truth) => truth.into(),
        Data::Int(number) => number.into(),
        // By its shortest digits, which are those that were typed.
        Data::Float(number) => number.to_string().parse::<i64>().map_or(number.into(), Value::from),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text.into(),
        Data::Error(error) => error.to_string().into(),
        Data::DateTime(time) => time.as_f64().into(),
    }
}

/// As in `2024-05-03`, `2024-05-03 14:30:00`, `14:30:00.250` or `36:00:00`.
fn time(cell: &Data) -> Option<String> {
    match cell {
        Data::DateTime(time) => excel_time(time),
        Data::DateTimeIso(text) => Some(text.trim_end_matches("T00:00:00").replace('T', " ")),
        Data::DurationIso(text) => {
            let parts = text.strip_prefix("PT")?.strip_suffix('S')?.split(['H', 'M']);
            let [hours, minutes, seconds] = Vec::from_iter(parts).try_into().ok()?;
            let seconds: f64 = seconds.parse().ok()?;
            let minutes = 60.0 * hours.parse::<f64>().ok()? + minutes.parse::<f64>().ok()?;
            Some(clock((1000.0 * (60.0 * minutes + seconds)).round() as u64))
        }
        _ => None,
    }
}

fn excel_time(time: &ExcelDateTime) -> Option<String> {
    const LAST_DAY: f64 = 2_958_465.0;
    const DAY: u64 = 86_400_000;
    let days = Some(time.as_f64()).filter(|days| (0.0..LAST_DAY + 1.0).contains(days))?;
    let milliseconds = (days * DAY as f64).round() as u64;
    if time.is_duration() || days < 1.0 {
        return Some(clock(milliseconds));
    }
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    Some(match milliseconds % DAY {
        0 => format!("{year}-{month:02}-{day:02}"),
        rest => format!("{year}-{month:02}-{day:02} {}", clock(rest)),
    })
}

fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    let whole = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match milliseconds % 1000 {
        0 => whole,
        rest => format!("{whole}.{rest:03}"),
    }
}
