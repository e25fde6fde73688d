//! A text on each line.

use std::io::{BufRead, BufReader};

use sequitur_types::{Message, Result};

use super::metered::{Metered, Taken};
use super::{Row, Rows, is_fence};

pub struct Lines<'a> {
    input: BufReader<Metered<'a>>,
    offset: u64,
}

impl<'a> Lines<'a> {
    pub fn new(input: Metered<'a>) -> Self {
        Self { input: BufReader::new(input), offset: 0 }
    }

    /// The number and the text of the next one that is neither blank nor a fence.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        loop {
            let read = self.input.skip_until(b'\n');
            match read.map_err(|cause| self.input.get_ref().blame(u64::MAX, cause.to_string()))? {
                0 => return Ok(None),
                length => self.offset += length as u64,
            }
            let Taken { line, text } = self.input.get_mut().take_until(self.offset)?;
            if !text.trim().is_empty() && !is_fence(text) {
                return Ok(Some((line, text.trim().to_owned())));
            }
        }
    }
}

impl Rows for Lines<'_> {
    fn next_row(&mut self, _: &mut Vec<Message>) -> Result<Option<Row>> {
        let row = |(line, text): (_, String)| Row {
            line,
            columns: ["text".to_owned()].into(),
            cells: vec![text.into()],
            ..Row::default()
        };
        Ok(self.next_line()?.map(row))
    }
}
