//! A text as a row of words, marks and quantities.

use sequitur_language::folded;
use sequitur_types::Span;

use super::amount::Amount;
use super::exact::Exact;
use super::unit::{Dimension, Unit};
use crate::lexicon::List;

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
/// A list of the lexicon, or a few words with spaces between them.
pub trait Words: Copy {
    fn include(self, word: &str) -> bool;
}

impl Words for &str {
    fn include(self, word: &str) -> bool {
        self.split(' ').any(|own| own == word)
    }
}

impl Words for &List {
    fn include(self, word: &str) -> bool {
        self.contains(&word)
    }
}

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

    pub fn is(&self, words: impl Words) -> bool {
        words.include(&self.key)
    }

    pub fn dimension(&self) -> Option<&Dimension> {
        self.amount.as_ref().map(Amount::dimension)
    }

    pub fn unit(&self) -> Option<&Unit> {
        Some(&self.amount.as_ref()?.unit)
    }

    /// Its number, if it is exact.
    pub fn value(&self) -> Option<&Exact> {
        self.amount.as_ref()?.value()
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

pub fn has(pieces: &[Piece], words: impl Words) -> bool {
    pieces.iter().any(|piece| piece.is(words))
}

pub fn text(pieces: &[Piece]) -> String {
    let written = pieces.iter().filter(|piece| !piece.text.is_empty());
    let spaced = written.flat_map(|piece| [if piece.is_joined { "" } else { " " }, &piece.text]);
    spaced.collect::<String>().trim_start().to_owned()
}
