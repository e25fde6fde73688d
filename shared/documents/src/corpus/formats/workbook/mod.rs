//! A workbook, which is read whole. The page reads only xlsx, to keep its download small.

#[cfg(not(target_arch = "wasm32"))]
mod ods;
mod sheet;
#[cfg(not(target_arch = "wasm32"))]
mod xls;
mod xlsx;

use std::io::{self, Cursor, Read};

use sequitur_types::{Error, Message, Result, message};
use sheet::Sheet;
use zip::ZipArchive;

use super::header::{self, Header};
use super::table::Table;
use super::{Input, Rows, failed_read, unreadable};
use crate::corpus::ReadOptions;
use crate::corpus::spreadsheet::COUNTS_SHEET;

trait Workbook {
    fn sheet_names(&self) -> Vec<String>;
    /// Fails if its cells have over `limit` bytes.
    fn sheet(&mut self, name: &str, limit: usize) -> Result<Sheet>;
}

/// The name of the format, and the rows of the sheet that the user named or of the only one with pairs.
pub fn open<'a>(
    input: Input<'_>,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<(&'static str, Box<dyn Rows + 'a>)> {
    let limit = options.limits.workbook_bytes;
    let mut bytes = Vec::new();
    input.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(failed_read)?;
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    let (format, mut workbook) = recognise(&bytes, limit)?;
    let (sheet, mut header) = choose_sheet(&mut *workbook, options, notes)?;
    // A cell right of the header is a remark in a column without a name, not a split text.
    header.columns.resize(sheet.width(), String::new());
    Ok((format, Box::new(Table::new(sheet.into_lines().map(Ok), header, notes)?)))
}

/// The names of the sheets in these `bytes`. There are none unless they are a sound workbook.
pub fn sheet_names(bytes: &[u8], options: &ReadOptions) -> Vec<String> {
    let opened = recognise(bytes, options.limits.workbook_bytes);
    opened.map(|(_, workbook)| own_sheets(&*workbook)).unwrap_or_default()
}

fn own_sheets(workbook: &dyn Workbook) -> Vec<String> {
    workbook.sheet_names().into_iter().filter(|name| name != COUNTS_SHEET).collect()
}

fn recognise(bytes: &[u8], limit: usize) -> Result<(&'static str, Box<dyn Workbook + '_>)> {
    let is_zip = bytes.starts_with(b"PK");
    let mut archive = is_zip.then(|| checked_archive(bytes, limit)).transpose()?;
    match &mut archive {
        Some(archive) if archive.index_for_name("content.xml").is_none() => {
            Ok(("an Excel workbook", Box::new(xlsx::open(bytes)?)))
        }
        #[cfg(not(target_arch = "wasm32"))]
        Some(archive) => {
            Ok(("an OpenDocument workbook", Box::new(ods::open(bytes, archive, limit)?)))
        }
        #[cfg(not(target_arch = "wasm32"))]
        None => Ok(("an Excel 97 workbook", Box::new(xls::open(bytes, limit)?))),
        #[cfg(target_arch = "wasm32")]
        _ => Err(unreadable(message!(
            "locked-workbook",
            "it is an .ods, an .xls or a locked file. Save it as .xlsx, with no password."
        ))),
    }
}

/// The sizes that an archive states are believed when they are too large, and otherwise checked.
fn checked_archive(bytes: &[u8], limit: usize) -> Result<ZipArchive<Cursor<&[u8]>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > limit as u128) {
        return Err(too_large(limit));
    }
    let mut room = limit as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room.saturating_add(1));
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(|| too_large(limit))?;
    }
    Ok(archive)
}

fn choose_sheet(
    workbook: &mut dyn Workbook,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<(Sheet, Header)> {
    let all = own_sheets(workbook);
    let is_wanted = |name: &&String| {
        options.sheet.as_ref().is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase())
    };
    let mut found = None;
    let mut unrecognised = Vec::new();
    for name in all.iter().filter(is_wanted) {
        let sheet = workbook.sheet(name, options.limits.workbook_bytes)?;
        let rows = sheet.first_rows(header::ROWS);
        match Header::find(&rows, options) {
            None => unrecognised.extend(rows),
            Some(header) => {
                if let Some((other, ..)) = found.replace((name, sheet, header)) {
                    return Err(unreadable(message!(
                        "sheet-in-doubt",
                        "the sheets {one} and {other} could both be meant. Choose one with --sheet.",
                        one = format!("{other:?}"),
                        other = format!("{name:?}")
                    )));
                }
            }
        }
    }
    let Some((name, sheet, header)) = found else {
        return Err(match &options.sheet {
            Some(wanted) if !all.iter().any(|name| is_wanted(&name)) => unreadable(message!(
                "no-sheet",
                "it has no sheet {name}, only {names}.",
                name = format!("{wanted:?}"),
                names = format!("{all:?}")
            )),
            _ => header::not_found(unrecognised.iter(), options),
        });
    };
    if all.len() > 1 && options.sheet.is_none() {
        notes.push(message!(
            "sheet-taken",
            "Of the {count} sheets, {name} was read.",
            count = all.len(),
            name = format!("{name:?}")
        ));
    }
    Ok((sheet, header))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    unreadable(message!(
        "damaged-workbook",
        "it is an archive, but no sound workbook ({cause}). Unpack it, or save it again as .xlsx with no password.",
        cause = cause.to_string()
    ))
}

fn too_large(limit: usize) -> Error {
    unreadable(message!(
        "workbook-too-large",
        "the workbook unpacks to over the limit of {limit} bytes. Save the sheet as CSV, or raise --max-workbook.",
        limit
    ))
}
