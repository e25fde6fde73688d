//! Determiners, found in the row of tokens: a parser attaches the words of "at most ten" anywhere.

use std::ops::Range;

use sequitur_language::{Node, Parse, folded};

use crate::quantifier::Quantifier::{
    self, AtLeast, Between, Both, Count, Every, Many, Most, Plenty, Several,
};
use crate::vocabulary::{SCALES, TENS, UNITS};
use crate::word::Word;

pub struct Determiner {
    pub tokens: Range<usize>,
    pub word: Word,
    pub quantifier: Quantifier,
    pub is_negative: bool,
}

impl Determiner {
    /// Whether a sentence says something else if it is overlooked.
    pub fn limits(&self) -> bool {
        self.is_negative || !self.quantifier.is_existential()
    }
}

/// A quantifier, and whether it is denied.
type Meaning = (Quantifier, bool);

/// The longer before the shorter that it starts with.
const PLAIN: &[(&str, Meaning)] = &[
    ("at least a few", (Several, false)),
    ("a few", (Several, false)),
    ("not all", (Every, true)),
    ("not every", (Every, true)),
    ("not a lot", (Plenty, true)),
    ("not many", (Many, true)),
    ("hardly any", (Plenty, true)),
    ("exactly a", (Between(1, 1), false)),
    ("one or more", (Quantifier::Some, false)),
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

/// What may stand before a number, and what it makes of it.
type Bound = (&'static str, fn(u64) -> Meaning);

const BOUNDS: &[Bound] = &[
    ("at least", |n| (AtLeast(n), false)),
    ("no fewer than", |n| (AtLeast(n), false)),
    ("no less than", |n| (AtLeast(n), false)),
    ("more than", |n| (AtLeast(n + 1), false)),
    ("at most", |n| (AtLeast(n + 1), true)),
    ("no more than", |n| (AtLeast(n + 1), true)),
    ("fewer than", |n| (AtLeast(n), true)),
    ("less than", |n| (AtLeast(n), true)),
    ("exactly", |n| (Between(n, n), false)),
    ("just", |n| (Between(n, n), false)),
    ("only", |n| (Between(n, n), false)),
];

const BARE: Bound = ("", |n| (if n == 1 { Quantifier::Some } else { Count(n) }, false));

pub fn find(parse: &Parse) -> Vec<Determiner> {
    let words: Vec<String> = parse.tokens.iter().map(|token| folded(&token.text)).collect();
    let mut found = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let meaning =
            at(&words[start..]).filter(|&(length, _)| determines(parse.node(start + length - 1)));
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
    let is_superlative = last.key() == "most"
        && last.parent().child(&["det"]).is_some_and(|the| the.index + 1 == last.index);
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
fn at(words: &[String]) -> Option<(usize, Meaning)> {
    let after = |start: &str| {
        let length = start.split_whitespace().count();
        words.iter().take(length).eq(start.split_whitespace()).then_some(length)
    };
    let range = || {
        let (first, low) = number(&words[after("between")?..])?;
        let (second, high) = number(words.get(first + 2..).filter(|_| words[first + 1] == "and")?)?;
        Some((first + second + 2, (Between(low, high), false)))
    };
    let bounded = |(bound, meaning): &Bound| {
        let start = after(bound)?;
        let (length, number) = number(&words[start..])?;
        Some((start + length, meaning(number)))
    };
    (BOUNDS.iter().find_map(bounded))
        .or_else(|| PLAIN.iter().find_map(|&(start, meaning)| Some((after(start)?, meaning))))
        .or_else(range)
        .or_else(|| bounded(&BARE))
}

/// The positive whole number that `words` start with, after its length.
fn number(words: &[String]) -> Option<(usize, u64)> {
    let unit = |word: &String| UNITS.iter().position(|unit| unit == word).map(|unit| unit as f64);
    let (mut length, mut value) = match words {
        [first, rest @ ..] if TENS.contains(&first.as_str()) => {
            let tens = 20.0 + 10.0 * TENS.iter().position(|tens| tens == first)? as f64;
            let hyphens = usize::from(rest.first().is_some_and(|word| word == "-"));
            rest.get(hyphens).and_then(unit).map_or((1, tens), |unit| (2 + hyphens, tens + unit))
        }
        [first, ..] => (1, unit(first).or_else(|| first.replace(',', "").parse().ok())?),
        [] => return None,
    };
    while let Some((_, scale)) =
        SCALES.iter().find(|(name, _)| words.get(length).is_some_and(|word| word == name))
    {
        length += 1;
        value *= *scale as f64;
    }
    ((1.0..1e15).contains(&value) && value.fract() == 0.0).then_some((length, value as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bounds_and_ranges() {
        let cases = [
            ("at most ten dogs", (3, (AtLeast(11), true))),
            ("more than 1,200 dogs", (3, (AtLeast(1201), false))),
            ("twenty - one dogs", (3, (Count(21), false))),
            ("2.5 million dogs", (2, (Count(2_500_000), false))),
            ("between two and 5 dogs", (4, (Between(2, 5), false))),
            ("no more than two", (4, (AtLeast(3), true))),
            ("a few dogs", (2, (Several, false))),
        ];
        for (text, expected) in cases {
            let words: Vec<_> = text.split(' ').map(str::to_owned).collect();
            assert_eq!(at(&words), Some(expected), "{text}");
        }
        assert_eq!(at(&["between".into(), "2".into()]), None);
    }
}
