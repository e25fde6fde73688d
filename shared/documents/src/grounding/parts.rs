//! A text in parts that a model can read whole.

use std::ops::Range;

use sequitur_language::opening_pronoun;

use super::vocabulary::Vocabulary;
use crate::document::Document;

/// A text of more parts would take minutes, and is not judged.
const MOST_PARTS: usize = 100;

/// The tokens of a pair within which a model minds every word of a long claim, whatever its window.
pub const REACH: usize = 256;

/// Whether a claim of so many `tokens` is better judged in parts, against sources of so many.
pub fn is_too_long(tokens: usize, of_sources: usize) -> bool {
    tokens + of_sources.min(REACH / 2) > REACH
}

/// A sentence with any that go on about it by a pronoun, or a piece of a long one.
pub struct Part {
    pub text: String,
    /// In code points of the whole.
    pub range: Range<usize>,
}

/// All of a `text`, in parts of at most `room` tokens, unless that takes too many.
pub fn parts(text: &str, room: usize, vocabulary: &dyn Vocabulary) -> Option<Vec<Part>> {
    let mut parts = Vec::<Part>::new();
    let mut used = 0;
    for statement in Document::new(text).statements {
        for (text, tokens) in halved(&statement.text, room, vocabulary) {
            used += tokens;
            match parts.last_mut().filter(|_| used <= room && opening_pronoun(text).is_some()) {
                Some(last) => {
                    last.text = format!("{} {text}", last.text);
                    last.range.end = statement.range.end;
                }
                None => {
                    parts.push(Part { text: text.to_owned(), range: statement.range.clone() });
                    used = tokens;
                }
            }
        }
        if parts.len() > MOST_PARTS {
            return None;
        }
    }
    Some(parts)
}

/// A sentence in pieces of at most `room` tokens, each with its count. That leaves one for a full stop.
pub fn halved<'a>(
    text: &'a str,
    room: usize,
    vocabulary: &dyn Vocabulary,
) -> Vec<(&'a str, usize)> {
    let tokens = vocabulary.count_tokens(text) + 1;
    let middle = text.floor_char_boundary(text.len() / 2);
    if tokens <= room || middle == 0 {
        return vec![(text, tokens)];
    }
    let space = text[..middle].rfind(' ').filter(|&space| space > middle / 2);
    let halves = <[&str; 2]>::from(text.split_at(space.unwrap_or(middle)));
    halves.into_iter().flat_map(|half| halved(half.trim(), room, vocabulary)).collect()
}
