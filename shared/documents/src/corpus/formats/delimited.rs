//! Text whose cells are separated by tabs, semicolons, commas or bars.

use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder};
use sequitur_types::{Error, Message, Result, message};
use serde_json::Value;

use super::header::{self, Header};
use super::metered::{Metered, Taken};
use super::quoting::Quotes;
use super::table::{Line, Table};
use super::{MOST_COLUMNS, Rows, SAMPLE, check_width, is_fence};
use crate::corpus::ReadOptions;
use crate::corpus::spreadsheet::unguarded;

/// From the separator that is least likely to occur in a sentence.
const SEPARATORS: [(u8, &str); 4] = [
    (b'\t', "tab-separated text"),
    (b'|', "bar-separated text"),
    (b';', "semicolon-separated text"),
    (b',', "comma-separated text"),
];

#[derive(Clone, Copy)]
struct Dialect {
    name: &'static str,
    separator: u8,
    is_quoted: bool,
}

/// Takes the separator with which the start of the file is most plainly a table of pairs.
pub fn open<'a>(
    mut input: Metered<'a>,
    sample: &[u8],
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<(&'static str, Box<dyn Rows + 'a>)> {
    let trials = Dialect::all(sample).map(|dialect| (dialect, dialect.first_rows(sample)));
    let found =
        trials.iter().filter_map(|(dialect, rows)| Some((*dialect, Header::find(rows, options)?)));
    let Some((dialect, header)) = found.min_by_key(|(_, header)| header.doubt()) else {
        // A first line that is too long, or is not text, is the likelier cause.
        input.check_first_line()?;
        return Err(header::not_found(trials.iter().flat_map(|(_, rows)| rows), options));
    };
    let lines =
        Lines { reader: dialect.reader().from_reader(input), dialect, record: ByteRecord::new() };
    Ok((dialect.name, Box::new(Table::new(lines, header, notes)?)))
}

/// A row of a text that is held whole.
pub struct TextRow {
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// Trimmed.
    pub cells: Vec<String>,
}

/// The rows of a `text` that are not empty, by each separator that it has.
pub fn rows_by_separator(text: &str) -> impl Iterator<Item = Vec<TextRow>> {
    let bytes = text.as_bytes();
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let dialects = Dialect::all(sample).into_iter().filter(|it| sample.contains(&it.separator));
    dialects.map(|dialect| dialect.rows(bytes).collect())
}

impl Dialect {
    /// One for each separator, with quotes as the `sample` uses them.
    fn all(sample: &[u8]) -> [Self; SEPARATORS.len()] {
        SEPARATORS.map(|(separator, name)| {
            let quotes = Quotes::of(sample, separator);
            let is_literal = quotes.closed_early
                || quotes.inside_bare_cell
                || (quotes.left_open && sample.len() < SAMPLE);
            Self { name, separator, is_quoted: separator != b'\t' || !is_literal }
        })
    }

    fn reader(self) -> ReaderBuilder {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).quoting(self.is_quoted).has_headers(false).flexible(true);
        builder
    }

    fn first_rows(self, sample: &[u8]) -> Vec<Vec<String>> {
        self.rows(sample).map(|row| row.cells).take(header::ROWS).collect()
    }

    fn rows(self, text: &[u8]) -> impl Iterator<Item = TextRow> {
        let mut reader = self.reader().from_reader(text);
        let mut record = ByteRecord::new();
        let next = move || {
            let start = reader.position().byte() as usize;
            reader.read_byte_record(&mut record).ok().filter(|&has_more| has_more)?;
            let typed = &text[start..reader.position().byte() as usize];
            let start = start + typed.len() - typed.trim_ascii_start().len();
            let cells = self.cells(&record).iter().map(|cell| cell.trim().to_owned()).collect();
            Some(TextRow { bytes: start..start + typed.trim_ascii().len(), cells })
        };
        std::iter::from_fn(next).filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
    }

    /// A fence has none, nor has Excel's `sep=` line.
    fn cells(self, record: &ByteRecord) -> Vec<String> {
        let texts = record.iter().map(|cell| unguarded(&String::from_utf8_lossy(cell)).to_owned());
        let texts = Vec::from_iter(texts);
        match &texts[..] {
            [only] if is_fence(only) => Vec::new(),
            [first, rest] if first.eq_ignore_ascii_case("sep=") && rest.is_empty() => Vec::new(),
            _ if self.is_quoted => with_spaced_quotes(texts, self.separator.into()),
            _ => texts,
        }
    }
}

/// CSV knows a quote only right after a separator, so `a, "b, c"` arrives as three cells.
fn with_spaced_quotes(texts: Vec<String>, separator: char) -> Vec<String> {
    let mut cells = Vec::new();
    let mut rest = &texts[..];
    while let [first, ..] = rest {
        let opens = first.starts_with(' ') && first.trim_start().starts_with('"');
        let mut quotes = 0;
        let closing = rest.iter().take(if opens { MOST_COLUMNS } else { 0 }).position(|text| {
            quotes += text.matches('"').count();
            quotes % 2 == 0
        });
        let joined = closing.map(|last| (last, rest[..=last].join(&separator.to_string())));
        let quoted = joined.as_ref().and_then(|(last, joined)| {
            let inner = joined.trim().strip_prefix('"')?.strip_suffix('"')?;
            (!inner.replace("\"\"", "").contains('"')).then(|| (*last, inner.replace("\"\"", "\"")))
        });
        let (last, cell) = quoted.unwrap_or_else(|| (0, first.clone()));
        cells.push(cell);
        rest = &rest[last + 1..];
    }
    cells
}

struct Lines<'a> {
    reader: csv::Reader<Metered<'a>>,
    dialect: Dialect,
    record: ByteRecord,
}

impl Iterator for Lines<'_> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.reader.read_byte_record(&mut self.record) {
            Ok(has_more) => has_more.then(|| self.line()),
            Err(cause) => Some(Err(self.reader.get_ref().blame(u64::MAX, cause.to_string()))),
        }
    }
}

impl Lines<'_> {
    fn line(&mut self) -> Result<Line> {
        const REMEDY: Message = message!(
            "quote-the-cell",
            "Put the whole cell in quotes, and double each quote inside it."
        );
        let end = self.reader.position().byte();
        let Taken { line, text } = self.reader.get_mut().take_until(end)?;
        let quotes = if self.dialect.is_quoted {
            Quotes::of(text.as_bytes(), self.dialect.separator)
        } else {
            Quotes::default()
        };
        if quotes.left_open || (quotes.closed_early && text.trim().contains('\n')) {
            return Err(Error::at(
                line,
                message!(
                    "open-quote",
                    "a quote is not closed in its cell, and would swallow rows."
                )
                .then(REMEDY),
            ));
        }
        check_width(line, self.record.len())?;
        let cells = self.dialect.cells(&self.record).into_iter().map(Value::from).collect();
        Ok(Line {
            number: line,
            cells,
            times: Vec::new(),
            problem: quotes.closed_early.then(|| {
                message!("text-after-quote", "a cell goes on after its closing quote.").then(REMEDY)
            }),
        })
    }
}
