//! Rows as an Excel workbook, in which each value keeps its kind.

mod review;
mod values;

use std::io::Write;

use review::Reviewing;
pub use rust_xlsxwriter::XlsxError;
use rust_xlsxwriter::{Format, Workbook};
use sequitur_documents::corpus::spreadsheet::{Cell, LabelLayout, cell_text};
use serde_json::Value;

const SHEET: &str = "Verdicts";

/// A workbook that is being written. Outside a browser, its rows wait in a temporary file.
pub struct Xlsx {
    workbook: Workbook,
    rows: u32,
    reviewing: Option<Reviewing>,
}

impl Xlsx {
    /// Under the header.
    pub const MOST_ROWS: usize = 1_048_575;

    /// An empty one. With `labels`, it is made for a person to review those.
    pub fn new(labels: Option<LabelLayout>) -> Result<Self, XlsxError> {
        let mut workbook = Workbook::new();
        #[cfg(not(target_arch = "wasm32"))]
        let sheet = workbook.add_worksheet_with_constant_memory()?;
        #[cfg(target_arch = "wasm32")]
        let sheet = workbook.add_worksheet();
        sheet.set_name(SHEET)?.set_freeze_panes(1, 0)?;
        if labels.is_some() {
            sheet.set_row_format(0, &Format::new().set_bold())?;
        }
        Ok(Self { workbook, rows: 0, reviewing: labels.map(Reviewing::new) })
    }

    /// The file of a whole table.
    pub fn of_rows(rows: &[Vec<Cell>], labels: Option<LabelLayout>) -> Result<Vec<u8>, XlsxError> {
        let mut xlsx = Self::new(labels)?;
        rows.iter().try_for_each(|row| xlsx.add(row))?;
        let mut bytes = Vec::new();
        xlsx.save(&mut bytes).map(|()| bytes)
    }

    /// Adds a row. The first is the header.
    pub fn add(&mut self, cells: &[Cell]) -> Result<(), XlsxError> {
        let sheet = self.workbook.worksheet_from_index(0)?;
        let row = self.rows;
        for (Cell { value, is_time }, column) in cells.iter().zip(0..) {
            let number = match value {
                Value::String(text) if *is_time => values::time(text),
                Value::Number(number) => values::exact(number),
                _ => None,
            };
            match (value, number) {
                (Value::Null, _) => continue,
                (Value::Bool(truth), _) => sheet.write_boolean(row, column, *truth),
                (_, Some((number, None))) => sheet.write_number(row, column, number),
                (_, Some((number, Some(format)))) => {
                    // In too narrow a column, Excel shows only hashes.
                    sheet.set_column_width(column, 21)?;
                    let format = Format::new().set_num_format(format);
                    sheet.write_number_with_format(row, column, number, &format)
                }
                (_, None) => sheet.write_string(row, column, cell_text(value)),
            }?;
        }
        self.reviewing.iter_mut().for_each(|reviewing| reviewing.add(cells, row == 0));
        self.rows += 1;
        Ok(())
    }

    /// Writes the file.
    pub fn save(mut self, writer: impl Write + Send) -> Result<(), XlsxError> {
        if let Some(reviewing) = self.reviewing.filter(|_| self.rows > 1) {
            reviewing.finish(&mut self.workbook, self.rows - 1)?;
        }
        self.workbook.save_to_writer(writer).map(drop)
    }
}
