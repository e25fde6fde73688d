//! Splits at white space, peels punctuation off both ends, then splits at hyphens and the like.
//! Listed exceptions, such as "don't" and "a.m.", come before all of that.

use std::collections::HashMap;
use std::ops::Range;

use fancy_regex::Regex;
use sequitur_types::{Result, Side, Span};
use serde::Deserialize;

use super::stored::{Files, damaged};
use crate::parse::Token;

/// Peeling is quadratic, so a run of more bytes than this without a space stays whole.
const LONGEST_CHUNK: usize = 500;
/// The most code points in a suffix that depends on what precedes it, such as the "km/h" of "9km/h".
const LONGEST_UNIT: usize = 6;
/// The most tokens that the patterns cut an exception into.
const LONGEST_EXCEPTION: usize = 12;

pub struct Tokenizer {
    prefix: Regex,
    /// In two halves, because the half without look-behinds needs no backtracking.
    suffix: [Regex; 2],
    infix: Regex,
    url: Regex,
    exceptions: HashMap<String, Vec<Part>>,
}

/// One token of an exception.
struct Part {
    bytes: usize,
    norm: Option<String>,
}

/// A token, before anything is known about it.
pub struct Piece<'a> {
    pub text: &'a str,
    /// Its first code point.
    pub start: usize,
    /// Whether the next character is a plain space. Any other white space is a token.
    pub space_after: bool,
    /// The standard spelling that an exception gives it: "not" for "n't".
    pub norm: Option<&'a str>,
}

/// A token's bytes, and its norm.
type Cut<'a> = (Range<usize>, Option<&'a str>);

impl Piece<'_> {
    pub fn token(&self, side: Side) -> Token {
        let span = Span { side, start: self.start, end: self.start + self.text.chars().count() };
        let (lemma, tag, pos, features, head, relation) = Default::default();
        Token { text: self.text.to_owned(), span, lemma, tag, pos, features, head, relation }
    }
}

/// Python's idea of white space, which takes in the ASCII separators.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

impl Tokenizer {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        const ORTH: u8 = 65;
        const NORM: u8 = 67;
        #[derive(Deserialize)]
        struct Stored {
            prefix_search: String,
            suffix_search: String,
            infix_finditer: String,
            url_match: String,
            exceptions: HashMap<String, Vec<HashMap<u8, String>>>,
        }
        let stored: Stored = files.read("tokenizer")?;
        let mut exceptions = HashMap::new();
        for (text, parts) in stored.exceptions {
            if parts.iter().filter_map(|part| part.get(&ORTH).cloned()).collect::<String>() != text
            {
                return Err(damaged(format!("the parts of {text:?} do not spell it")));
            }
            let part = |mut part: HashMap<u8, String>| {
                Some(Part { bytes: part.get(&ORTH)?.len(), norm: part.remove(&NORM) })
            };
            exceptions.insert(text, parts.into_iter().filter_map(part).collect());
        }
        let compile = |pattern: &str| Regex::new(pattern).map_err(damaged);
        let halves = stored.suffix_search.split_once("|(?<=");
        let (plain, rest) = halves.ok_or_else(|| damaged("its suffixes are not spaCy's"))?;
        Ok(Self {
            prefix: compile(&stored.prefix_search)?,
            suffix: [compile(plain)?, compile(&format!("(?<={rest}"))?],
            infix: compile(&stored.infix_finditer)?,
            url: compile(&stored.url_match)?,
            exceptions,
        })
    }

    pub fn tokenize<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        let mut cuts = Vec::new();
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            let length = text[at..].find(|c| is_space(c) != is_space(first));
            let end = length.map_or(text.len(), |length| at + length);
            let start = at + usize::from(first == ' ' && at > 0);
            self.split(text, start..end, &mut cuts);
            at = end;
        }

        let mut bytes = 0;
        let mut chars = 0;
        let piece = |(range, norm): Cut<'a>| {
            chars += text[bytes..range.start].chars().count();
            bytes = range.start;
            let space_after = text[range.end..].starts_with(' ');
            Piece { text: &text[range], start: chars, space_after, norm }
        };
        cuts.into_iter().map(piece).collect()
    }

    /// Cuts a chunk that is all white space, or has none.
    fn split<'a>(&'a self, text: &str, chunk: Range<usize>, cuts: &mut Vec<Cut<'a>>) {
        if chunk.len() > LONGEST_CHUNK {
            return cuts.push((chunk, None));
        }
        let is_exception = |range: Range<usize>| self.exceptions.contains_key(&text[range]);
        let first = cuts.len();
        let mut suffixes = Vec::new();
        let Range { mut start, mut end } = chunk;
        while !is_plain(&text[start..end]) && !is_exception(start..end) {
            let prefix = find(&self.prefix, &text[start..end], 0).map_or(0, |found| found.end);
            let suffix = self.suffix_length(&text[start + prefix..end]);
            let (prefix, suffix) = match (prefix, suffix) {
                (0, 0) => break,
                (1.., _) if is_exception(start + prefix..end) => (prefix, 0),
                (_, 1..) if is_exception(start..end - suffix) => (0, suffix),
                both => both,
            };
            cuts.extend((prefix > 0).then_some((start..start + prefix, None)));
            suffixes.extend((suffix > 0).then_some((end - suffix..end, None)));
            start += prefix;
            end -= suffix;
        }
        match self.exception(text, start..end) {
            Some(parts) => cuts.extend(parts),
            None => self.split_at_infixes(text, start..end, cuts),
        }
        cuts.extend(suffixes.into_iter().rev());
        self.rejoin_exceptions(text, cuts, first);
    }

    fn suffix_length(&self, text: &str) -> usize {
        let near_end = text.char_indices().nth_back(LONGEST_UNIT).map_or(0, |(at, _)| at);
        // The slow half is all full stops, and what follows a digit.
        let may_depend = text.ends_with('.') || text.contains(|c: char| c.is_ascii_digit());
        let dependent = may_depend.then(|| find(&self.suffix[1], text, near_end)).flatten();
        let found = [find(&self.suffix[0], text, 0), dependent];
        found.into_iter().flatten().map(|found| found.len()).max().unwrap_or(0)
    }

    fn split_at_infixes(&self, text: &str, core: Range<usize>, cuts: &mut Vec<Cut<'_>>) {
        let word = &text[core.clone()];
        let mut edges = vec![0];
        if !is_plain(word) {
            let infixes = self.infix.find_iter(word).flatten().filter(|infix| infix.start() > 0);
            edges.extend(infixes.flat_map(|infix| [infix.start(), infix.end()]));
        }
        if edges.len() > 1 && word.contains('.') && find(&self.url, word, 0).is_some() {
            edges.truncate(1);
        }
        edges.push(word.len());
        edges.dedup();
        cuts.extend(
            edges.windows(2).map(|edge| (core.start + edge[0]..core.start + edge[1], None)),
        );
    }

    fn exception(&self, text: &str, range: Range<usize>) -> Option<impl Iterator<Item = Cut<'_>>> {
        let mut at = range.start;
        Some(self.exceptions.get(&text[range])?.iter().map(move |part| {
            at += part.bytes;
            (at - part.bytes..at, part.norm.as_deref())
        }))
    }

    /// Mends an exception that was cut up inside a chunk, as "U.S." is in "U.S.-led".
    fn rejoin_exceptions<'a>(&'a self, text: &str, cuts: &mut Vec<Cut<'a>>, mut first: usize) {
        while first + 1 < cuts.len() {
            let lasts = first + 1..cuts.len().min(first + LONGEST_EXCEPTION);
            let longest = lasts.rev().find_map(|last| {
                let parts = self.exception(text, cuts[first].0.start..cuts[last].0.end)?;
                Some((last, parts.collect::<Vec<_>>()))
            });
            let (last, parts) = longest.unwrap_or((first, vec![cuts[first].clone()]));
            let next = first + parts.len();
            cuts.splice(first..=last, parts);
            first = next;
        }
    }
}

/// No pattern matches in a run of letters or in a run of digits, and most words are one.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|b| b.is_ascii_alphabetic()) || text.bytes().all(|b| b.is_ascii_digit())
}

/// A search that gives up on backtracking has found nothing.
fn find(pattern: &Regex, text: &str, from: usize) -> Option<Range<usize>> {
    Some(pattern.find_from_pos(text, from).ok()??.range())
}
