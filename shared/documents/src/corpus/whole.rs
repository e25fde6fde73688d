//! A file read to its end, with its labels.

use std::collections::HashMap;
use std::io::Read;

use sequitur_types::{Error, Label, Message, Result, message};
use serde::Serialize;

use super::columns::{LABEL, SCORE, simplified};
use super::gold::{Vocabulary, key};
use super::{GoldKind, ReadOptions, Reader, Record};

/// All the records of a file, with their gold labels and scores.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Corpus {
    /// The format that was recognised, in words.
    pub format: String,
    /// In the file's order, those without a label too.
    pub records: Vec<Record>,
    /// The values of the label's column, in the order in which they first occur.
    pub labels: Vec<LabelCount>,
    /// What was passed over or assumed, as sentences for the user.
    pub notes: Vec<Message>,
    /// Which columns have the texts, as another such sentence.
    pub columns_taken: Option<Message>,
}

/// A value in the label's column.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelCount {
    /// As the file first spells it.
    pub value: String,
    /// What it was taken to mean: `None` for no label, as with SNLI's `-`.
    pub label: Option<Label>,
    /// How many records have it.
    pub records: usize,
}

impl Corpus {
    /// Reads any file that [`Reader`] does. A label that is unknown or ambiguous is an error.
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self> {
        let mut reader = Reader::new(input, options)?;
        let mut records = reader.by_ref().collect::<Result<Vec<_>>>()?;
        let labels = match options.gold {
            GoldKind::Scores => Vec::new(),
            _ => label(&mut records, options, reader.has_single_sentences())?,
        };
        for record in records.iter_mut().filter(|record| record.problem.is_none()) {
            record.score = score(record, options)?;
        }
        Ok(Self {
            format: reader.format().to_owned(),
            records,
            labels,
            notes: reader.notes().to_vec(),
            columns_taken: reader.columns_taken(),
        })
    }
}

/// What is no number is an error only where the scores are what was asked for.
fn score(record: &Record, options: &ReadOptions) -> Result<Option<f64>> {
    let number = |text: &str| text.replace(',', ".").parse().ok().filter(|x: &f64| x.is_finite());
    if options.gold != GoldKind::Scores {
        let column = SCORE.find(&record.columns, None).unwrap_or(None);
        return Ok(column.and_then(|column| number(&record.text(column))));
    }
    let column = match SCORE.find(&record.columns, options.label.as_deref()) {
        Ok(None) => LABEL.find(&record.columns, None),
        found => found,
    };
    let column = column.map_err(|cause| Error::at(record.line, cause))?;
    let text = column.map(|column| record.text(column)).filter(|text| !text.is_empty());
    let no_number = |text: &str| {
        message!(
            "score-not-number",
            "the score {text} is no number. Mend it, or name the scores' column with --label.",
            text = format!("{text:.40}")
        )
    };
    text.map(|text| number(&text).ok_or_else(|| Error::at(record.line, no_number(&text))))
        .transpose()
}

fn label(
    records: &mut [Record],
    options: &ReadOptions,
    holds_sentences: bool,
) -> Result<Vec<LabelCount>> {
    // Each distinct value with the line that first has it, and the index of each record's.
    let mut counts = Vec::new();
    let mut lines = Vec::new();
    let mut indices = Vec::new();
    let mut index_of = HashMap::new();
    let mut column_name = String::new();
    for record in records.iter() {
        let column = match &record.problem {
            None => LABEL
                .find(&record.columns, options.label.as_deref())
                .map_err(|cause| Error::at(record.line, cause))?
                // A column called "answer" is the hypothesis, where no other is.
                .filter(|&column| Some(column) != record.hypothesis_column),
            Some(_) => None,
        };
        indices.push(column.map(|column| {
            let value = record.text(column);
            let index = *index_of.entry(key(&value)).or_insert_with(|| {
                column_name = qualified(record, column);
                counts.push(LabelCount { value: value.into_owned(), label: None, records: 0 });
                lines.push(record.line);
                counts.len() - 1
            });
            counts[index].records += 1;
            index
        }));
    }
    let vocabulary = Vocabulary::new(
        &column_name,
        index_of.into_keys().collect(),
        &options.labels,
        holds_sentences,
    );
    for (count, line) in counts.iter_mut().zip(lines) {
        count.label =
            vocabulary.label(&count.value, options.gold).map_err(|cause| Error::at(line, cause))?;
    }
    for (record, index) in records.iter_mut().zip(indices) {
        record.gold = index.and_then(|index| counts[index].label.clone());
    }
    Ok(counts)
}

/// A column's name. MSRP's "Quality" is told from any other by the columns beside it.
fn qualified(record: &Record, column: usize) -> String {
    let is_msrp = record.columns.iter().any(|name| simplified(name) == "1string");
    format!("{}{}", if is_msrp { "msrp " } else { "" }, record.columns[column])
}
