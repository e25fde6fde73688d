//! Small edits of a pair: one of each kind for the visitor to choose, and some to be tried in turn until one
//! changes its verdict.

use std::ops::Range;

use sequitur::language::{Analyser, Edits};
use sequitur::uses::sentence_around;
use sequitur::{Side, Span};
use serde::{Deserialize, Serialize};

/// Each costs a run of the encoder.
const MOST_TRIED: usize = 10;
/// The most code points of a sentence that is edited.
const LONGEST: usize = 600;

/// A pair with some words of one text changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub texts: [String; 2],
    pub side: Side,
    pub old: String,
    /// It is empty where words only go.
    pub new: String,
    /// The code points of the old words.
    place: Range<usize>,
    size: usize,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Variants {
    /// A negation, another number and exchanged roles: in the hypothesis if they can be, and else in the premise.
    pub named: [Option<[String; 2]>; 3],
    /// The smallest first. In the premise they touch only the words that the verdict rests on.
    pub turning: Vec<Edit>,
}

impl Variants {
    /// Of a text of several sentences, the one with the first of the `marks` is edited. A premise that has none
    /// is then left alone.
    pub fn of(texts: &[String; 2], marks: &[Span], analyser: &Analyser) -> Self {
        let of_side = |side: Side| {
            let text = &texts[side as usize];
            let letters = Vec::from_iter(text.chars());
            let mark = marks.iter().find(|mark| mark.side == side);
            let Range { start, end } = sentence_around(text, mark.map_or(0, |mark| mark.start));
            let [before, sentence, after] = [0..start, start..end, end..letters.len()]
                .map(|it| String::from_iter(&letters[it]));
            let is_known = mark.is_some() || side == Side::Hypothesis || after.trim().is_empty();
            let Edits { named, shortenings } =
                (is_known && end - start <= LONGEST).then(|| Edits::of(&sentence, analyser))?;
            let edit =
                |variant: &String| Edit::new(texts, side, &format!("{before}{variant}{after}"));
            Some((
                named.each_ref().map(|it| it.as_ref().map(edit)),
                Vec::from_iter(shortenings.iter().map(edit)),
            ))
        };
        let is_at_mark = |edit: &Edit| {
            let mut own = marks.iter().filter(|mark| mark.side == edit.side);
            own.any(|mark| mark.start < edit.place.end && edit.place.start < mark.end)
        };
        let mut all = Self::default();
        for (named, shortenings) in Side::BOTH.into_iter().rev().filter_map(of_side) {
            for (known, edit) in all.named.iter_mut().zip(&named) {
                *known = known.take().or_else(|| Some(edit.as_ref()?.texts.clone()));
            }
            all.turning.extend(named.into_iter().flatten().chain(shortenings));
        }
        all.turning.retain(|edit| edit.side == Side::Hypothesis || is_at_mark(edit));
        all.turning.sort_by_key(|edit| (edit.size, !is_at_mark(edit)));
        all.turning.truncate(MOST_TRIED);
        all
    }
}

impl Edit {
    /// The one that makes a `variant` of one of the `texts`.
    pub fn new(texts: &[String; 2], side: Side, variant: &str) -> Self {
        let [old, new] = [texts[side as usize].as_str(), variant].map(pieces);
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        let kept = backwards.take_while(|(old, new)| old == new).count();
        // Words that are put in are shown with the one before them.
        let start = start.saturating_sub(if start + kept == old.len() { 2 } else { 0 });
        let changed = [&old, &new].map(|text| text[start..text.len() - kept].concat());
        let first = old[..start].concat().chars().count();
        let mut texts = texts.clone();
        variant.clone_into(&mut texts[side as usize]);
        Self {
            texts,
            side,
            place: first..first + changed[0].chars().count(),
            size: changed.iter().map(|it| it.split_whitespace().count()).max().unwrap_or(0),
            old: changed[0].trim().to_owned(),
            new: changed[1].trim().to_owned(),
        }
    }
}

/// The words of a text, and what is between them.
fn pieces(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.chars());
    let is_of_word = |at: usize| {
        let is_in_number =
            ".,".contains(letters[at]) && letters.get(at + 1).is_some_and(char::is_ascii_digit);
        letters[at].is_alphanumeric() || "'’".contains(letters[at]) || is_in_number
    };
    let places = Vec::from_iter(0..letters.len());
    let pieces = places.chunk_by(|&a, &b| is_of_word(a) && is_of_word(b));
    pieces.map(|piece| piece.iter().map(|&at| letters[at]).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_told_in_whole_words() {
        let cases = [
            ("A big dog ran.", "A dog ran.", ["big", ""]),
            ("It is wet.", "It is not wet.", ["is", "is not"]),
            ("It ran in Rome.", "It ran.", ["in Rome", ""]),
            ("It didn't bark.", "It did bark.", ["didn't", "did"]),
            ("It cost $3.50.", "It cost $3.49.", ["3.50", "3.49"]),
            ("🦊 has 40 legs", "🦊 has 39 legs", ["40", "39"]),
        ];
        for (text, variant, expected) in cases {
            let edit = Edit::new(&[String::new(), text.to_owned()], Side::Hypothesis, variant);
            assert_eq!([edit.old, edit.new], expected);
        }
    }
}
