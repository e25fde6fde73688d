//! Files of pairs.
//!
//! A file's format gives rows of named cells; the columns' names and contents give each row's record; and the
//! labels, which only a whole file can settle, make a corpus of the records.

mod columns;
mod contents;
mod contexts;
mod formats;
mod gold;
mod layout;
mod log;
mod options;
mod python;
mod reader;
mod record;
pub mod results;
pub mod spreadsheet;
#[cfg(test)]
mod tests;
mod whole;

pub use contexts::Context;
pub(crate) use formats::{TextRow, rows_by_separator};
pub use formats::{is_document, read_text, sheet_names};
pub use layout::names_texts;
pub use options::{GoldKind, Limits, ReadOptions, label_meaning};
pub use reader::Reader;
pub use record::Record;
pub use whole::{Corpus, LabelCount};
