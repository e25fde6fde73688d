//! Determiners, found in the row of tokens: a parser attaches the words of "at most ten" anywhere.

use std::ops::Range;

use sequitur_language::{Node, Parse};

use crate::quantifier::Quantifier::{
    self, AlmostAll, AtLeast, Between, Both, Every, Many, Most, Plenty, Several,
};
use crate::quantity::{Bound, Count, Piece, count};
use crate::word::Word;

/// How a noun phrase is quantified.
#[derive(Clone)]
pub struct Determiner {
    /// There are none unless it is found in the row of tokens.
    pub tokens: Range<usize>,
    pub word: Word,
    pub quantifier: Quantifier,
    pub is_negative: bool,
}

impl Determiner {
    pub fn new(quantifier: Quantifier, word: Word) -> Self {
        Self { tokens: 0..0, word, quantifier, is_negative: false }
    }

    /// Whether a sentence says something else if it is overlooked.
    pub fn limits(&self) -> bool {
        self.is_negative || self.quantifier != Quantifier::Some
    }
}

/// A quantifier, and whether it is denied.
type Meaning = (Quantifier, bool);

/// The longer before the shorter that it starts with.
const PLAIN: &[(&str, Meaning)] = &[
    ("at least a few", (Several, false)),
    ("a few", (Several, false)),
    ("almost all", (AlmostAll, false)),
    ("almost every", (AlmostAll, false)),
    ("almost everyone", (AlmostAll, false)),
    ("almost everybody", (AlmostAll, false)),
    ("nearly all", (AlmostAll, false)),
    ("nearly every", (AlmostAll, false)),
    ("not all", (Every, true)),
    ("not every", (Every, true)),
    ("not a lot", (Plenty, true)),
    ("not many", (Many, true)),
    ("hardly any", (Plenty, true)),
    ("exactly a", (Between(1, 1), false)),
    ("one or more", (Quantifier::Some, false)),
    ("hardly anybody", (Plenty, true)),
    ("hardly anyone", (Plenty, true)),
    ("no one", (Quantifier::Some, true)),
    ("several", (Several, false)),
    ("many", (Many, false)),
    ("few", (Plenty, true)),
    ("most", (Most, false)),
    ("every", (Every, false)),
    ("each", (Every, false)),
    ("all", (Every, false)),
    ("both", (Both, false)),
    ("no", (Quantifier::Some, true)),
    ("none", (Quantifier::Some, true)),
    ("neither", (Quantifier::Some, true)),
];

pub fn find(parse: &Parse) -> Vec<Determiner> {
    let words = Vec::from_iter(parse.tokens.iter().map(|token| Piece::word(&token.text)));
    let mut found = Vec::new();
    let mut start = 0;
    while start < words.len() {
        // "Jumped over three fences".
        let is_preposition =
            words[start].is("above below over under") && parse.node(start).is(&["prep"]);
        let meaning = at(&words[start..])
            .filter(|&(length, _)| !is_preposition && determines(parse.node(start + length - 1)));
        let Some((length, (quantifier, is_negative))) = meaning else {
            start += 1;
            continue;
        };
        let tokens = start..start + length;
        let word = Word::spanning(&Vec::from_iter(tokens.clone().map(|index| parse.node(index))));
        let quantifier = if quantifier == AtLeast(1) { Quantifier::Some } else { quantifier };
        found.push(Determiner { tokens, word, quantifier, is_negative });
        start += length;
    }
    found
}

/// Whether the last word of a determiner is one here: not so in "most often", "the most goals" or "the 1990 final".
fn determines(last: Node<'_>) -> bool {
    let is_in = |kinds: &[&str]| last.entity().is_some_and(|entity| kinds.contains(&&*entity.kind));
    let is_year = last.text.len() == 4 && last.text.starts_with(['1', '2']) && is_in(&["DATE"]);
    let follows_name = last.tag == "CD" && last.head < last.index && last.is(&["nummod"]);
    let is_adverb =
        last.is(&["advmod", "neg", "preconj"]) && last.parent().tag.starts_with(['J', 'R']);
    let is_superlative = last.is_word(&["few", "most"])
        && last
            .parent()
            .child(&["det", "poss"])
            .is_some_and(|it| it.index < last.index && it.key() != "a");
    let is_paired = last.key() == "neither" && last.parse.nodes().any(|node| node.key() == "nor");
    // "Most great tenors" are not "the most great tenors".
    let is_adverb = is_adverb
        && !(last.parent().is(&["amod"])
            && last.parent().parent().child(&["det", "poss"]).is_none());
    (last.tag != "CD" || counts(last))
        && !is_superlative
        && !is_year
        && !follows_name
        && !is_adverb
        && !last.is(&["preconj"])
        && !is_paired
}

/// Whether a number says how many there are of something. Otherwise it is a value, a name or a code:
/// "the total was 120", "type 2 diabetes", "8 percent".
fn counts(number: Node<'_>) -> bool {
    let noun = number.parent();
    let is_one = matches!(number.key(), "one" | "1");
    let before = number.index.checked_sub(1).map(|index| number.parse.node(index));
    let is_in_name = before.is_some_and(|word| {
        word.tag.starts_with(['N', '$']) && (word.head == number.index || word.head == noun.index)
    });
    let has_members = number.children(&["prep"]).any(|link| link.key() == "of");
    has_members
        || number.is(&["nummod"])
            && noun.index > number.index
            && !is_in_name
            && (is_one || noun.tag.ends_with('S'))
}

/// The determiner that `words` start with, and its length.
fn at(words: &[Piece]) -> Option<(usize, Meaning)> {
    let plain = PLAIN.iter().find_map(|&(start, meaning)| {
        let length = start.split(' ').count();
        words
            .iter()
            .take(length)
            .map(|it| &it.key)
            .eq(start.split(' '))
            .then_some((length, meaning))
    });
    let counted = count(words).and_then(|Count { length, bound, ends: [least, most] }| {
        let meaning = match bound {
            None if most == 1 => (Quantifier::Some, false),
            None => (Quantifier::Count(most), false),
            Some(Bound::Exactly) => (Between(least, most), false),
            Some(bound @ (Bound::AtLeast | Bound::Below)) => (AtLeast(most), bound == Bound::Below),
            Some(bound @ (Bound::Above | Bound::AtMost)) => {
                (AtLeast(most + 1), bound == Bound::AtMost)
            }
            Some(_) => return None,
        };
        Some((length, meaning))
    });
    counted.into_iter().chain(plain).max_by_key(|(length, _)| *length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bounds_and_ranges() {
        let cases = [
            ("at most ten dogs", (3, (AtLeast(11), true))),
            ("more than 1,200 dogs", (3, (AtLeast(1201), false))),
            ("twenty - one dogs", (3, (Quantifier::Count(21), false))),
            ("2.5 million dogs", (2, (Quantifier::Count(2_500_000), false))),
            ("between two and 5 dogs", (4, (Between(2, 5), false))),
            ("no more than two", (4, (AtLeast(3), true))),
            ("a few dogs", (2, (Several, false))),
        ];
        for (text, expected) in cases {
            let words: Vec<_> = text.split(' ').map(Piece::word).collect();
            assert_eq!(at(&words), Some(expected), "{text}");
        }
        assert_eq!(at(&["between", "2"].map(Piece::word)), None);
    }
}
