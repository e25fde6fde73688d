//! A block's text without its markup and its citation marks.

use std::ops::Range;

use super::citations::MARK;

/// After one of these, `[5, 10]` is what the sentence speaks of.
const BEFORE_VALUES: [&str; 12] =
    ["is", "are", "was", "were", "be", "of", "in", "to", "=", "range", "interval", "é"];

/// A character, and the bytes of the document that stand for it.
pub struct Letter {
    pub value: char,
    pub bytes: Range<usize>,
    is_code: bool,
}

#[derive(Default)]
pub struct Prose(Vec<Letter>);

impl Prose {
    /// Adds `text`, which the document spells with `bytes`. A run of spaces becomes one.
    pub fn push(&mut self, text: &str, bytes: Range<usize>, is_code: bool) {
        let is_literal = text.len() == bytes.len();
        for (at, value) in text.char_indices() {
            let bytes = match is_literal {
                true => bytes.start + at..bytes.start + at + value.len_utf8(),
                false => bytes.clone(),
            };
            let value = if value.is_whitespace() && value != '\n' { ' ' } else { value };
            let follows_gap = self.0.last().is_none_or(|last| last.value.is_whitespace());
            if ['\u{335}', '\u{336}'].contains(&value) {
                // Where there is no markup, these strike out the letter before them.
                self.0.pop();
            } else if value != ' ' || !follows_gap {
                self.0.push(Letter { value, bytes, is_code });
            }
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Counts the markup of `bytes`, which wraps the letters from `first` on, as part of those.
    pub fn wrap(&mut self, first: usize, bytes: Range<usize>) {
        if let Some(letter) = self.0.get_mut(first) {
            letter.bytes.start = bytes.start;
        }
        if let Some(letter) = self.0.iter_mut().skip(first).next_back() {
            letter.bytes.end = bytes.end;
        }
    }

    /// Makes a citation mark of the link of `bytes`, if its letters from `first` on are only a number.
    pub fn cite(&mut self, first: usize, bytes: Range<usize>) {
        let number = text(self.0.get(first..).unwrap_or_default());
        if first > 0 && (1..=3).contains(&number.len()) && number.parse::<u16>().is_ok() {
            self.0.truncate(first);
            self.push(&format!("[{number}]"), bytes, false);
        }
    }

    /// Its letters. A citation mark leaves none, and its bytes go to the letter before it.
    pub fn finish(self) -> Vec<Letter> {
        let text = text(&self.0);
        let is_value = |mark: &Range<usize>| {
            text[..mark.start].rsplit(' ').next().is_some_and(|word| BEFORE_VALUES.contains(&word))
        };
        let marks = MARK.find_iter(&text).flatten().map(|mark| mark.range());
        let mut marks = marks.filter(|mark| !is_value(mark)).peekable();
        let mut kept = Vec::<Letter>::new();
        for ((at, _), letter) in text.char_indices().zip(self.0) {
            marks.next_if(|mark| mark.end <= at);
            let is_mark = !letter.is_code && marks.peek().is_some_and(|mark| mark.contains(&at));
            match kept.last_mut() {
                Some(last) if is_mark && last.value != '\n' => last.bytes.end = letter.bytes.end,
                _ if is_mark => {}
                _ => kept.push(letter),
            }
        }
        kept
    }
}

pub fn text(letters: &[Letter]) -> String {
    letters.iter().map(|letter| if letter.value == '\n' { ' ' } else { letter.value }).collect()
}

pub fn trimmed(letters: &[Letter]) -> &[Letter] {
    let is_word = |letter: &Letter| !letter.value.is_whitespace();
    let start = letters.iter().position(is_word).unwrap_or(0);
    &letters[start..letters.iter().rposition(is_word).map_or(0, |last| last + 1)]
}

/// The bytes of the document that some letters stand for.
pub fn bytes(letters: &[Letter]) -> Range<usize> {
    letters[0].bytes.start..letters[letters.len() - 1].bytes.end
}
