//! The words by which texts are matched, and how alike two of them are.

use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use sequitur_language::folded;
use sequitur_language::lexicon::{is_portuguese_stop_word, is_stop_word};
use sequitur_tensor::lanes::{LANES, add_products, total};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::vocabulary::Vocabulary;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const MAGNITUDES: &str =
    "thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion";
const DATES: &str = "january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday";
const PORTUGUESE_DATES: &str = "janeiro fevereiro março abril maio junho julho agosto setembro outubro \
    novembro dezembro terça sábado domingo";

/// The cosines between which two words go from unrelated to as alike as different words can be.
const COSINES: Range<f32> = 0.25..0.6;
const MOST_ALIKE: f32 = 0.8;

/// A word, as it is matched.
#[derive(Debug, Clone)]
pub struct Term<'a> {
    pub word: &'a str,
    /// In the text.
    pub bytes: Range<usize>,
    /// The same for all its forms: its stem, or a number's digits.
    pub key: String,
    pub kind: TermKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TermKind {
    Word,
    /// A stop word.
    Grammar,
    Number,
    /// A month or a day of the week.
    Date,
    /// A word with a capital. At the start of a sentence it may be any word.
    Name,
}

/// The words of a text, less those that are only grammar.
pub fn terms(text: &str) -> Vec<Term<'_>> {
    words(text).filter(|term| term.kind != TermKind::Grammar).collect()
}

pub fn words(text: &str) -> impl Iterator<Item = Term<'_>> {
    let stemmer = Stemmer::create(Algorithm::English);
    let term = move |(start, word): (usize, _)| {
        let plain = folded(&String::from_iter(str::chars(word).nfc()));
        let is_in = |list: &str| list.split_whitespace().position(|listed| listed == plain);
        let is_capitalised = word.starts_with(char::is_uppercase);
        let (kind, key) = if word.starts_with(char::is_numeric) {
            (TermKind::Number, digits(&plain))
        } else if let Some(number) = is_in(NUMBERS) {
            (TermKind::Number, number.to_string())
        } else if is_in(MAGNITUDES).is_some() {
            (TermKind::Number, plain)
        } else if is_capitalised && is_in(DATES).is_some() || is_in(PORTUGUESE_DATES).is_some() {
            (TermKind::Date, plain)
        } else if is_stop_word(&plain) || is_portuguese_stop_word(&plain) {
            (TermKind::Grammar, plain)
        } else {
            let kind = if is_capitalised { TermKind::Name } else { TermKind::Word };
            (kind, stemmer.stem(&plain).into_owned())
        };
        Term { word, bytes: start..start + word.len(), key, kind }
    };
    text.unicode_word_indices().map(term)
}

/// "1,200.00" is "1200", and "3rd" is "3".
fn digits(number: &str) -> String {
    let digits = number.trim_end_matches(char::is_alphabetic).replace(',', "");
    match digits.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole.to_owned(),
        _ => digits,
    }
}

/// Compares the terms of one text with others, by a model's own word vectors.
pub struct Likeness<'a> {
    terms: Vec<(&'a str, Option<Vec<f32>>)>,
    vocabulary: &'a dyn Vocabulary,
}

impl<'a> Likeness<'a> {
    pub fn new(terms: &'a [Term<'a>], vocabulary: &'a dyn Vocabulary) -> Self {
        let vector = |word| vocabulary.piece(word).map(|piece| vocabulary.direction(piece));
        let terms = terms.iter().map(|term| (term.key.as_str(), vector(term.word))).collect();
        Self { terms, vocabulary }
    }

    /// For each of its terms, 1 if that has this `key`, and otherwise less, down to 0.
    pub fn to(&self, key: &str, piece: Option<u32>) -> Vec<f32> {
        let other = piece.map(|piece| self.vocabulary.direction(piece));
        let likeness =
            |(own, vector): &(&str, Option<Vec<f32>>)| match vector.as_ref().zip(other.as_ref()) {
                _ if *own == key => 1.0,
                Some((vector, other)) => {
                    let mut sums = [0.0; LANES];
                    add_products(&mut sums, vector, other);
                    let share = (total(sums) - COSINES.start) / (COSINES.end - COSINES.start);
                    MOST_ALIKE * share.clamp(0.0, 1.0)
                }
                None => 0.0,
            };
        self.terms.iter().map(likeness).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_one_word_or_number_share_a_key() {
        let keys = |text| Vec::from_iter(terms(text).into_iter().map(|term| term.key));
        assert_eq!(keys("Zoë’s three ferries cost $1,200.00"), keys("zoë 3rd ferry, costing 1200"));
        assert_eq!(keys("It may be in May."), ["may"]);
    }
}
