//! What is asked of a pair, and the file's answer.

use std::fmt;

use clap::ValueEnum;
use sequitur::Label;
use sequitur::unstable::GoldReading;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Entailment,
    Paraphrase,
    Acceptability,
    #[value(alias = "regression")]
    Similarity,
    // The user's own names, whatever they are.
    Labels,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Gold {
    Label(Label),
    Score(f64),
}

impl Task {
    /// The task that all of `golds` belong to.
    pub fn of<'a>(golds: impl IntoIterator<Item = &'a Gold>) -> Self {
        let tasks = golds.into_iter().map(|gold| match gold {
            Gold::Score(_) => Self::Similarity,
            Gold::Label(Label::Paraphrase | Label::NotParaphrase) => Self::Paraphrase,
            Gold::Label(Label::Acceptable | Label::Unacceptable) => Self::Acceptability,
            Gold::Label(label) if label.is_of_entailment() => Self::Entailment,
            Gold::Label(_) => Self::Labels,
        });
        tasks.reduce(|a, b| if a == b { a } else { Self::Labels }).unwrap_or(Self::Labels)
    }

    pub fn reading(self) -> GoldReading {
        match self {
            Self::Similarity => GoldReading::Scores,
            Self::Labels => GoldReading::Own,
            _ => GoldReading::BuiltIn,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Entailment => "entailment",
            Self::Paraphrase => "paraphrase",
            Self::Acceptability => "acceptability",
            Self::Similarity => "similarity",
            Self::Labels => "a task of its own",
        })
    }
}

impl Gold {
    pub fn label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }

    pub fn score(&self) -> Option<f64> {
        if let Self::Score(score) = *self { Some(score) } else { None }
    }
}
