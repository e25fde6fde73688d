//! What is asked of a pair, and what is answered.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Label;

/// The question that a method answers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Does the hypothesis follow from the premise?
    #[default]
    Entailment,
    /// Do the two texts say the same?
    Paraphrase,
    /// Is a single sentence grammatical?
    Acceptability,
    /// How alike are the two texts? The answer is a score.
    Similarity,
    /// Which of the user's own labels fits?
    Labels,
    /// Do some sources support every sentence of an answer?
    Check,
}

/// What is right for a pair: a label or a score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Gold {
    /// Its class.
    Label(Label),
    /// Its similarity.
    Score(f64),
}

impl Task {
    /// The task that `label` is an answer to.
    pub fn of(label: &Label) -> Self {
        match label {
            Label::Paraphrase | Label::NotParaphrase => Self::Paraphrase,
            Label::Acceptable | Label::Unacceptable => Self::Acceptability,
            label if label.is_of_entailment() => Self::Entailment,
            _ => Self::Labels,
        }
    }

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entailment => "entailment",
            Self::Paraphrase => "paraphrase",
            Self::Acceptability => "acceptability",
            Self::Similarity => "similarity",
            Self::Labels => "labels",
            Self::Check => "check",
        }
    }
}

impl Gold {
    /// The label that it is.
    pub fn label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }

    /// The score that it is.
    pub fn score(&self) -> Option<f64> {
        if let Self::Score(score) = *self { Some(score) } else { None }
    }

    /// What it is an answer to.
    pub fn task(&self) -> Task {
        self.label().map_or(Task::Similarity, Task::of)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Labels { "a task of its own" } else { self.name() })
    }
}
