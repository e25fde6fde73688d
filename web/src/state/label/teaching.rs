//! The visitor's corrections, and what the other rows learn from them.

use std::collections::HashMap;

use sequitur::Message;
use sequitur::uses::label::{Example, Features, Labeller, Labelling, Origin};

use super::Label;

/// What the visitor does to a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Correction {
    /// Gives it a choice. One that the visitor gave it already is taken back.
    Choose(usize),
    Confirm,
    NoneFits,
    Undo,
}

impl Label {
    /// What a row shows and a download has: the labeller's labelling, with any correction in its place.
    pub fn outcome(&self, row: usize) -> Option<Result<Labelling, Message>> {
        if let Err(problem) = &self.texts.as_ref()?.rows.get(row)?.text {
            return Some(Err(problem.clone()));
        }
        let result = self.results.get(row)?.clone();
        let Some(chosen) = self.correction(row) else { return result };
        Some(Ok(result.and_then(Result::ok).unwrap_or_default().corrected(chosen)))
    }

    /// With all that it has learnt.
    pub fn taught(&self) -> Option<&Labeller> {
        self.taught.as_ref()
    }

    /// How many corrections that has learnt from, those of earlier texts too.
    pub fn examples_taught(&self) -> usize {
        self.examples().len()
    }

    /// How many rows have a correction that names a choice which is gone.
    pub fn corrections_aside(&self) -> usize {
        let is_aside =
            |&row: &usize| self.corrected_names(row).is_some() && self.correction(row).is_none();
        (0..self.shown()).filter(is_aside).count()
    }

    /// This row if it has a correction, or else the one that was corrected last.
    pub fn to_undo(&self, row: usize) -> Option<usize> {
        [row].into_iter().chain(self.last_corrected).find(|&row| self.correction(row).is_some())
    }

    fn twins_above(&self, row: usize) -> usize {
        (0..row).filter(|&above| self.text(above) == self.text(row)).count()
    }

    fn corrected_names(&self, row: usize) -> Option<&[String]> {
        self.corrections.get(self.text(row)?, || self.twins_above(row))
    }

    pub(super) fn correction(&self, row: usize) -> Option<Vec<usize>> {
        self.choices_named(self.corrected_names(row)?)
    }

    fn choices_named(&self, names: &[String]) -> Option<Vec<usize>> {
        let labeller = self.labeller()?;
        let chosen = names.iter().map(|name| labeller.index(name)).collect::<Option<Vec<_>>>()?;
        (labeller.is_multiple() || chosen.len() < 2).then_some(chosen)
    }

    pub(super) fn correct(&mut self, row: usize, correction: Correction) -> Option<()> {
        let labeller = self.labeller()?;
        let mut chosen = self.outcome(row)?.ok()?.chosen;
        let chosen = match correction {
            Correction::Choose(choice) if choice >= labeller.choices().len() => return None,
            Correction::Choose(choice) if labeller.is_multiple() => {
                let had = chosen.contains(&choice);
                chosen.retain(|&other| other != choice);
                Some([chosen, Vec::from_iter((!had).then_some(choice))].concat())
            }
            Correction::Choose(choice) => Some(vec![choice]),
            Correction::NoneFits => Some(Vec::new()),
            Correction::Confirm => Some(chosen),
            Correction::Undo => None,
        };
        let chosen = chosen.filter(|it| {
            correction == Correction::Confirm || self.correction(row).as_ref() != Some(it)
        });
        let name = |choice: usize| labeller.choices()[choice].name.clone();
        let names = chosen.map(|chosen| chosen.into_iter().map(name).collect());
        let text = self.text(row)?.to_owned();
        if self.accuracies.is_empty() {
            self.note_accuracy();
        }
        self.corrections.set((&text, self.twins_above(row)), names);
        self.teach(Some(row));
        self.note_accuracy();
        Some(())
    }

    /// Takes over the corrections of a sheet that has come back, but for rows that have one here.
    pub(super) fn adopt_reviews(&mut self) {
        // After a reload the file is read again, and what the visitor has undone must not come back.
        let file = self.file().cloned();
        if std::mem::replace(&mut self.adopted, file) == self.draft.files.first().cloned() {
            return;
        }
        let mut twins = HashMap::<&str, usize>::new();
        for row in self.texts.iter().flat_map(|texts| &texts.rows) {
            let Ok(text) = &row.text else { continue };
            let above = *twins.entry(text).and_modify(|count| *count += 1).or_default();
            let example =
                row.label.example(text, row.label.is_multiple).filter(Example::is_reviewed);
            if let Some(example) =
                example.filter(|_| self.corrections.get(text, || above).is_none())
            {
                self.corrections.set((text, above), Some(example.labels));
            }
        }
    }

    fn examples(&self) -> Vec<(Example, &Features)> {
        let of_text = |(text, features)| {
            let text: &String = text;
            let usable =
                self.corrections.of(text).filter(|names| self.choices_named(names).is_some());
            usable.map(move |it| {
                (Example::new(text, it.to_vec(), Origin::Reviewed(Vec::new())), features)
            })
        };
        self.corrected_features.iter().flat_map(of_text).collect()
    }

    /// Learns afresh from all the corrections, and labels again each row whose features are whole. `cause` is the row that was just corrected.
    pub(super) fn teach(&mut self, cause: Option<usize>) {
        for row in 0..self.features.len() {
            if let Some((text, features)) =
                self.whole_features(row).filter(|(text, _)| self.corrections.has(text))
            {
                self.corrected_features.insert(text.to_owned(), features.clone());
            }
        }
        self.corrected_features.retain(|text, _| self.corrections.has(text));
        let examples = self.examples();
        let examples =
            Vec::from_iter(examples.iter().map(|(example, features)| (example, *features)));
        self.taught = self.base.as_ref().map(|base| base.learn(&examples).0);

        self.has_untaught_rows = false;
        self.changed.clear();
        self.last_corrected = cause;
        for row in 0..self.features.len() {
            self.label_again(row);
        }
        self.sort_below(cause);
    }

    pub(super) fn whole_features(&self, row: usize) -> Option<(&str, &Features)> {
        let features = self.features.get(row)?.as_ref().filter(|it| !it.lacks_vector())?;
        Some((self.text(row)?, features))
    }

    /// A corrected row keeps the labelling that the visitor saw and corrected.
    pub(super) fn label_again(&mut self, row: usize) -> Option<()> {
        let (text, features) = self.whole_features(row)?;
        let is_corrected = self.correction(row).is_some();
        let before = self.results.get(row)?.as_ref().and_then(|it| it.as_ref().ok());
        if is_corrected && before.is_some() {
            return None;
        }
        let labeller = if is_corrected { &self.base } else { &self.taught };
        let mut labelling = labeller.as_ref()?.decide(text, features);
        // The twin of a corrected row follows it, and has not been looked at.
        labelling.suggested = None;
        let is_other = self.last_corrected.is_some_and(|cause| cause != row);
        if is_other && before.is_some_and(|before| before.chosen != labelling.chosen) {
            self.changed.insert(row);
        }
        self.results[row] = Some(Ok(labelling));
        Some(())
    }
}
