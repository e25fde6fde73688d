//! A premise and a hypothesis.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Result};

/// One of the two texts of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The text that is given.
    Premise,
    /// The text that may follow from it.
    Hypothesis,
}

impl Side {
    /// Both sides, the premise first.
    pub const BOTH: [Self; 2] = [Self::Premise, Self::Hypothesis];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Premise => "premise",
            Self::Hypothesis => "hypothesis",
        })
    }
}

/// Two texts to judge, kept exactly as given so that spans point into them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pair {
    premise: String,
    hypothesis: String,
}

impl Pair {
    /// The most code points that either text may have, unless another limit is given.
    pub const MAX_CHARS: usize = 100_000;

    /// Makes a pair, unless a text is blank or over [`Self::MAX_CHARS`].
    pub fn new(premise: impl Into<String>, hypothesis: impl Into<String>) -> Result<Self> {
        Self::with_limit(premise, hypothesis, Self::MAX_CHARS)
    }

    /// Makes a pair, unless a text is blank or has more than `limit` code points.
    pub fn with_limit(
        premise: impl Into<String>,
        hypothesis: impl Into<String>,
        limit: usize,
    ) -> Result<Self> {
        Self { premise: premise.into(), hypothesis: hypothesis.into() }.checked(&Side::BOTH, limit)
    }

    /// A hypothesis of at most `limit` code points with no premise, for `cnn`, `bilstm`, or a model
    /// that was trained on single sentences. Every other method refuses it.
    pub fn single(text: impl Into<String>, limit: usize) -> Result<Self> {
        Self { premise: String::new(), hypothesis: text.into() }.checked(&[Side::Hypothesis], limit)
    }

    fn checked(self, sides: &[Side], limit: usize) -> Result<Self> {
        for &side in sides {
            let chars = self.text(side).chars().count();
            if chars > limit {
                return Err(Error::TextTooLong { side, chars, limit });
            }
            if self.text(side).trim().is_empty() {
                return Err(Error::EmptyText(side));
            }
        }
        Ok(self)
    }

    /// Whether it has no premise.
    pub fn is_single(&self) -> bool {
        self.premise.is_empty()
    }

    /// The premise or the hypothesis.
    pub fn text(&self, side: Side) -> &str {
        match side {
            Side::Premise => &self.premise,
            Side::Hypothesis => &self.hypothesis,
        }
    }
}

/// A stretch of the user's own text, in Unicode code points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Span {
    /// The text that it lies in.
    pub side: Side,
    /// The first code point.
    pub start: usize,
    /// One past the last code point.
    pub end: usize,
}

impl Span {
    /// The words that the span covers in `pair`.
    pub fn text(&self, pair: &Pair) -> String {
        pair.text(self.side).chars().take(self.end).skip(self.start).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_side_is_named() {
        assert_eq!(Pair::new(" \n", "It rains."), Err(Error::EmptyText(Side::Premise)));
        assert_eq!(Pair::new("It rains.", ""), Err(Error::EmptyText(Side::Hypothesis)));
    }

    #[test]
    fn the_limit_counts_code_points() {
        assert!(Pair::new("é".repeat(Pair::MAX_CHARS), "It rains.").is_ok());
        let error = Pair::new("It rains.", "é".repeat(Pair::MAX_CHARS + 1)).unwrap_err();
        assert_eq!(
            error,
            Error::TextTooLong { side: Side::Hypothesis, chars: 100_001, limit: 100_000 }
        );
    }
}
