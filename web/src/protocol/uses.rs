//! The requests of the Check and Label tasks, which an encoder's worker answers.

use sequitur::corpus::results::{Columns, ERROR_COLUMN};
use sequitur::corpus::spreadsheet::{add_columns, cell_text, to_csv};
use sequitur::uses::check::{CheckedSentence, Source};
use sequitur::uses::label::{Choice, Labeller, Labelling};
use sequitur::{ReadOptions, Reader};
use serde::{Deserialize, Serialize};

/// The most texts that the page labels at once.
pub const MOST_TEXTS: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub enum UseRequest {
    /// Begins a check in place of any other, and replies with its sentences, as yet unjudged.
    Check { answer: String, sources: Vec<Source> },
    /// Replies with the sentence of this index, judged.
    Sentence(usize),
    /// Replies with a [`Labelling`].
    Label { text: String, question: LabelQuestion },
    /// The same, as a line of `label --json`.
    LabelAsJson { text: String, question: LabelQuestion },
}

/// What an encoder made of the examples of both tasks, in their order, when the site was made.
#[derive(Deserialize)]
pub struct JudgedExamples {
    pub encoder: String,
    pub checks: Vec<Vec<CheckedSentence>>,
    pub labels: Vec<Vec<Labelling>>,
}

impl JudgedExamples {
    pub const FILE: &str = "judged-examples.json";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LabelQuestion {
    /// As they were typed.
    pub choices: Vec<String>,
    pub template: Option<String>,
    pub is_multiple: bool,
}

impl LabelQuestion {
    /// There is a choice on each line, or between the commas of a single line.
    pub fn typed(choices: &str, is_multiple: bool) -> Self {
        let separator = if choices.trim().contains(['\n', '=', ':']) { '\n' } else { ',' };
        let choices = choices.split(separator).filter(|choice| !choice.trim().is_empty());
        Self { choices: choices.map(str::to_owned).collect(), template: None, is_multiple }
    }

    pub fn labeller(&self) -> sequitur::Result<Labeller> {
        let choices = self.choices.iter().map(|choice| Choice::new(choice)).collect();
        Labeller::new(choices, self.is_multiple)?.with_any_template(self.template.as_deref())
    }
}

/// Texts to label, with all else that their file has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Texts {
    pub header: Vec<String>,
    pub rows: Vec<TextRow>,
    /// Which column was taken, and what was passed over, as sentences for the visitor.
    pub notes: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TextRow {
    /// Or why the row has none.
    pub text: Result<String, String>,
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
    pub fn read(name: &str, bytes: &[u8], column: &str) -> sequitur::Result<Self> {
        let mut options = ReadOptions::default();
        options.sentence = Some(column.trim().to_owned()).filter(|column| !column.is_empty());
        let mut columns = Columns::default();
        let mut rows = Vec::new();
        let mut reader = Reader::new(bytes, &options.for_texts_in(name))?;
        for record in reader.by_ref().take(MOST_TEXTS + 1) {
            let record = record?;
            let text = record.single_text().map(str::to_owned).map_err(|error| error.to_string());
            rows.push(TextRow { text, cells: columns.row(&record) });
        }
        let notes = reader.notes().iter().cloned().chain(reader.columns_taken()).collect();
        Ok(Self { header: columns.names, rows, notes })
    }

    /// As `label --out` writes them. A row that has no labelling yet has the error `unfinished`.
    pub fn to_csv(
        &self,
        labeller: &Labeller,
        labellings: &[Option<Labelling>],
        unfinished: &str,
    ) -> String {
        let mut header = self.header.clone();
        add_columns(
            &mut header,
            labeller.columns(&self.header).into_iter().chain([ERROR_COLUMN.to_owned()]),
        );
        let width = header.len();
        let rows = self.rows.iter().enumerate().map(|(at, TextRow { text, cells })| {
            let labelling = labellings.get(at).and_then(Option::as_ref);
            let mut cells = cells.clone();
            cells.resize(self.header.len(), String::new());
            cells.extend(
                labelling
                    .iter()
                    .flat_map(|it| labeller.cells(it))
                    .map(|value| cell_text(&value).into_owned()),
            );
            cells.resize(width - 1, String::new());
            cells.push(match (text, labelling) {
                (Err(error), _) => error.clone(),
                (_, None) => unfinished.to_owned(),
                _ => String::new(),
            });
            cells
        });
        to_csv([header].into_iter().chain(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_are_typed_on_lines_or_between_commas() {
        let names = |typed| {
            Vec::from_iter(
                LabelQuestion::typed(typed, true)
                    .labeller()
                    .unwrap()
                    .choices()
                    .iter()
                    .map(|it| it.name.clone()),
            )
        };
        assert_eq!(names("late, broken item,\n"), ["late", "broken item"]);
        assert_eq!(names("late\n\nbill: fees, tax"), ["late", "bill"]);
        assert_eq!(names("bill: fees, tax"), ["bill"]);
    }

    #[test]
    fn a_download_has_every_row_and_column_of_the_file() {
        let file =
            "{\"id\": 7, \"message\": \"=late\"}\n{\"message\": \"Torn\", \"shop\": \"Leeds\"}\n";
        let texts = Texts::read("in.jsonl", file.as_bytes(), "").unwrap();
        let labeller = LabelQuestion::typed("a,b", false).labeller().unwrap();
        let first = serde_json::from_str(
            r#"{"chosen": [1], "scores": [0.25, 0.75], "is_truncated": false}"#,
        )
        .unwrap();
        let expected = "\u{feff}id,message,shop,label,probability,error\n7,'=late,,b,0.75,\n,Torn,Leeds,,,stopped\n";
        assert_eq!(texts.to_csv(&labeller, &[first], "stopped"), expected);
    }
}
