//! An Excel workbook (xlsx).

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use serde_json::Value;

use super::header::{self, Header};
use super::table::{Line, Table};
use super::{Input, Rows, check_width, unreadable};
use crate::corpus::ReadOptions;
use crate::corpus::record::text;
use crate::{Error, Result};

/// A sheet's cells by row, each with its column. It stays sparse, since one cell may lie far out.
type Sheet = BTreeMap<u32, Vec<(usize, Value)>>;

/// The rows of the sheet that the user named, or of the only one that holds pairs.
pub fn open(
    input: Input<'_>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<impl Rows + use<>> {
    let (limit, mut bytes) = (options.limits.workbook_bytes, Vec::new());
    input.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(&bytes, limit)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;

    let all = workbook.sheet_names();
    let is_wanted = |name: &&String| {
        options.sheet.as_ref().is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase())
    };
    let (mut found, mut unrecognised) = (None, Vec::new());
    for name in all.iter().filter(is_wanted) {
        let sheet = read_sheet(&mut workbook, name, limit)?;
        let texts = |cells: &Vec<_>| {
            Vec::from_iter(dense(cells.clone()).iter().map(|cell| text(cell).into_owned()))
        };
        let rows: Vec<_> = sheet.values().take(header::ROWS).map(texts).collect();
        match Header::find(&rows, options) {
            None => unrecognised.extend(rows),
            Some(header) => {
                if let Some((other, ..)) = found.replace((name, sheet, header)) {
                    return Err(unreadable(format!(
                        "the sheets {other:?} and {name:?} both hold pairs. Choose one with --sheet."
                    )));
                }
            }
        }
    }
    let Some((name, sheet, mut header)) = found else {
        return Err(match &options.sheet {
            Some(wanted) if !all.iter().any(|name| is_wanted(&name)) => {
                unreadable(format!("it has no sheet {wanted:?}, only {all:?}."))
            }
            _ => header::not_found(unrecognised.iter()),
        });
    };
    if all.len() > 1 && options.sheet.is_none() {
        notes.push(format!("Of the {} sheets, {name:?} holds pairs, and was read.", all.len()));
    }
    // A cell right of the header is a remark in a column without a name, not a split text.
    let width = sheet.values().flatten().map(|(column, _)| column + 1).max().unwrap_or(0);
    header.columns.resize(width, String::new());
    let line = |(row, cells): (u32, _)| {
        Ok(Line { number: row as usize + 1, cells: dense(cells), problem: None })
    };
    Table::new(sheet.into_iter().map(line), header, notes)
}

/// The sizes that the archive states are believed when they are too large, and otherwise checked.
fn check_size(bytes: &[u8], limit: usize) -> Result<()> {
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > limit as u128) {
        return Err(too_large(limit));
    }
    let mut room = limit as u64;
    for index in 0..archive.len() {
        let size = io::copy(
            &mut archive.by_index(index).map_err(damaged)?.take(room + 1),
            &mut io::sink(),
        );
        room = room.checked_sub(size.map_err(damaged)?).ok_or_else(|| too_large(limit))?;
    }
    Ok(())
}

fn read_sheet(workbook: &mut Xlsx<Cursor<Vec<u8>>>, name: &str, limit: usize) -> Result<Sheet> {
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Sheet::new()),
        cells => cells.map_err(damaged)?,
    };
    // A workbook stores a text once however many cells show it, so those count as unpacked too.
    let (mut sheet, mut room) = (Sheet::new(), limit);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let ((row, column), value) = (cell.get_position(), value(cell.get_value()));
        let size = text(&value).len();
        if size > 0 {
            check_width(row as usize + 1, column as usize + 1)?;
            room = room
                .checked_sub(value.as_str().map_or(size, str::len))
                .ok_or_else(|| too_large(limit))?;
            sheet.entry(row).or_default().push((column as usize, value));
        }
    }
    Ok(sheet)
}

fn value(cell: &DataRef<'_>) -> Value {
    match cell {
        DataRef::Empty => Value::Null,
        DataRef::Bool(truth) => (*truth).into(),
        DataRef::Int(number) => (*number).into(),
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (*number as i64).into()
        }
        DataRef::Float(number) => (*number).into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.as_str().into()
        }
        DataRef::Error(error) => error.to_string().into(),
        // Excel's last day is number 2,958,465.
        DataRef::DateTime(time) if time.is_duration() || !(1.0..3e6).contains(&time.as_f64()) => {
            time.as_f64().into()
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}").into(),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").into()
            }
        },
    }
}

fn dense(cells: Vec<(usize, Value)>) -> Vec<Value> {
    let mut row = vec![Value::Null; cells.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    cells.into_iter().for_each(|(column, value)| row[column] = value);
    row
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    unreadable(format!(
        "it is a zip file, but no sound workbook ({cause}). Unpack it, or save it again as .xlsx."
    ))
}

fn too_large(limit: usize) -> Error {
    unreadable(format!(
        "the workbook unpacks to over the limit of {limit} bytes. Save the sheet as CSV, or raise --max-workbook."
    ))
}
