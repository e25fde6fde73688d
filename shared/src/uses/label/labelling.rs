//! What a text was given.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A label that is less sure than this is worth a look.
const SURE: f64 = 0.65;

/// What a text was given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Labelling {
    /// The indices of the choices that fit, the likeliest first. It is empty where none does.
    pub chosen: Vec<usize>,
    /// Each choice's probability. One that was left off the shortlist has 0.
    pub scores: Vec<f64>,
    /// Whether the text was not read to its end.
    pub is_truncated: bool,
    /// How sure the choice is, from 0 to 1.
    #[serde(default = "wholly")]
    pub certainty: f64,
    /// If a person has chosen, what the labeller would have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Vec<usize>>,
}

fn wholly() -> f64 {
    1.0
}

impl Labelling {
    /// From each choice's probability. Where choices compete, the likeliest is chosen if it `fits`.
    pub(super) fn new(scores: Vec<f64>, is_multiple: bool, fits: impl Fn(usize) -> bool) -> Self {
        let mut labelling = Self { scores, ..Self::default() };
        let mut chosen = labelling.ranked();
        let scores = &labelling.scores;
        match is_multiple {
            true => chosen.retain(|&at| scores[at] > 0.5),
            false => chosen.truncate(1),
        }
        chosen.retain(|&at| fits(at));
        labelling.certainty = match is_multiple {
            _ if chosen.is_empty() => 0.0,
            true => scores.iter().map(|score| score.max(1.0 - score)).fold(1.0, f64::min),
            false => scores[chosen[0]],
        };
        Self { chosen, ..labelling }
    }

    /// With a person's choice in the place of its own.
    pub fn corrected(self, chosen: Vec<usize>) -> Self {
        Self { suggested: self.suggested.or(Some(self.chosen)), chosen, certainty: 1.0, ..self }
    }

    /// Whether a person should look at it.
    pub fn is_doubtful(&self) -> bool {
        self.certainty < SURE
    }

    /// The choices that have a score, the likeliest first.
    pub fn ranked(&self) -> Vec<usize> {
        let mut ranked = Vec::from_iter((0..self.scores.len()).filter(|&at| self.scores[at] > 0.0));
        ranked.sort_by(|&a, &b| self.scores[b].total_cmp(&self.scores[a]));
        ranked
    }

    /// The likeliest choice that it was not given.
    pub fn runner_up(&self) -> Option<usize> {
        self.ranked().into_iter().find(|choice| !self.chosen.contains(choice))
    }
}

/// What a text was given, by the names of the choices.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NamedLabelling {
    /// The choices that fit.
    #[serde(flatten)]
    pub chosen: Chosen,
    /// Each choice's probability.
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, f64>"))]
    pub scores: Map<String, Value>,
    /// Whether a person should look at it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub doubtful: bool,
    /// Whether the text was not read to its end.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

/// The choices that fit a text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Chosen {
    /// The likeliest, unless none fits.
    Label(Option<String>),
    /// All that fit, where each is judged alone.
    Labels(Vec<String>),
}
