//! Labelled texts, and what `label` makes of them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::{Shell, fixture};

/// A text, and its label. That of a text which belongs nowhere is empty.
pub type Labelled = (String, String);

/// Those of a file in `fixtures/labels`, in a seeded order.
pub fn labelled(name: &str) -> Vec<Labelled> {
    let file = fs::read_to_string(fixture(&format!("labels/{name}.tsv"))).unwrap();
    let row =
        |line: &str| line.split_once('\t').map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
    let mut rows = Vec::from_iter(file.lines().skip(1).map(row));
    fastrand::Rng::with_seed(0).shuffle(&mut rows);
    rows
}

/// The labels that some rows have.
pub fn choices_of(rows: &[Labelled]) -> Vec<&str> {
    let labels = rows.iter().map(|(_, label)| label.as_str()).filter(|label| !label.is_empty());
    BTreeSet::from_iter(labels).into_iter().collect()
}

/// The share of the labelled `rows` that were `given` their label. A text that got none counts as wrong.
pub fn share_right<'a>(rows: &[Labelled], given: impl IntoIterator<Item = &'a Value>) -> f64 {
    let labelled = Vec::from_iter(rows.iter().zip(given).filter(|((_, it), _)| !it.is_empty()));
    let right = labelled.iter().filter(|((_, label), given)| *given == label);
    right.count() as f64 / labelled.len() as f64
}

impl Shell {
    /// Writes some rows as JSON Lines.
    pub fn write_labelled(&self, name: &str, rows: &[Labelled]) {
        let line =
            |(text, label): &Labelled| format!("{}\n", json!({ "text": text, "label": label }));
        self.write(name, String::from_iter(rows.iter().map(line)));
    }

    /// The lines of `label` on the texts of some rows, with more `arguments`.
    pub fn label(&self, rows: &[Labelled], arguments: &[&str]) -> Vec<Value> {
        self.write_labelled("texts.jsonl", rows);
        self.json(&[&["label", "texts.jsonl"], arguments].concat())
    }
}
