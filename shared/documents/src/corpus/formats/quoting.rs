//! Whether the quotes in delimited text are CSV's.
//!
//! A spreadsheet quotes a cell that holds a quote. MSRP, GLUE and their like have tabs and quote
//! nothing, so that a CSV reader merges their rows without complaint.

/// What the quotes in some text show.
#[derive(Default)]
pub struct Quotes {
    /// A cell that does not start with a quote has one.
    pub inside_bare_cell: bool,
    /// A cell starts with a quote, and goes on after the one that closes it.
    pub closed_early: bool,
    /// The text ends inside a quoted cell.
    pub left_open: bool,
}

impl Quotes {
    pub fn of(text: &[u8], separator: u8) -> Self {
        enum Place {
            Start,
            Bare,
            Quoted,
            AfterQuote,
        }
        let mut quotes = Self::default();
        let mut place = Place::Start;
        for &byte in text {
            place = match (place, byte) {
                (Place::Quoted, b'"') => Place::AfterQuote,
                (Place::Quoted, _) | (Place::Start | Place::AfterQuote, b'"') => Place::Quoted,
                (_, b'\r' | b'\n') => Place::Start,
                _ if byte == separator => Place::Start,
                (before, _) => {
                    quotes.closed_early |= matches!(before, Place::AfterQuote);
                    quotes.inside_bare_cell |= byte == b'"';
                    Place::Bare
                }
            };
        }
        Self { left_open: matches!(place, Place::Quoted), ..quotes }
    }
}
