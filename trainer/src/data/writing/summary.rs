//! What a pass over a file learns without judging it.

use anyhow::{Context, Result, ensure};
use sequitur::corpus::results::Columns;
use sequitur::corpus::spreadsheet::{cell_sized, cell_text};
use sequitur::{ReadOptions, Reader, Record};
use store::models::TaskSpec;

use crate::data::input::Input;
use crate::data::labelled::SINGLE_TEXTS;
use crate::report::warnings::Ids;

/// More columns than this come only from JSON whose every line has keys of its own.
const MOST_COLUMNS: usize = 10_000;

#[derive(Default)]
pub struct FileSummary {
    pub records: usize,
    pub longest_id: usize,
    pub columns: Columns,
    /// For each column, the most cells of a workbook that one of its texts needs.
    pub cells_needed: Vec<usize>,
    ids: Ids,
}

impl FileSummary {
    /// Reads the whole file, and tells the user what is remarkable in it.
    pub fn of(input: &Input, options: &ReadOptions, spec: &TaskSpec) -> Result<Self> {
        let mut reader = input.reader(options)?;
        let mut summary = Self::default();
        for record in reader.by_ref() {
            let record = record.with_context(|| input.failure())?;
            summary.add(&record);
            summary.add_columns(&record);
            ensure!(
                summary.columns.names.len() <= MOST_COLUMNS,
                "{} has over {MOST_COLUMNS} columns.",
                input.name
            );
        }
        check_has_pairs(&reader, input, spec)?;
        summary.remark(input, &reader);
        Ok(summary)
    }

    pub fn add(&mut self, record: &Record) {
        self.records += 1;
        self.longest_id = self.longest_id.max(record.id.chars().count());
        self.ids.add(&record.id);
    }

    fn add_columns(&mut self, record: &Record) {
        let places = self.columns.places(record);
        self.cells_needed.resize(self.columns.names.len(), 1);
        for (place, (_, cell)) in places.into_iter().zip(record.cells()) {
            let needed = cell_sized(&cell_text(cell)).count();
            self.cells_needed[place] = needed.max(self.cells_needed[place]);
        }
    }

    pub fn remark(&self, input: &Input, reader: &Reader<'_>) {
        input.remark(reader.columns_taken().as_ref(), reader.notes());
        self.ids.warn(&input.name);
    }
}

pub fn check_has_pairs(reader: &Reader<'_>, input: &Input, spec: &TaskSpec) -> Result<()> {
    ensure!(
        spec.reads_single_texts || !reader.has_single_sentences(),
        "{} {SINGLE_TEXTS}",
        input.name
    );
    Ok(())
}
