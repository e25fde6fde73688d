//! What a user can say about a file, where the file does not say it itself.

use sequitur_types::{Label, Message, Pair, message};

/// How to read a file of pairs. The default suits a file whose columns have usual names.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The premise's column: its name, or its number from 1.
    pub premise: Option<String>,
    /// The hypothesis's column.
    pub hypothesis: Option<String>,
    /// In a file of single sentences, their column.
    pub sentence: Option<String>,
    /// Whether the file is known to have single texts. Their column may then have a name such as "message".
    pub has_texts: bool,
    /// Whether its pairs are sources and the answers to check against them. A question is then no hypothesis.
    pub has_answers: bool,
    /// In such a file, the column of what each answer replies to.
    pub question: Option<String>,
    /// Whether the sources of such a file are given apart from it. Any that it has are then not read.
    pub has_sources_apart: bool,
    /// The gold label's column.
    pub label: Option<String>,
    /// The id's column.
    pub id: Option<String>,
    /// What values in the label's column mean. `None` marks rows that have no gold.
    pub labels: Vec<(String, Option<Label>)>,
    /// Whether a table starts with data, and not with its columns' names.
    pub no_header: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The WHATWG name of the text's encoding, if that is not UTF-8. A byte-order mark overrides it.
    pub encoding: Option<String>,
    /// The sizes past which input is refused.
    pub limits: Limits,
    /// What the values in the label's column are taken for.
    pub gold: GoldKind,
}

impl ReadOptions {
    /// These, for a file of single texts. One whose name ends in `.txt` has a text on each line,
    /// unless a column was named.
    pub fn for_texts_in(self, file: &str) -> Self {
        let has_lines = self.sentence.is_none() && file.to_lowercase().ends_with(".txt");
        Self { has_texts: true, no_header: self.no_header || has_lines, ..self }
    }
}

/// Reads one of [`ReadOptions::labels`], as in `0=entailment` or `-1=skip`.
pub fn label_meaning(text: &str) -> Result<(String, Option<Label>), Message> {
    let (value, name) = text
        .rsplit_once('=')
        .ok_or(message!("meaning-without-sign", "write VALUE=LABEL, as in 1=entailment"))?;
    match name.trim() {
        "" => Err(message!("meaning-without-label", "give a label after =, or skip")),
        "skip" => Ok((value.trim().to_owned(), None)),
        name => Ok((value.trim().to_owned(), Some(name.to_owned().into()))),
    }
}

/// How the values in the label's column are taken, but for those that the user has explained.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum GoldKind {
    /// As built-in labels. Any other value is an error.
    #[default]
    BuiltIn,
    /// As the user's own names if they are words, and none of them says "entailment". Beside one
    /// that does, an unknown word is more likely a slip.
    Either,
    /// As the user's own names.
    Own,
    /// As scores, unless the file has a column of those.
    Scores,
}

/// The sizes past which input is refused.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Limits {
    /// Code points in a premise or a hypothesis.
    pub chars: usize,
    /// Bytes in a row, a JSON line or an XML pair.
    pub record_bytes: usize,
    /// Levels of JSON or XML inside one another. JSON never has more than 127.
    pub depth: usize,
    /// Bytes in a workbook, once unpacked, or in a table that is one JSON value.
    pub workbook_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            chars: Pair::MAX_CHARS,
            record_bytes: 4_000_000,
            depth: 32,
            workbook_bytes: 100_000_000,
        }
    }
}
