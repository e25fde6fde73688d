//! Results as a spreadsheet: the file's own columns, then ours. Verdicts take three for each method.

use std::io::Write;

use anyhow::{Context, Result};
use sequitur::Record;
use sequitur::corpus::results::{Columns, ERROR_COLUMN, verdict_cells};
use sequitur::corpus::spreadsheet::{
    Cell, add_columns, cell_sized, cell_text, continuation, inert,
};
use sequitur::uses::label::Labeller;
use serde_json::Value;

use super::summary::FileSummary;
use super::xlsx::Workbook;
use super::{Format, Outcomes, Sink, first_error};

/// A file format that takes rows of cells.
pub trait Grid {
    fn row(&mut self, cells: &[Cell]) -> Result<()>;
    fn flush(&mut self) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}

pub struct Sheet<'a> {
    grid: Box<dyn Grid + 'a>,
    columns: Columns,
    cells_needed: Vec<usize>,
}

impl<'a> Sheet<'a> {
    /// It has the columns of the surveyed file, then `ours`, then one for errors.
    pub fn open(
        format: Format,
        writer: impl Write + Send + 'a,
        is_file: bool,
        ours: Vec<String>,
        summary: &FileSummary,
    ) -> Result<Self> {
        Self::new(format, writer, is_file, ours, summary, None)
    }

    /// The same with the columns of a `labeller`. As a workbook, it is made for review.
    pub fn of_labels(
        format: Format,
        writer: impl Write + Send + 'a,
        is_file: bool,
        labeller: &Labeller,
        summary: &FileSummary,
    ) -> Result<Self> {
        let ours = labeller.columns(&summary.columns.names);
        Self::new(format, writer, is_file, ours, summary, Some(labeller))
    }

    fn new(
        format: Format,
        mut writer: impl Write + Send + 'a,
        is_file: bool,
        ours: Vec<String>,
        summary: &FileSummary,
        labeller: Option<&Labeller>,
    ) -> Result<Self> {
        let columns = summary.columns.clone();
        let mut cells_needed = summary.cells_needed.clone();
        let mut grid: Box<dyn Grid> = if format == Format::Xlsx {
            let labels = labeller.map(|labeller| labeller.layout(cells_needed.iter().sum()));
            Box::new(Workbook::new(writer, summary.records, labels)?)
        } else {
            cells_needed.fill(1);
            // Excel knows UTF-8 by this mark, which would only be in the way in a pipe.
            if format == Format::Csv && is_file {
                writer.write_all("\u{feff}".as_bytes())?;
            }
            let separator = if format == Format::Tsv { b'\t' } else { b',' };
            Box::new(csv::WriterBuilder::new().delimiter(separator).from_writer(writer))
        };
        let mut header = Vec::new();
        for (name, &cells) in columns.names.iter().zip(&cells_needed) {
            header.push(name.clone());
            header.extend(std::iter::repeat_n(continuation(name), cells - 1));
        }
        add_columns(&mut header, ours.into_iter().chain([ERROR_COLUMN.to_owned()]));
        grid.row(&Vec::from_iter(header.into_iter().map(Cell::plain)))?;
        Ok(Self { grid, columns, cells_needed })
    }

    pub fn row(
        &mut self,
        record: &Record,
        ours: Vec<Value>,
        error: Option<&sequitur::Error>,
    ) -> Result<()> {
        let own = self.columns.cells(record);
        let mut cells = Vec::new();
        for (cell, &needed) in own.into_iter().zip(&self.cells_needed) {
            let end = cells.len() + needed;
            let parts = (needed > 1)
                .then(|| Vec::from_iter(cell_sized(&cell_text(&cell.value)).map(Cell::plain)));
            cells.extend(parts.filter(|parts| parts.len() > 1).unwrap_or_else(|| vec![cell]));
            cells.resize(end, Cell::default());
        }
        cells.extend(ours.into_iter().map(Cell::plain));
        cells.push(Cell::plain(error.map(ToString::to_string)));
        self.grid.row(&cells).with_context(|| format!("Cannot write row {}", record.id))
    }
}

impl Sink for Sheet<'_> {
    fn add(&mut self, record: &Record, outcomes: &Outcomes) -> Result<()> {
        let verdicts = outcomes.iter().map(|outcome| outcome.as_ref().map(verdict_cells));
        self.row(
            record,
            verdicts.flat_map(Result::unwrap_or_default).collect(),
            first_error(outcomes),
        )
    }

    fn flush(&mut self) -> Result<()> {
        self.grid.flush()
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.grid.finish()
    }
}

impl<W: Write> Grid for csv::Writer<W> {
    fn row(&mut self, cells: &[Cell]) -> Result<()> {
        let texts = cells.iter().map(|cell| inert(&cell_text(&cell.value)));
        // As an I/O error, by which a closed pipe is recognised.
        self.write_record(texts).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            kind => anyhow::anyhow!("the file changed while it was read ({kind:?})"),
        })
    }

    fn flush(&mut self) -> Result<()> {
        Ok(csv::Writer::flush(self)?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Grid::flush(&mut *self)
    }
}
