//! From plain text, Markdown, HTML, JSON or a table to the statements that it makes, each with its place.
//!
//! A text does not say which of these it is. So a mark counts as markup only where it can be nothing
//! else, and every word that a reader would see ends up in a statement.

pub mod citations;
pub mod formatting;
mod html;
mod json;
mod lines;
mod markdown;
mod offsets;
mod outline;
mod plain;
mod prose;
mod sentences;
mod table;
mod tags;

use std::ops::Range;

use offsets::Offsets;
use outline::Outline;
use sequitur_types::storage::sha256;
use serde::{Deserialize, Serialize};

/// A sentence, a heading, or a record.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Statement {
    pub kind: Kind,
    /// In code points of the document. While that is being read, in bytes.
    pub range: Range<usize>,
    /// As a model reads it: with no markup and no citation marks, and a record with its columns' names.
    pub text: String,
    /// The earlier statement that says what this one is about: its heading, its lead-in, the start
    /// of its speaker's turn, or its pronoun's antecedent. That one may have a context in turn.
    pub context: Option<usize>,
    /// The first sentence of its paragraph, if that is another.
    pub opener: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Sentence,
    /// The first sentence of a list's item.
    Item,
    Heading,
    /// The names of a table's columns, which each of its rows repeats.
    Header,
    Row,
    /// Some fields of JSON.
    Fields,
}

/// What a text says, and what it only holds.
pub struct Document {
    /// In order.
    pub statements: Vec<Statement>,
    /// What is struck out, or is not shown, such as a script. In code points.
    pub hidden: Vec<Range<usize>>,
}

impl Statement {
    fn new(kind: Kind, range: Range<usize>, text: String) -> Self {
        Self { kind, range, text, context: None, opener: None }
    }

    /// Whether it leads into what follows, as "The kit includes:" does.
    pub fn is_lead_in(&self) -> bool {
        self.text.ends_with(':')
    }
}

impl Document {
    pub fn new(text: &str) -> Self {
        // A byte-order mark would hide the heading or the JSON behind it.
        let bytes = text.len() - text.trim_start_matches('\u{feff}').len()..text.len();
        let mut outline = Outline::new(text);
        markdown::read(&mut outline, bytes);
        let mut document = outline.finish();

        let offsets = Offsets::new(text);
        let ranges = document.statements.iter_mut().map(|statement| &mut statement.range);
        for range in ranges.chain(&mut document.hidden) {
            *range =
                offsets.code_point(range.start)..offsets.code_point(range.end.max(range.start));
        }
        document
    }

    /// A hash that two documents share if one is a copy of the other, however each is wrapped or marked up.
    pub fn spelling(&self) -> String {
        let texts = Vec::from_iter(self.statements.iter().map(|statement| &*statement.text));
        sha256(texts.join("\n").as_bytes())
    }
}

#[cfg(test)]
mod tests;
