//! Texts that look the same get the same tokens.

use std::ops::Range;

use tokenizers::NormalizedString;
use tokenizers::normalizer::Range::Normalized;

/// The soft hyphen, the zero-width space, the word joiner and the byte-order mark.
const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

fn is_odd_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii()
}

/// A text with plain spaces, composed accents and nothing invisible.
pub struct Plain {
    pub text: String,
    /// The code point of the original at which each of its own begins, and then the end.
    starts: Vec<usize>,
}

impl Plain {
    /// There is none of a text that is plain already.
    pub fn of(original: &str) -> Option<Self> {
        if original.is_ascii() {
            return None;
        }
        let mut plain = NormalizedString::from(original);
        plain.nfc().filter(|letter| !INVISIBLE.contains(&letter));
        let text = plain.get().replace(is_odd_space, " ");
        let places = Vec::from_iter(original.char_indices().map(|(at, _)| at));
        let start = |(at, letter): (usize, char)| {
            let bytes =
                plain.convert_offsets(Normalized(at..at + letter.len_utf8())).unwrap_or_default();
            places.partition_point(|&place| place < bytes.start)
        };
        let starts = || plain.get().char_indices().map(start).chain([places.len()]).collect();
        (text != original).then(|| Self { starts: starts(), text })
    }

    /// Where some of its code points are in the original.
    pub fn origin(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let [start, end] = [start, end].map(|at| self.starts[at.min(self.starts.len() - 1)]);
        start..end.max(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_letter_keeps_its_place() {
        let plain = Plain::of("a\u{a0}cafe\u{301}\u{200b}s").unwrap();
        assert_eq!(plain.text, "a cafés");
        assert_eq!(
            [plain.origin(2..6), plain.origin(6..7), plain.origin(7..7)],
            [2..8, 8..9, 9..9]
        );
        assert!(Plain::of("a café").is_none());
    }
}
