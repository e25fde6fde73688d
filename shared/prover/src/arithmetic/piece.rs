//! A text as a row of words, marks and quantities.

use sequitur_language::folded;
use sequitur_types::Span;

use super::amount::Amount;
use super::unit::Dimension;

#[derive(Debug, Clone)]
pub struct Piece {
    /// As it is written.
    pub text: String,
    /// What it is compared by. That of a quantity says what kind it is: see [`VALUE`].
    pub key: String,
    /// What a derivation brings in has none.
    pub span: Option<Span>,
    /// Whether no space comes before it.
    pub is_joined: bool,
    pub is_verb: bool,
    /// Whether a capital is its own, and not that of a sentence.
    pub is_name: bool,
    pub amount: Option<Amount>,
}

/// The key of a plain quantity. A difference has this and its scale: `#tall`.
pub const VALUE: &str = "#";
/// The keys of a change, which stands for its verb too.
pub const CHANGED: &str = "#changed";
pub const CHANGES: &str = "#changes";
/// The key of "before" and "after", between two events.
pub const LATER: &str = "#later";

impl Piece {
    pub fn word(text: &str) -> Self {
        Self {
            text: text.into(),
            key: folded(text),
            span: None,
            is_joined: false,
            is_verb: false,
            is_name: false,
            amount: None,
        }
    }

    pub fn quantity(text: String, key: &str, amount: Amount) -> Self {
        Self { text, amount: Some(amount), ..Self::word(key) }
    }

    /// Whether it is one of some words, which are written with spaces between them.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.key)
    }

    pub fn dimension(&self) -> Option<&Dimension> {
        self.amount.as_ref().map(Amount::dimension)
    }

    pub fn is_time(&self) -> bool {
        self.amount.as_ref().is_some_and(Amount::is_time)
    }

    /// Whether it is a quantity other than a time.
    pub fn is_measure(&self) -> bool {
        self.amount.is_some() && !self.is_time()
    }
}

pub fn words(text: &str) -> Vec<Piece> {
    text.split_whitespace().map(Piece::word).collect()
}

pub fn has(pieces: &[Piece], words: &str) -> bool {
    pieces.iter().any(|piece| piece.is(words))
}

pub fn text(pieces: &[Piece]) -> String {
    let written = pieces.iter().filter(|piece| !piece.text.is_empty());
    let spaced = written.flat_map(|piece| [if piece.is_joined { "" } else { " " }, &piece.text]);
    spaced.collect::<String>().trim_start().to_owned()
}
