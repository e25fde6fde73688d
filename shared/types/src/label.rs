//! The answers to "does this follow from that?"

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a hypothesis stands to its premise, or the answer to another task.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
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
    /// The two texts say the same.
    Paraphrase,
    /// They do not.
    NotParaphrase,
    /// A single sentence is grammatical.
    Acceptable,
    /// It is not.
    Unacceptable,
    /// A name of the user's own, which is none of the above. `Label::from` makes one.
    #[non_exhaustive]
    Other(String),
}

impl Label {
    const ALL: [Self; 8] = [
        Self::Entailment,
        Self::Neutral,
        Self::Contradiction,
        Self::NotEntailment,
        Self::Paraphrase,
        Self::NotParaphrase,
        Self::Acceptable,
        Self::Unacceptable,
    ];

    /// The label's name in files and in JSON.
    pub fn name(&self) -> &str {
        match self {
            Self::Entailment => "entailment",
            Self::Neutral => "neutral",
            Self::Contradiction => "contradiction",
            Self::NotEntailment => "not_entailment",
            Self::Paraphrase => "paraphrase",
            Self::NotParaphrase => "not_paraphrase",
            Self::Acceptable => "acceptable",
            Self::Unacceptable => "unacceptable",
            Self::Other(name) => name,
        }
    }

    /// The built-in label with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().replace([' ', '-'], "_");
        Self::ALL.into_iter().find(|label| label.name().eq_ignore_ascii_case(&name))
    }

    /// The label with neutral and contradiction taken together.
    pub fn two_way(&self) -> Self {
        match self {
            Self::Neutral | Self::Contradiction => Self::NotEntailment,
            other => other.clone(),
        }
    }

    /// Whether it answers "does this follow from that?", and not another task's question.
    pub fn is_of_entailment(&self) -> bool {
        matches!(self.two_way(), Self::Entailment | Self::NotEntailment)
    }

    /// Whether it is the one that its task's precision and recall are of.
    pub fn is_positive(&self) -> bool {
        matches!(self, Self::Entailment | Self::Paraphrase | Self::Unacceptable)
    }
}

/// The built-in label with this name, or else [`Label::Other`].
impl From<String> for Label {
    fn from(name: String) -> Self {
        Self::named(&name).unwrap_or(Self::Other(name))
    }
}

impl From<Label> for String {
    fn from(label: Label) -> Self {
        label.name().to_owned()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
