//! Which way a word may be replaced where it stands.

use serde::{Deserialize, Serialize};

/// Which replacements of a word keep a sentence true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(super) fn times(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Flat, _) | (_, Self::Flat) => Self::Flat,
            _ if self == inner => Self::Up,
            _ => Self::Down,
        }
    }
}
