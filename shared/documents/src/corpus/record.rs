//! One entry of a file.

use std::borrow::Cow;
use std::sync::Arc;

use sequitur_types::{Error, Label, Message, Pair, Result, message};
use serde_json::Value;

use super::columns::{CATEGORY, CHECKED_SOURCES, SOURCE, simplified};
use super::contexts::Context;
use super::spreadsheet::{cell_text, continuation};

/// One entry of a file of pairs, with all its cells.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Record {
    /// The file's name for the pair, or else its position, counted from 1.
    pub id: String,
    /// The line or the row on which it starts, counted from 1.
    pub line: usize,
    /// The text that is given. A file of single sentences has none.
    pub premise: String,
    /// The text that may follow from it.
    pub hypothesis: String,
    /// In a file of answers, what this one replies to.
    pub question: Option<String>,
    /// In such a file, each source that it has. The premise is all of them together.
    pub contexts: Vec<Context>,
    /// Its label. Only a `Corpus` reads labels.
    pub gold: Option<Label>,
    /// Its similarity score. Only a `Corpus` reads those.
    pub score: Option<f64>,
    pub(super) columns: Arc<[String]>,
    pub(super) cells: Vec<Value>,
    pub(super) times: Vec<usize>,
    /// Why its cells cannot be trusted.
    pub(super) problem: Option<Message>,
    pub(super) hypothesis_column: Option<usize>,
    pub(super) max_chars: usize,
    pub(super) is_single: bool,
}

impl Record {
    /// The record as a pair. A broken row, or an empty or oversized text, fails here and not when
    /// the file is read, so that it does not cost the others their verdicts.
    pub fn pair(&self) -> Result<Pair> {
        self.check()?;
        if self.is_single {
            return Pair::single(&self.hypothesis, self.max_chars);
        }
        Pair::with_limit(&self.premise, &self.hypothesis, self.max_chars)
    }

    /// Its one text, in a file of those. An empty one is no failure.
    pub fn single_text(&self) -> Result<&str> {
        self.check()?;
        match self.hypothesis.chars().count() > self.max_chars {
            true => Err(Error::at(
                self.line,
                message!(
                    "cell-too-long",
                    "the text is over the limit of {limit} characters.",
                    limit = self.max_chars
                ),
            )),
            false => Ok(&self.hypothesis),
        }
    }

    /// The text in a column, whose name may be in any letter case.
    pub fn field(&self, column: &str) -> Option<Cow<'_, str>> {
        let column = simplified(column);
        Some(self.text(self.columns.iter().position(|name| simplified(name) == column)?))
    }

    /// What it has in the column of a text's own label: the one that was `chosen`, or one such as "category".
    pub fn category(&self, chosen: Option<&str>) -> Result<Option<Cow<'_, str>>> {
        let column =
            CATEGORY.find(&self.columns, chosen).map_err(|cause| Error::at(self.line, cause))?;
        Ok(column.map(|column| self.text(column)).filter(|text| !text.is_empty()))
    }

    /// Whether it has a column of sources, even one that was not read.
    pub fn has_sources(&self) -> bool {
        SOURCE.is_among(&self.columns, None) || self.columns.iter().any(|it| it == CHECKED_SOURCES)
    }

    /// Its cells, with their columns' names. A cell beyond the last column has an empty one.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &Value)> {
        let names = self.columns.iter().map(String::as_str).chain(std::iter::repeat(""));
        let cells = self.cells.iter().chain(std::iter::repeat(&Value::Null));
        names.zip(cells).take(self.columns.len().max(self.cells.len()))
    }

    /// Whether the text of the cell at this index stands for a workbook's date, time or duration.
    pub fn is_time(&self, cell: usize) -> bool {
        self.times.contains(&cell)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.problem.as_ref().map_or(Ok(()), |problem| Err(Error::at(self.line, problem.clone())))
    }

    pub(super) fn text(&self, column: usize) -> Cow<'_, str> {
        self.cells.get(column).map(text).unwrap_or_default()
    }

    /// The same, with the rest of a text that was too long for one cell of a workbook.
    pub(super) fn whole_text(&self, column: usize) -> String {
        let is_continued = |name: &&String| **name == continuation(&self.columns[column]);
        match self.columns[column + 1..].iter().take_while(is_continued).count() {
            0 => self.text(column).into_owned(),
            more => {
                let parts = self.cells.iter().skip(column).take(1 + more);
                String::from_iter(parts.map(cell_text)).trim().to_owned()
            }
        }
    }
}

/// A cell as text, without the white space around it.
pub fn text(cell: &Value) -> Cow<'_, str> {
    cell.as_str().map_or_else(|| cell_text(cell), |text| text.trim().into())
}
