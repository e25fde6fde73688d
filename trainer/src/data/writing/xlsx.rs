//! Rows as an Excel workbook.

use std::env;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use sequitur::corpus::spreadsheet::{Cell, LabelLayout};
use sequitur_export::Xlsx;

use super::sheet::Grid;
use crate::system::panics;

pub struct Workbook<W> {
    writer: W,
    xlsx: Xlsx,
}

impl<W> Workbook<W> {
    pub fn new(writer: W, records: usize, labels: Option<LabelLayout>) -> Result<Self> {
        let most = Xlsx::MOST_ROWS;
        ensure!(
            records <= most,
            "A workbook holds {most} pairs, not {records}. Write CSV instead."
        );
        Ok(Self { writer, xlsx: Xlsx::new(labels)? })
    }
}

impl<W: Write + Send> Grid for Workbook<W> {
    fn row(&mut self, cells: &[Cell]) -> Result<()> {
        writing(|| Ok(self.xlsx.add(cells)?))
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let Self { mut writer, xlsx } = *self;
        writing(|| Ok(xlsx.save(&mut writer)?))?;
        Ok(writer.flush()?)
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
