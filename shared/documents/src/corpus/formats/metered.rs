//! The text under a parser: it is checked to be UTF-8, its lines are counted, and no record in it
//! may pass the limit, however the parser buffers.

use std::io::{self, BufRead, BufReader, Read};

use sequitur_types::{Error, Message, Result, message};

use super::Input;

pub struct Metered<'a> {
    input: Input<'a>,
    limit: usize,
    /// What has been read, from somewhere before the current record on.
    kept: Vec<u8>,
    /// Where the current record starts, in `kept` and in the input, and on which line.
    start: usize,
    offset: u64,
    line: usize,
}

/// The text of one record.
pub struct Taken<'a> {
    /// The line of its first character that is no line break.
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Metered<'a> {
    pub fn new(input: Input<'a>, limit: usize) -> Self {
        Self { input, limit, kept: Vec::new(), start: 0, offset: 0, line: 1 }
    }

    /// Ends the current record at an offset that the parser has reached.
    pub fn take_until(&mut self, offset: u64) -> Result<Taken<'_>> {
        let first_line = self.line;
        let length = (offset - self.offset) as usize;
        if length > self.limit {
            return Err(self.too_large());
        }
        let bytes = &self.kept[self.start..][..length];
        self.start += length;
        self.offset = offset;
        self.line = first_line + line_breaks(bytes);
        let text = str::from_utf8(bytes)
            .map_err(|error| not_utf8(first_line + line_breaks(&bytes[..error.valid_up_to()])))?;
        let blank = text.len() - text.trim_start_matches(['\r', '\n']).len();
        Ok(Taken { line: first_line + line_breaks(&bytes[..blank]), text })
    }

    /// Reads the first line, for what is wrong with it.
    pub fn check_first_line(&mut self) -> Result<()> {
        let length = BufReader::new(&mut *self).skip_until(b'\n');
        let length = length.map_err(|cause| self.blame(u64::MAX, cause.to_string()))?;
        self.take_until(length as u64).map(drop)
    }

    /// The line of an offset in the current record.
    pub fn line_at(&self, offset: u64) -> usize {
        let record = &self.kept[self.start..];
        self.line
            + line_breaks(&record[..record.len().min(offset.saturating_sub(self.offset) as usize)])
    }

    /// A parser's failure, or its true cause if that lies here.
    pub fn blame(&self, offset: u64, problem: impl Into<Message>) -> Error {
        let record = &self.kept[self.start..];
        match str::from_utf8(record) {
            _ if record.len() > self.limit
                && offset.saturating_sub(self.offset) as usize >= record.len() =>
            {
                self.too_large()
            }
            Err(error) if error.error_len().is_some() => {
                not_utf8(self.line + line_breaks(&record[..error.valid_up_to()]))
            }
            _ => Error::at(self.line_at(offset), problem),
        }
    }

    fn too_large(&self) -> Error {
        let limit = self.limit;
        let problem = message!(
            "record-too-large",
            "a record is over the limit of {limit} bytes. Look for a quote that is never closed, or raise --max-record.",
            limit
        );
        Error::at(self.line, problem)
    }
}

impl Read for Metered<'_> {
    /// A parser reads on only when it has used all that it has, so all that is kept is one record.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.kept.drain(..std::mem::take(&mut self.start));
        if self.kept.len() > self.limit {
            return Err(io::Error::other("the record is too large"));
        }
        let length = self.input.read(buffer)?;
        self.kept.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

fn not_utf8(line: usize) -> Error {
    Error::at(
        line,
        message!(
            "row-not-utf8",
            "the text is not UTF-8. Save the file as UTF-8, or name its encoding, as in --encoding windows-1252."
        ),
    )
}
