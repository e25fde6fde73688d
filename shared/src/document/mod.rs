//! From plain text, Markdown, JSON or a table to the statements that it makes, each with its place.

mod markdown;
mod prose;
mod records;

use std::ops::Range;

/// A sentence, a heading, a piece of code, or a record.
#[derive(Debug, Clone)]
pub struct Statement {
    pub kind: Kind,
    /// In code points of the document. While that is being read, in bytes.
    pub range: Range<usize>,
    /// As a model reads it: with no markup and no citation marks, and a record with its columns' names.
    pub text: String,
    /// The earlier statement that says what this one is about.
    pub context: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Sentence,
    /// The first sentence of a list's item.
    Item,
    /// A table's header is one too.
    Heading,
    Code,
    /// A table's row, or some fields of JSON.
    Record,
}

impl Statement {
    fn new(kind: Kind, range: Range<usize>, text: String) -> Self {
        Self { kind, range, text, context: None }
    }

    /// Whether it leads into what follows, as "The kit includes:" does.
    pub fn is_lead_in(&self) -> bool {
        self.text.ends_with(':')
    }
}

/// Those of `text`, in order.
pub fn statements(text: &str) -> Vec<Statement> {
    // A byte-order mark would hide the heading or the JSON behind it.
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut statements = Vec::new();
    let body = &text[start..];
    if !records::read(body, 0, &mut statements) {
        markdown::read(body, &mut statements);
    }
    let starts = Vec::from_iter(text.char_indices().map(|(at, _)| at));
    let code_point = |byte: usize| starts.partition_point(|&at| at < start + byte);
    for Statement { range, .. } in &mut statements {
        *range = code_point(range.start)..code_point(range.end);
    }
    statements
}

#[cfg(test)]
mod tests;
