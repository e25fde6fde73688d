//! A proof as evidence shows it.

use serde::{Deserialize, Serialize};

/// A line of a proof. The note of its [`Evidence`](super::Evidence) says why it follows from the line before.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ProofLine {
    /// The name of the rule that gives it, or `premise`.
    pub rule: String,
    /// Its sentence.
    pub words: Vec<ProofWord>,
}

impl ProofLine {
    /// The rule of a step that is assumed, and not proved.
    pub const ASSUMPTION: &str = "assumption";

    /// Whether it rests on an encoder's word, and on no rule.
    pub fn is_assumed(&self) -> bool {
        self.rule == Self::ASSUMPTION
    }
}

/// A word of a [`ProofLine`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ProofWord {
    /// One word, or several that count as one.
    pub text: String,
    /// How it may be replaced. Words such as "the" and "is" have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polarity: Option<Polarity>,
}

/// Which replacements of a word keep a sentence true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Polarity {
    /// A more general word: "dog" in "A dog barks".
    Up,
    /// A more specific word: "dog" in "No dog barks".
    Down,
    /// Only a word that means the same: "dogs" in "Most dogs bark".
    Flat,
}

impl Polarity {
    /// `↑`, `↓` or `=`.
    pub fn arrow(self) -> char {
        match self {
            Self::Up => '↑',
            Self::Down => '↓',
            Self::Flat => '=',
        }
    }

    /// The polarity of a place that has `inner` within a phrase that has this.
    pub fn times(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Flat, _) | (_, Self::Flat) => Self::Flat,
            _ if self == inner => Self::Up,
            _ => Self::Down,
        }
    }
}
