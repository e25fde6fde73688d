//! Small edits of a pair, to be tried in turn until one changes its verdict.

use std::ops::Range;

use sequitur::language::PairDescription;
use sequitur::{Side, Span};

/// Each costs a run of the encoder.
const MOST_TRIED: usize = 10;

/// A pair with some words of one text changed.
#[derive(Clone, PartialEq)]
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

/// The smallest first. The premise is edited only at the `marks`, the words that the verdict rests on.
pub fn edits(texts: &[String; 2], description: &PairDescription, marks: &[Span]) -> Vec<Edit> {
    let of_side = |side: Side| {
        let described = &description.texts[side as usize];
        let variants = described.edits.iter().flatten().chain(&described.shortenings);
        variants.map(move |variant| Edit::new(texts, side, variant))
    };
    let is_at_mark = |edit: &Edit| {
        let mut own = marks.iter().filter(|mark| mark.side == edit.side);
        own.any(|mark| mark.start < edit.place.end && edit.place.start < mark.end)
    };
    let mut edits = Vec::from_iter(Side::BOTH.into_iter().rev().flat_map(of_side));
    edits.retain(|edit| edit.side == Side::Hypothesis || is_at_mark(edit));
    edits.sort_by_key(|edit| (edit.size, !is_at_mark(edit)));
    edits.truncate(MOST_TRIED);
    edits
}

impl Edit {
    fn new(texts: &[String; 2], side: Side, variant: &str) -> Self {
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
    let is_of_word = |letter: char| letter.is_alphanumeric() || "'’".contains(letter);
    let letters = Vec::from_iter(text.chars());
    letters.chunk_by(|&a, &b| is_of_word(a) && is_of_word(b)).map(String::from_iter).collect()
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
            ("🦊 has 40 legs", "🦊 has 39 legs", ["40", "39"]),
        ];
        for (text, variant, expected) in cases {
            let edit = Edit::new(&[String::new(), text.to_owned()], Side::Hypothesis, variant);
            assert_eq!([edit.old, edit.new], expected);
        }
    }
}
