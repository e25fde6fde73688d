//! Which line breaks part two statements, and which only wrap one.
//!
//! Two statements that are joined are still judged, but the halves of one may each pass alone. So a
//! break inside a sentence is a wrap, unless something shows that it is not.

use sequitur_language::lexicon::{is_portuguese_stop_word, is_stop_word};

use super::prose::{Letter, text, trimmed};

/// No text is wrapped at fewer letters than this.
const NARROWEST: usize = 30;
const BULLETS: &str = "•◦▪‣·●○■□–—*✓✔✗✘☐☑";

/// The lines of a block, where one that was only wrapped goes on in the next.
pub fn lines(letters: &[Letter]) -> Vec<&[Letter]> {
    let typed = Vec::from_iter(letters.split_inclusive(|letter| letter.value == '\n'));
    let texts = Vec::from_iter(typed.iter().map(|line| text(trimmed(line))));
    let block = Block {
        width: texts.iter().map(|line| line.chars().count()).max().unwrap_or(0),
        has_full_stops: texts.last().is_some_and(|last| is_closed(last)),
    };
    let mut lines = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for (at, line) in typed.iter().enumerate() {
        end += line.len();
        if !texts.get(at + 1).is_some_and(|next| block.is_wrap(&texts[at], next)) {
            lines.push(trimmed(&letters[start..end]));
            start = end;
        }
    }
    lines.retain(|line| !line.is_empty());
    lines
}

struct Block {
    /// The letters of its longest line.
    width: usize,
    /// Whether it ends as a sentence does. A line that does not is then less likely to be one.
    has_full_stops: bool,
}

impl Block {
    fn is_wrap(&self, line: &str, next: &str) -> bool {
        let last = line.rsplit(' ').next().unwrap_or_default();
        let first = next.split(' ').next().unwrap_or_default();
        if line.is_empty() || next.is_empty() || has_speaker(next) || is_item(next) {
            return false;
        }
        let length = line.chars().count();
        let is_full = self.width >= NARROWEST && length + first.chars().count() >= self.width;
        if line.ends_with(':') {
            return is_full && next.starts_with(char::is_lowercase);
        } else if is_closed(line) {
            // The full stop may be that of "Dr.", and joined sentences are parted again.
            return line.ends_with('.') && last.chars().count() <= 5 && is_full;
        }
        let is_unfinished = line.ends_with([',', '-', '(', '$', '&']) || is_grammar(last);
        let opens_sentence = next.starts_with(char::is_uppercase)
            && is_grammar(&first.trim_end_matches(',').to_lowercase());
        let is_long = 5 * length >= 3 * self.width;
        next.starts_with(char::is_lowercase)
            || is_unfinished && !opens_sentence
            || self.has_full_stops && (is_full || !next.starts_with(char::is_uppercase))
            || self.has_full_stops && is_long && !opens_sentence
            || is_full && !next.starts_with(char::is_uppercase)
    }
}

fn is_grammar(word: &str) -> bool {
    is_stop_word(word) || is_portuguese_stop_word(word)
}

/// Whether it ends as a sentence does.
pub fn is_closed(line: &str) -> bool {
    line.trim_end_matches(['"', '”', '\'', '’', '»', ')']).ends_with(['.', '!', '?', '…', '。'])
}

/// Whether it opens with a bullet, or with a mark such as "2)" or "(b)", that Markdown does not know.
pub fn is_item(line: &str) -> bool {
    let Some((mark, _)) = line.split_once(' ') else { return false };
    let counter = mark.trim_start_matches('(').strip_suffix(')');
    let number = mark.strip_suffix('.').filter(|number| number.parse::<u8>().is_ok());
    mark.chars().count() == 1 && BULLETS.contains(mark)
        || counter.or(number).is_some_and(|it| (1..=2).contains(&it.len()))
}

/// Whether a few words and a colon open the line: who speaks in a chat, or a field's name.
pub fn has_speaker(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(name, _)| {
        let words = Vec::from_iter(name.split(' ').filter(|it| it.contains(char::is_alphabetic)));
        let is_name = |word: &&str| !word.starts_with(char::is_lowercase);
        words.len() == 1 || (2..=3).contains(&words.len()) && words.first().is_some_and(is_name)
    })
}
