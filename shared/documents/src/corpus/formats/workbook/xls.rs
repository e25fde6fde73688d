//! Excel's workbook before 2007.

use std::io::Cursor;

use calamine::{Data, Reader, Xls, XlsError, XlsOptions};
use sequitur_types::Result;

use super::{Sheet, Workbook, damaged, too_large};

pub fn open(bytes: &[u8], limit: usize) -> Result<impl Workbook> {
    let mut options = XlsOptions::default();
    options.max_cells = limit / size_of::<Data>();
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
        XlsError::CellLimitExceeded { .. } => too_large(limit),
        cause => damaged(cause),
    })
}

impl Workbook for Xls<Cursor<&[u8]>> {
    fn sheet_names(&self) -> Vec<String> {
        Reader::sheet_names(self)
    }

    fn sheet(&mut self, name: &str, limit: usize) -> Result<Sheet> {
        Sheet::of(&self.worksheet_range(name).map_err(damaged)?, limit)
    }
}
