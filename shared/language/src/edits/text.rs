//! Writing an edit into a text.

use std::ops::Range;

use crate::Node;

pub fn cased(word: &str, like: Node<'_>) -> String {
    if like.text.starts_with(char::is_uppercase) { capitalised(word) } else { word.to_owned() }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The ranges are of code points, and do not overlap.
pub fn replaced(text: &str, changes: impl Into<Vec<(Range<usize>, String)>>) -> String {
    let mut changes = changes.into();
    changes.sort_by_key(|(range, _)| range.start);
    let mut letters: Vec<char> = text.chars().collect();
    for (range, words) in changes.into_iter().rev() {
        letters.splice(range, words.chars());
    }
    letters.into_iter().collect()
}
