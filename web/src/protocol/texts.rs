//! Texts to label, pasted or in a file.

use sequitur::corpus::results::{Columns, ERROR_COLUMN};
use sequitur::corpus::spreadsheet::{add_columns, cell_text, to_csv};
use sequitur::uses::label::{Labeller, Labelling};
use sequitur::{Message, Reader};
use serde::{Deserialize, Serialize};

use super::files::options_for;

/// The most texts that the page labels at once.
pub const MOST_TEXTS: usize = 20_000;

/// Texts to label, with all else that their file has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Texts {
    pub header: Vec<String>,
    pub rows: Vec<TextRow>,
    /// Which column was taken, and what was passed over, as sentences for the visitor.
    pub notes: Vec<Message>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TextRow {
    /// Or why the row has none.
    pub text: Result<String, Message>,
    pub cells: Vec<String>,
}

impl Texts {
    /// One on each line.
    pub fn pasted(text: &str) -> Self {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let row = |line: &str| TextRow { text: Ok(line.to_owned()), cells: vec![line.to_owned()] };
        Self { header: vec!["text".to_owned()], rows: lines.map(row).collect(), notes: Vec::new() }
    }

    /// It stops one text past the [limit](MOST_TEXTS).
    pub fn read(name: &str, bytes: &[u8], column: &str, encoding: &str) -> sequitur::Result<Self> {
        let mut options = options_for(bytes, encoding);
        options.sentence = Some(column.trim().to_owned()).filter(|column| !column.is_empty());
        let mut columns = Columns::default();
        let mut rows = Vec::new();
        let mut reader = Reader::new(bytes, &options.for_texts_in(name))?;
        for record in reader.by_ref().take(MOST_TEXTS + 1) {
            let record = record?;
            let text = record.single_text().map(str::to_owned).map_err(Message::from);
            rows.push(TextRow { text, cells: columns.row(&record) });
        }
        let notes = reader.notes().iter().cloned().chain(reader.columns_taken()).collect();
        Ok(Self { header: columns.names, rows, notes })
    }

    /// As `label --out` writes them, given the `outcome` of each row.
    pub fn to_csv(
        &self,
        labeller: &Labeller,
        outcome: impl Fn(usize) -> Result<Labelling, Message>,
    ) -> String {
        let mut header = self.header.clone();
        add_columns(
            &mut header,
            labeller.columns(&self.header).into_iter().chain([ERROR_COLUMN.to_owned()]),
        );
        let width = header.len();
        let rows = self.rows.iter().enumerate().map(|(at, row)| {
            let outcome = outcome(at);
            let mut cells = row.cells.clone();
            cells.resize(self.header.len(), String::new());
            let ours = outcome.iter().flat_map(|labelling| labeller.cells(labelling));
            cells.extend(ours.map(|value| cell_text(&value).into_owned()));
            cells.resize(width - 1, String::new());
            cells.push(outcome.err().unwrap_or_default().into());
            cells
        });
        to_csv([header].into_iter().chain(rows))
    }
}

#[cfg(test)]
mod tests {
    use sequitur::uses::label::Choice;

    use super::*;

    #[test]
    fn a_download_has_every_row_and_column_of_the_file() {
        let file =
            "{\"id\": 7, \"message\": \"=late\"}\n{\"message\": \"Torn\", \"shop\": \"Leeds\"}\n";
        let texts = Texts::read("in.jsonl", file.as_bytes(), "", "").unwrap();
        let labeller = Labeller::new(Choice::lines("a\nb"), false).unwrap();
        let first = r#"{"chosen": [1], "scores": [0.25, 0.75], "is_truncated": false}"#;
        let outcomes = [Ok(serde_json::from_str(first).unwrap()), Err("stopped".into())];
        let expected = "\u{feff}id,message,shop,label,probability,error\n7,'=late,,b,0.75,\n,Torn,Leeds,,,stopped\n";
        assert_eq!(texts.to_csv(&labeller, |row| outcomes[row].clone()), expected);
    }
}
