//! Text whose cells are separated by tabs, semicolons, commas or bars.

use csv::{ByteRecord, ReaderBuilder};
use serde_json::Value;

use super::header::{self, Header};
use super::metered::{Metered, Taken};
use super::quoting::Quotes;
use super::table::{Line, Table};
use super::{Rows, SAMPLE, check_width, is_fence};
use crate::corpus::ReadOptions;
use crate::corpus::spreadsheet::unguarded;
use crate::types::{Error, Result};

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
    notes: &mut Vec<String>,
) -> Result<(&'static str, Box<dyn Rows + 'a>)> {
    let trials = SEPARATORS.map(|(separator, name)| {
        let quotes = Quotes::of(sample, separator);
        let is_literal = quotes.closed_early
            || quotes.inside_bare_cell
            || (quotes.left_open && sample.len() < SAMPLE);
        let dialect = Dialect { name, separator, is_quoted: separator != b'\t' || !is_literal };
        (dialect, dialect.first_rows(sample))
    });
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

impl Dialect {
    fn reader(self) -> ReaderBuilder {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).quoting(self.is_quoted).has_headers(false).flexible(true);
        builder
    }

    fn first_rows(self, sample: &[u8]) -> Vec<Vec<String>> {
        let records =
            self.reader().from_reader(sample).into_byte_records().map_while(|record| record.ok());
        let trimmed =
            |record: ByteRecord| cells(&record).map(|cell| cell.trim().to_owned()).collect();
        records
            .map(trimmed)
            .filter(|cells: &Vec<String>| cells.iter().any(|cell| !cell.is_empty()))
            .take(header::ROWS)
            .collect()
    }
}

/// A fence has none.
fn cells(record: &ByteRecord) -> impl Iterator<Item = String> {
    let texts = record.iter().map(|cell| unguarded(&String::from_utf8_lossy(cell)).to_owned());
    texts.filter(|text| record.len() > 1 || !is_fence(text))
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
            Err(cause) => Some(Err(self.reader.get_ref().blame(u64::MAX, cause))),
        }
    }
}

impl Lines<'_> {
    fn line(&mut self) -> Result<Line> {
        const REMEDY: &str = "Put the whole cell in quotes, and double each quote inside it.";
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
                format!("a quote is not closed in its cell, and would swallow rows. {REMEDY}"),
            ));
        }
        check_width(line, self.record.len())?;
        let cells = cells(&self.record).map(Value::from).collect();
        Ok(Line {
            number: line,
            cells,
            times: Vec::new(),
            problem: quotes
                .closed_early
                .then(|| format!("a cell goes on after its closing quote. {REMEDY}")),
        })
    }
}
