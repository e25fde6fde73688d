//! Verdicts as a spreadsheet: the file's own columns, then three for each method.

use std::io::Write;

use anyhow::{Context, Result};
use rust_xlsxwriter::Workbook;
use sequitur::unstable;
use sequitur::{EvidenceKind, Method, Record, Verdict};
use serde_json::Value;

use super::survey::Columns;
use super::{Format, Outcomes, Sink, first_error};

/// The most characters of evidence in a cell, well under what a workbook's cell holds.
const LONGEST_REASON: usize = 2000;

/// A file format that takes rows of cells.
trait Grid {
    fn row(&mut self, cells: &[Value]) -> Result<()>;
    fn flush(&mut self) -> Result<()>;
    fn finish(self) -> Result<()>;
}

struct Sheet<G> {
    grid: G,
    columns: Columns,
}

pub fn open<'a>(
    format: Format,
    writer: impl Write + Send + 'a,
    methods: &[&Method],
    columns: Columns,
) -> Result<Box<dyn Sink + 'a>> {
    if format == Format::Xlsx {
        return Ok(Box::new(Sheet::new(Xlsx::new(writer)?, methods, columns)?));
    }
    let separator = if format == Format::Tsv { b'\t' } else { b',' };
    Ok(Box::new(Sheet::new(
        csv::WriterBuilder::new().delimiter(separator).from_writer(writer),
        methods,
        columns,
    )?))
}

impl<G: Grid> Sheet<G> {
    fn new(mut grid: G, methods: &[&Method], columns: Columns) -> Result<Self> {
        let ours = methods.iter().flat_map(|method| {
            ["", " score", " reason"].map(|part| format!("{}{part}", method.name()))
        });
        let mut header = columns.names.clone();
        for name in ours.chain(["error".to_owned()]) {
            let mut candidates =
                [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
            header.extend(candidates.find(|candidate| !header.contains(candidate)));
        }
        grid.row(&Vec::from_iter(header.into_iter().map(Value::from)))?;
        Ok(Self { grid, columns })
    }
}

impl<G: Grid> Sink for Sheet<G> {
    fn add(&mut self, record: &Record, outcomes: &Outcomes) -> Result<()> {
        let places = self.columns.places(record);
        let mut cells = vec![Value::Null; self.columns.names.len()];
        places
            .into_iter()
            .zip(record.cells())
            .for_each(|(place, (_, cell))| cells[place] = cell.clone());
        cells.extend(
            outcomes
                .iter()
                .flat_map(|outcome| outcome.as_ref().map(verdict_cells).unwrap_or_default()),
        );
        cells.push(first_error(outcomes).map(ToString::to_string).into());
        self.grid.row(&cells).with_context(|| format!("Cannot write pair {}", record.id))
    }

    fn flush(&mut self) -> Result<()> {
        self.grid.flush()
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.grid.finish()
    }
}

fn verdict_cells(verdict: &Verdict) -> [Value; 3] {
    let score = verdict
        .label
        .as_ref()
        .and_then(|label| verdict.scores.get(label))
        .or(verdict.score.as_ref());
    let no_label = if score.is_some() { "" } else { "abstains" };
    // A cell has no marks, so a note that only points at words says nothing there.
    let is_telling = |kind| {
        kind != EvidenceKind::Attention
            && (kind != EvidenceKind::Abstention || verdict.label.is_none())
    };
    let notes = verdict
        .evidence
        .iter()
        .filter(|evidence| is_telling(evidence.kind))
        .map(|evidence| evidence.note.as_str());
    [
        verdict.label.as_ref().map_or(no_label, |label| label.name()).into(),
        score.map(|score| (score * 1e4).round() / 1e4).into(),
        Vec::from_iter(notes).join(" ").chars().take(LONGEST_REASON).collect::<String>().into(),
    ]
}

impl<W: Write> Grid for csv::Writer<W> {
    fn row(&mut self, cells: &[Value]) -> Result<()> {
        // As an I/O error, by which a closed pipe is recognised.
        self.write_record(cells.iter().map(inert)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            kind => anyhow::anyhow!("the file changed while it was read ({kind:?})"),
        })
    }

    fn flush(&mut self) -> Result<()> {
        Ok(csv::Writer::flush(self)?)
    }

    fn finish(mut self) -> Result<()> {
        Grid::flush(&mut self)
    }
}

/// A cell's text, behind an apostrophe if a spreadsheet would take it for a formula.
fn inert(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => unstable::inert(text),
        other => other.to_string(),
    }
}

/// Its rows wait in a temporary file, not in memory.
struct Xlsx<W> {
    writer: W,
    workbook: Workbook,
    rows: u32,
}

impl<W> Xlsx<W> {
    fn new(writer: W) -> Result<Self> {
        let mut workbook = Workbook::new();
        workbook
            .add_worksheet_with_constant_memory()?
            .set_name("Verdicts")?
            .set_freeze_panes(1, 0)?;
        Ok(Self { writer, workbook, rows: 0 })
    }
}

impl<W: Write + Send> Grid for Xlsx<W> {
    fn row(&mut self, cells: &[Value]) -> Result<()> {
        let (sheet, row) = (self.workbook.worksheet_from_index(0)?, self.rows);
        for (cell, column) in cells.iter().zip(0..) {
            let written = match cell {
                Value::Null => continue,
                Value::Bool(truth) => sheet.write_boolean(row, column, *truth),
                Value::String(text) => sheet.write_string(row, column, text),
                // Excel keeps fifteen digits, and an id may have more.
                other => match other.as_f64().filter(|number| number.abs() < 1e15) {
                    Some(number) => sheet.write_number(row, column, number),
                    None => sheet.write_string(row, column, other.to_string()),
                },
            };
            written.context(
                "a workbook holds 1,048,576 rows and 32,767 characters a cell. Write CSV instead",
            )?;
        }
        self.rows += 1;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.workbook.save_to_writer(&mut self.writer)?;
        Ok(self.writer.flush()?)
    }
}
