//! The answers to "does this follow from that?"

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a hypothesis stands to its premise.
// Not `Copy`, which would rule out labels that carry a user's own name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Label {
    /// It follows.
    Entailment,
    /// It may or may not be true.
    Neutral,
    /// It cannot be true.
    Contradiction,
    /// It does not follow: neutral or contradiction, where the two are not told apart.
    NotEntailment,
}

impl Label {
    /// The label's name in files and in JSON.
    pub fn name(&self) -> &str {
        match self {
            Self::Entailment => "entailment",
            Self::Neutral => "neutral",
            Self::Contradiction => "contradiction",
            Self::NotEntailment => "not_entailment",
        }
    }

    /// The label with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.trim().replace([' ', '-'], "_");
        [Self::Entailment, Self::Neutral, Self::Contradiction, Self::NotEntailment]
            .into_iter()
            .find(|label| label.name().eq_ignore_ascii_case(&name))
    }

    /// The label with neutral and contradiction taken together.
    pub fn two_way(&self) -> Self {
        match self {
            Self::Entailment => Self::Entailment,
            _ => Self::NotEntailment,
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
