//! What the first cells of a column show of it.

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::record::text;

/// Cells with so many words on average are sentences, and no names or categories.
const SENTENCE_WORDS: usize = 4;
/// How many of a cell's words are counted.
const MOST_WORDS: usize = 200;

#[derive(Clone, Default)]
pub struct Contents {
    /// The cells that are not empty, and those of them that are text.
    filled: usize,
    texts: usize,
    words: usize,
}

impl Contents {
    /// Those of each column of a table of this `width`.
    pub fn of<'a>(width: usize, rows: impl IntoIterator<Item = &'a [Value]>) -> Vec<Self> {
        let mut columns = vec![Self::default(); width];
        for row in rows {
            columns.iter_mut().zip(row).for_each(|(column, cell)| column.add(&text(cell)));
        }
        columns
    }

    fn add(&mut self, cell: &str) {
        self.filled += usize::from(!cell.is_empty());
        if is_text(cell) {
            self.texts += 1;
            self.words += cell.unicode_words().take(MOST_WORDS).count();
        }
    }

    pub fn is_text(&self) -> bool {
        2 * self.texts > self.filled
    }

    /// An empty column may be one of texts further down.
    pub fn may_be_text(&self) -> bool {
        self.filled == 0 || self.is_text()
    }

    pub fn has_sentences(&self) -> bool {
        self.is_text() && self.words >= SENTENCE_WORDS * self.texts
    }

    pub fn is_far_longer(&self, other: &Self) -> bool {
        self.words * other.texts.max(1) >= 2 * other.words * self.texts
    }
}

/// Whether a cell is no number, date, code, address or truth value.
fn is_text(cell: &str) -> bool {
    let is_code = cell
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-_.:/@#+?=&%".contains(letter))
        && cell.contains(|letter: char| letter.is_ascii_digit() || "@/".contains(letter));
    let is_truth = ["true", "false", "yes", "no"].iter().any(|it| it.eq_ignore_ascii_case(cell));
    // An empty list is what a search gives that found no text.
    cell.contains(char::is_alphabetic) && !is_code && !is_truth || cell == "[]"
}
