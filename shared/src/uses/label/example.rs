//! A text with the labels that it should have.

use super::Choice;

/// A text that a labeller learns from.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// The text.
    pub text: String,
    /// The names of its choices. With none, it is a text that no choice fits.
    pub labels: Vec<String>,
    /// Who chose them.
    pub origin: Origin,
    /// That of the label which a labeller suggested for it, where that is known.
    pub probability: Option<f32>,
}

/// Who labelled an [`Example`].
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    /// The user, with no labeller's help.
    Given,
    /// The user, in reviewing these labels of a labeller's.
    Reviewed(Vec<String>),
    /// A labeller. The user left it so, and may not have looked.
    Unchanged,
}

impl Example {
    /// One of this origin.
    pub fn new(text: &str, labels: Vec<String>, origin: Origin) -> Self {
        Self { text: text.trim().to_owned(), labels, origin, probability: None }
    }

    /// That of a row, which may have what a labeller `suggested` for it. A row that nobody labelled is none.
    pub fn of_row(
        text: &str,
        labels: Vec<String>,
        suggested: Option<Vec<String>>,
        is_confirmed: bool,
    ) -> Option<Self> {
        let origin = match suggested {
            None => Origin::Given,
            Some(ours) if !is_confirmed && are_same(&labels, &ours) => Origin::Unchanged,
            Some(ours) => Origin::Reviewed(ours),
        };
        let example = Self::new(text, labels, origin);
        let is_labelled = example.is_reviewed() || !example.labels.is_empty();
        (is_labelled && text.contains(char::is_alphanumeric)).then_some(example)
    }

    /// With that of the label which was suggested. A number that is no probability is left out.
    pub fn with_probability(self, probability: Option<f32>) -> Self {
        let is_sound = |it: &f32| self.origin != Origin::Given && (0.0..=1.0).contains(it);
        Self { probability: probability.filter(is_sound), ..self }
    }

    /// Whether a person corrected or confirmed it.
    pub fn is_reviewed(&self) -> bool {
        matches!(self.origin, Origin::Reviewed(_))
    }

    /// Whether they gave it other labels than were suggested.
    pub fn is_corrected(&self) -> bool {
        matches!(&self.origin, Origin::Reviewed(ours) if !are_same(ours, &self.labels))
    }
}

fn are_same(some: &[String], others: &[String]) -> bool {
    let is_within = |some: &[String], all: &[String]| {
        some.iter().all(|name| all.iter().any(|other| Choice::named(other).is_named(name)))
    };
    is_within(some, others) && is_within(others, some)
}
