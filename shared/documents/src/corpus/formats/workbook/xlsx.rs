//! Excel's workbook since 2007.

use std::io::Cursor;

use calamine::{Reader, Xlsx, XlsxError};
use sequitur_types::Result;

use super::{Sheet, Workbook, damaged};

pub fn open(bytes: &[u8]) -> Result<impl Workbook> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

impl Workbook for Xlsx<Cursor<&[u8]>> {
    fn sheet_names(&self) -> Vec<String> {
        Reader::sheet_names(self)
    }

    fn sheet(&mut self, name: &str, limit: usize) -> Result<Sheet> {
        let mut sheet = Sheet::default();
        let mut cells = match self.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            cells => cells.map_err(damaged)?,
        };
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.add(cell.get_position(), cell.get_value().clone().into(), limit)?;
        }
        Ok(sheet)
    }
}
