//! Texts to label, pasted or in a file.

use sequitur::corpus::results::{Columns, ERROR_COLUMN};
use sequitur::corpus::spreadsheet::{Cell, add_columns};
use sequitur::corpus::{names_texts, sheet_names};
use sequitur::uses::label::{LabelCells, Labeller, Labelling};
use sequitur::{Message, ReadOptions, Reader};
use serde::{Deserialize, Serialize};

use super::files::{TextPlace, options_for};
use super::pasted;

/// The most texts that the page labels at once.
pub const MOST_TEXTS: usize = 20_000;

/// Texts to label, with all else that their file has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Texts {
    pub header: Vec<String>,
    pub rows: Vec<TextRow>,
    /// Which column was taken, and what was passed over, as sentences for the visitor.
    pub notes: Vec<Message>,
    /// Only a workbook has any.
    pub sheets: Vec<String>,
    /// Why there are no rows. Another column or sheet may have some.
    pub problem: Option<Message>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TextRow {
    /// Or why the row has none.
    pub text: Result<String, Message>,
    pub cells: Vec<Cell>,
    pub label: LabelCells,
}

impl Texts {
    /// One in each row. Of several columns, the longest has the texts, and the last of the others any labels.
    pub fn pasted(text: &str) -> Self {
        let mut rows = pasted::rows(text);
        let columns = 0..rows.first().map_or(1, Vec::len);
        let length = |&column: &usize| rows.iter().map(|row| row[column].len()).sum::<usize>();
        let of_texts = columns.clone().max_by_key(length).unwrap_or(0);
        let of_labels = columns.clone().rfind(|&column| column != of_texts);
        let has_header = rows.len() > 1 && names_texts(&rows[0][of_texts]);
        let name =
            |at| if at == of_texts { "text".to_owned() } else { format!("column {}", at + 1) };
        let header = if has_header { rows.remove(0) } else { columns.map(name).collect() };
        let row = |cells: Vec<String>| TextRow {
            text: Ok(cells[of_texts].clone()),
            label: LabelCells {
                label: of_labels.map(|at| cells[at].clone()).unwrap_or_default(),
                ..LabelCells::default()
            },
            cells: cells.into_iter().map(Cell::plain).collect(),
        };
        Self { header, rows: rows.into_iter().map(row).collect(), ..Self::default() }
    }

    /// Those of a file. It stops one text past the [limit](MOST_TEXTS).
    pub fn read(name: &str, bytes: &[u8], place: &TextPlace) -> Self {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let mut options = options_for(bytes, &place.encoding);
        options.sentence = given(&place.column);
        options.sheet = given(&place.sheet);
        let sheets = sheet_names(bytes, &options);
        let texts = Self::of(bytes, &options.clone().for_texts_in(name), MOST_TEXTS + 1);
        let texts = texts.unwrap_or_else(|problem| {
            // Any table has a first column, so this finds the names that there are to choose from.
            options.sentence = Some("1".to_owned());
            let header = Self::of(bytes, &options, 1).unwrap_or_default().header;
            Self { header, problem: Some(problem.into()), ..Self::default() }
        });
        Self { sheets, ..texts }
    }

    fn of(bytes: &[u8], options: &ReadOptions, most: usize) -> sequitur::Result<Self> {
        let mut columns = Columns::default();
        let mut rows = Vec::new();
        let mut reader = Reader::new(bytes, options)?;
        for record in reader.by_ref().take(most) {
            let record = record?;
            rows.push(TextRow {
                text: record.single_text().map(str::to_owned).map_err(Message::from),
                cells: columns.cells(&record),
                label: LabelCells::of(&record, None).unwrap_or_default(),
            });
        }
        let notes = reader.notes().iter().cloned().chain(reader.columns_taken()).collect();
        Ok(Self { header: columns.names, rows, notes, ..Self::default() })
    }

    /// As `label --out` writes them, given the `outcome` of each row.
    pub fn table(
        &self,
        labeller: &Labeller,
        outcome: impl Fn(usize) -> Result<Labelling, Message>,
    ) -> Vec<Vec<Cell>> {
        let mut header = self.header.clone();
        add_columns(
            &mut header,
            labeller.columns(&self.header).into_iter().chain([ERROR_COLUMN.to_owned()]),
        );
        let width = header.len();
        let rows = self.rows.iter().enumerate().map(|(at, row)| {
            let outcome = outcome(at);
            let mut cells = row.cells.clone();
            cells.resize(self.header.len(), Cell::default());
            cells.extend(outcome.iter().flat_map(|it| labeller.cells(it)).map(Cell::plain));
            cells.resize(width - 1, Cell::default());
            cells.push(Cell::plain(outcome.err().map(String::from)));
            cells
        });
        [header.into_iter().map(Cell::plain).collect()].into_iter().chain(rows).collect()
    }
}

#[cfg(test)]
mod tests {
    use sequitur::uses::label::Choice;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_download_has_every_row_and_column_of_the_file() {
        let file =
            "{\"id\": 7, \"message\": \"=late\"}\n{\"message\": \"Torn\", \"shop\": \"Leeds\"}\n";
        let texts = Texts::read("in.jsonl", file.as_bytes(), &TextPlace::default());
        let labeller = Labeller::new(Choice::lines("a\nb"), false).unwrap();
        let first = r#"{"chosen": [1], "scores": [0.25, 0.75], "is_truncated": false}"#;
        let first = serde_json::from_str::<Labelling>(first).unwrap().corrected(vec![0]);
        let outcomes = [Ok(first), Err("stopped".into())];
        let table = texts.table(&labeller, |row| outcomes[row].clone());
        let values = table.iter().map(|row| Vec::from_iter(row.iter().map(|cell| &cell.value)));
        let expected = json!([
            [
                "id", "message", "shop", "label", "probability", "runner-up", "review",
                "suggested", "error"
            ],
            [7, "=late", null, "a", 1.0, "b", "corrected", "b", null],
            [null, "Torn", "Leeds", null, null, null, null, null, "stopped"],
        ]);
        assert_eq!(json!(Vec::from_iter(values)), expected);
    }

    #[test]
    fn a_pasted_header_is_no_text() {
        let texts = Texts::pasted("ref\tMessage\n7\tIt is late.");
        assert_eq!((texts.header.join(" "), texts.rows.len()), ("ref Message".to_owned(), 1));
        assert_eq!(Texts::pasted("7\tThanks\n8\tIt is late.").rows.len(), 2);
    }

    #[test]
    fn a_table_whose_texts_are_not_found_still_has_columns_to_choose_from() {
        let texts = Texts::read("in.csv", b"ref,note\n1,storm\n", &TextPlace::default());
        assert!(texts.problem.is_some());
        assert_eq!(texts.header, ["ref", "note"]);
    }
}
