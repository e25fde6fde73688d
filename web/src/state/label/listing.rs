//! Which rows are listed, and in what order; how many have each label, and how many are right.

use serde::{Deserialize, Serialize};

use super::Label;
use crate::protocol::corpus::PAGE;

/// How many accuracies are kept beside the first.
const MOST_ACCURACIES: usize = 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Listing {
    #[default]
    DoubtfulFirst,
    AsGiven,
    /// By the last correction.
    Changed,
    Corrected,
}

/// Against the labels that the texts came with. Each is the rows that are right, and all that are counted.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Accuracy {
    pub all: [usize; 2],
    pub uncorrected: [usize; 2],
}

impl Label {
    /// How many rows are listed. While they are being labelled, that is all of them as they were given.
    pub fn listed(&self) -> usize {
        self.order().map_or(self.shown(), <[usize]>::len)
    }

    /// Those of the screenful that is shown.
    pub fn rows_on_page(&self) -> Vec<usize> {
        let places = (PAGE * self.page()..self.listed()).take(PAGE);
        places.map(|place| self.order().map_or(place, |order| order[place])).collect()
    }

    pub fn page(&self) -> usize {
        self.page.min(self.listed().saturating_sub(1) / PAGE)
    }

    fn order(&self) -> Option<&[usize]> {
        self.order.as_deref().filter(|_| self.shown() > 0)
    }

    /// A list stays as it is while the visitor works through it.
    pub(super) fn list(&mut self) {
        let is_listed = |row: &usize| match self.listing {
            Listing::Changed => self.changed.contains(row),
            Listing::Corrected => self.correction(*row).is_some(),
            Listing::DoubtfulFirst | Listing::AsGiven => true,
        };
        let mut order = Vec::from_iter((0..self.results.len()).filter(is_listed));
        self.sort(&mut order);
        self.order = Some(order);
    }

    /// After a correction, the rows that are still to come are put in the order of the doubts that are left.
    pub(super) fn sort_below(&mut self, corrected: Option<usize>) {
        let Some(mut order) = self.order.take() else { return };
        let place = order.iter().position(|&row| Some(row) == corrected);
        self.sort(&mut order[place.map_or(0, |place| place + 1)..]);
        self.order = Some(order);
    }

    fn sort(&self, rows: &mut [usize]) {
        // Those that were corrected come after the rest, and then those with nothing to review.
        let certainty = |row: usize| match &self.results[row] {
            _ if self.correction(row).is_some() => 2.0,
            Some(Ok(labelling)) if !labelling.ranked().is_empty() => labelling.certainty,
            _ => 3.0,
        };
        if self.listing == Listing::DoubtfulFirst {
            rows.sort_by_cached_key(|&row| (certainty(row).to_bits(), row));
        }
    }

    fn chosen(&self, row: usize) -> Option<Vec<usize>> {
        self.correction(row)
            .or_else(|| Some(self.results[row].as_ref()?.as_ref().ok()?.chosen.clone()))
    }

    /// How many rows have each choice, and then how many have none.
    pub fn counts(&self) -> Vec<usize> {
        let choices = self.labeller().map_or(0, |labeller| labeller.choices().len());
        let mut counts = vec![0; choices + 1];
        for chosen in (0..self.shown()).filter_map(|row| self.chosen(row)) {
            counts[choices] += usize::from(chosen.is_empty());
            chosen.into_iter().for_each(|choice| counts[choice.min(choices)] += 1);
        }
        counts
    }

    /// The choices that a row came with, unless they are only those of an earlier labelling.
    pub fn answer(&self, row: usize) -> Option<Vec<usize>> {
        let labeller = self.labeller()?;
        let cells = &self.texts.as_ref()?.rows.get(row)?.label;
        let example = cells.example(self.text(row)?, labeller.is_multiple());
        let labels = example.filter(|_| cells.suggested.is_none())?.labels;
        labels.iter().map(|name| labeller.index(name)).collect()
    }

    pub fn is_right(&self, row: usize) -> Option<bool> {
        let (answer, chosen) = self.answer(row).zip(self.chosen(row))?;
        Some(answer.len() == chosen.len() && answer.iter().all(|choice| chosen.contains(choice)))
    }

    pub fn accuracy(&self) -> Option<Accuracy> {
        let mut accuracy = Accuracy::default();
        for (row, is_right) in (0..self.shown()).filter_map(|row| Some((row, self.is_right(row)?)))
        {
            let uncorrected = self.correction(row).is_none().then_some(&mut accuracy.uncorrected);
            for [right, all] in [&mut accuracy.all].into_iter().chain(uncorrected) {
                *right += usize::from(is_right);
                *all += 1;
            }
        }
        (accuracy.all[1] > 0).then_some(accuracy)
    }

    pub(super) fn note_accuracy(&mut self) {
        self.accuracies.extend(
            self.accuracy().map(|Accuracy { all: [right, all], .. }| right as f64 / all as f64),
        );
        if self.accuracies.len() > MOST_ACCURACIES + 1 {
            self.accuracies.remove(1);
        }
    }
}
