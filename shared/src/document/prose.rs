//! A block's text without its markup, and the lines and sentences in it.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use unicode_segmentation::UnicodeSegmentation;

use crate::lexicon::is_stop_word;

/// The most code points in a statement. A longer one is cut, after a clause if it has one.
pub const LONGEST: usize = 500;
/// The lengths of line at which text is wrapped.
const WRAPPED: Range<usize> = 50..130;

/// A full stop after one of these ends no sentence.
const TITLES: &str =
    "mr mrs ms dr prof sr sra dra gen gov sen rep sgt lt col capt rev mt vs e.g i.e cf approx";
/// After one of these, or an initial, it ends one only before a word such as "The".
const ABBREVIATIONS: &str =
    "inc ltd co corp jr st ave no fig vol ft jan feb mar apr aug sep sept oct nov dec";

static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    let numbered =
        r"\[\^?[1-9][0-9]{0,2}(?: ?[,;–-] ?[0-9]{1,3})*\]|\[\^[0-9A-Za-z-]+\]|【[^】]*】";
    let named = r"[\[(](?:[Ss]ource|[Pp]assage|[Dd]oc|[Dd]ocument|[Ff]onte|[Tt]recho)s?[ :#]*[0-9][^\])]{0,40}[\])]";
    Regex::new(&format!(" ?(?:{numbered}|{named})")).expect("the pattern is valid")
});

/// A character, and the bytes of the document that stand for it.
pub struct Letter {
    value: char,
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
            if value != ' ' || !follows_gap {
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

    /// The same for a link. One that is only a number is a citation mark.
    pub fn wrap_link(&mut self, first: usize, bytes: Range<usize>) {
        let letters = self.0.get(first..).unwrap_or_default();
        if first > 0 && letters.len() <= 3 && letters.iter().all(|it| it.value.is_ascii_digit()) {
            self.0.truncate(first);
            self.push("[1]", bytes.clone(), false);
        }
        self.wrap(first, bytes);
    }

    /// Its letters. A citation mark leaves none, and its bytes go to the letter before it.
    pub fn finish(self) -> Vec<Letter> {
        let text = text(&self.0);
        let mut marks = CITATION.find_iter(&text).flatten().map(|mark| mark.range()).peekable();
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

fn trimmed(letters: &[Letter]) -> &[Letter] {
    let is_word = |letter: &Letter| !letter.value.is_whitespace();
    let start = letters.iter().position(is_word).unwrap_or(0);
    &letters[start..letters.iter().rposition(is_word).map_or(0, |last| last + 1)]
}

/// The lines of a block, where one that was only wrapped goes on in the next.
pub fn lines(letters: &[Letter]) -> Vec<&[Letter]> {
    let typed = Vec::from_iter(letters.split_inclusive(|letter| letter.value == '\n'));
    let longest = typed.iter().map(|line| line.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for (at, line) in typed.iter().enumerate() {
        end += line.len();
        let next = typed.get(at + 1).map(|next| text(trimmed(next))).unwrap_or_default();
        let is_full = WRAPPED.contains(&longest) && 4 * line.len() >= 3 * longest;
        let is_open = !text(trimmed(line)).ends_with([':', '.', '!', '?']);
        let goes_on = next.starts_with(char::is_lowercase)
            || is_full && next.starts_with(char::is_alphanumeric);
        if !(is_open && goes_on && speaker(&next).is_none()) {
            lines.push(trimmed(&letters[start..end]));
            start = end;
        }
    }
    lines
}

/// The few words before a colon that open a line: who speaks in a chat, or a field's name.
pub fn speaker(line: &str) -> Option<&str> {
    let (name, _) = line.split_once(": ")?;
    (name.split(' ').count() <= 3).then_some(name)
}

/// A line's sentences.
pub fn sentences(line: &[Letter]) -> Vec<&[Letter]> {
    let mut sentences = Vec::new();
    // Unicode's rules look ahead without bound, so they get a long line in parts.
    for line in shortened(line, 20 * LONGEST) {
        let text = text(line);
        let mut parts = text.split_sentence_bounds().peekable();
        let mut start = 0;
        let mut end = 0;
        while let Some(part) = parts.next() {
            end += part.chars().count();
            if parts.peek().is_none_or(|next| ends_sentence(part, next)) {
                sentences.extend(shortened(&line[start..end], LONGEST));
                start = end;
            }
        }
    }
    sentences
}

fn ends_sentence(part: &str, next: &str) -> bool {
    // As in: "Why?" she asked.
    if next.starts_with(char::is_lowercase) && part.trim_end().ends_with(['"', '”', ')']) {
        return false;
    }
    let last = part.split_whitespace().next_back().unwrap_or_default();
    let Some(last) = last.trim_start_matches(['(', '"', '“']).strip_suffix('.') else {
        return true;
    };
    let is_in = |list: &str| list.split(' ').any(|listed| listed.eq_ignore_ascii_case(last));
    let is_initials = last
        .split('.')
        .all(|part| matches!(part.as_bytes(), [letter] if letter.is_ascii_alphabetic()));
    let opener = next.split([' ', ',']).next().unwrap_or_default();
    let is_opener = is_stop_word(&opener.to_lowercase());
    !is_in(TITLES) && (is_opener || !is_initials && !is_in(ABBREVIATIONS))
}

/// The letters in parts of at most `longest`, none of them empty.
pub fn shortened(letters: &[Letter], longest: usize) -> Vec<&[Letter]> {
    let mut parts = Vec::new();
    let mut rest = trimmed(letters);
    while rest.len() > longest {
        let half = longest / 2;
        let after = |marks: &str| {
            let is_end = |two: &[Letter]| {
                two[1].value.is_whitespace() && (marks.is_empty() || marks.contains(two[0].value))
            };
            rest[half..longest].windows(2).rposition(is_end).map(|at| half + at + 1)
        };
        let end = [".!?", ";", ",", ""].into_iter().find_map(after).unwrap_or(longest);
        parts.push(trimmed(&rest[..end]));
        rest = trimmed(&rest[end..]);
    }
    parts.extend((!rest.is_empty()).then_some(rest));
    parts
}
