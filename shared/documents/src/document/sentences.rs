//! The sentences of a line.

use sequitur_language::lexicon::is_stop_word;
use unicode_segmentation::UnicodeSegmentation;

use super::prose::{Letter, text, trimmed};

/// The most code points in a statement. A longer one is cut, after a clause if it has one.
pub const LONGEST: usize = 500;

/// A full stop after one of these ends no sentence.
const TITLES: &str = "mr mrs ms dr prof sr sra dra gen gov sen rep sgt lt col capt rev mt vs e.g i.e cf approx \
    srta aprox dott sig avv mme bzw ca ggf inkl zzgl evtl sog vgl bspw z.b d.h u.a";
/// After one of these, or an initial, it ends one only before a word such as "The".
const ABBREVIATIONS: &str = "inc ltd co corp jr st ave no fig vol ft jan feb mar apr aug sep sept oct nov dec nr abs mio mrd";
/// German writes an ordinal with a full stop. A number of one or two digits is one after an article, or before a month.
const BEFORE_ORDINALS: &str = "am im vom zum zur beim ins der die das dem den des ihr ihre ihrem ihren sein seine seinem seinen jeden";
const MONTHS: &str =
    "Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember";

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
    // A mark that clings to a full stop is no sentence of its own.
    if part.ends_with('.') && !next.starts_with(char::is_alphabetic) {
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
    let before = part.split_whitespace().nth_back(1).unwrap_or_default().to_lowercase();
    let is_ordinal = (1..=2).contains(&last.len())
        && last.parse::<u8>().is_ok()
        && (BEFORE_ORDINALS.split(' ').any(|article| article == before && !is_opener)
            || MONTHS
                .split(' ')
                .any(|month| month == opener.trim_end_matches(['.', ';', ':', ')', '?', '!'])));
    !is_ordinal && !is_in(TITLES) && (is_opener || !is_initials && !is_in(ABBREVIATIONS))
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
