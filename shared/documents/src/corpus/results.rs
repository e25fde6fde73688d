//! A table of results: a file's own columns, then those that a command adds.

use std::collections::HashMap;

use sequitur_types::{Evidence, EvidenceKind, Verdict};
use serde_json::Value;

use super::Record;
use super::spreadsheet::{Cell, cell_text};

/// The last column, which says why a row has no result.
pub const ERROR_COLUMN: &str = "error";

/// The most characters of evidence in a cell, well under what a workbook's cell holds.
const LONGEST_REASON: usize = 2000;

/// The columns of all records together. Those of JSON and XML can differ from one to the next.
#[derive(Clone, Default)]
pub struct Columns {
    /// In the order in which they were met.
    pub names: Vec<String>,
    /// Where each name stands; it may do so several times.
    places: HashMap<String, Vec<usize>>,
}

impl Columns {
    /// The column of each of a record's cells. One that is new goes at the end.
    pub fn places(&mut self, record: &Record) -> Vec<usize> {
        let mut uses = HashMap::<&str, usize>::new();
        let place = |(name, _)| {
            let earlier = uses.entry(name).or_default();
            let places = self.places.entry(name.to_owned()).or_default();
            if *earlier == places.len() {
                places.push(self.names.len());
                self.names.push(name.to_owned());
            }
            *earlier += 1;
            places[*earlier - 1]
        };
        record.cells().map(place).collect()
    }

    /// A record's cell in each of the columns so far.
    pub fn cells(&mut self, record: &Record) -> Vec<Cell> {
        let places = self.places(record);
        let mut row = vec![Cell::default(); self.names.len()];
        for (index, (place, (_, value))) in places.into_iter().zip(record.cells()).enumerate() {
            row[place] = Cell { value: value.clone(), is_time: record.is_time(index) };
        }
        row
    }

    /// The same as texts.
    pub fn row(&mut self, record: &Record) -> Vec<String> {
        self.cells(record).iter().map(|cell| cell_text(&cell.value).into_owned()).collect()
    }
}

/// The names of the three columns for a method's verdicts.
pub fn verdict_columns(method: &str) -> [String; 3] {
    ["", " score", " reason"].map(|part| format!("{method}{part}"))
}

/// What a verdict has in those.
pub fn verdict_cells(verdict: &Verdict) -> [Value; 3] {
    let probability = verdict.label.as_ref().and_then(|label| verdict.scores.get(label));
    let score = probability.or(verdict.score.as_ref());
    let no_label = if score.is_some() { "" } else { "abstains" };
    // A cell has no marks, so a note that only points at words says nothing there.
    let is_telling = |evidence: &&Evidence| match evidence.kind {
        EvidenceKind::Attention => false,
        EvidenceKind::Abstention => verdict.label.is_none(),
        _ => true,
    };
    let notes = verdict.evidence.iter().filter(is_telling).map(|evidence| evidence.note.as_str());
    [
        verdict.label.as_ref().map_or(no_label, |label| label.name()).into(),
        score.map(|score| (score * 1e4).round() / 1e4).into(),
        Vec::from_iter(notes).join(" ").chars().take(LONGEST_REASON).collect::<String>().into(),
    ]
}
