//! How much of a stream has arrived, so that a command can answer that before it waits for more.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// More than a pipe holds, so that one read takes all that waits in it.
const BUFFER: usize = 1 << 20;

/// The number of the last whole line that has arrived and is not blank.
#[derive(Clone, Default)]
pub struct Arrivals(Arc<AtomicUsize>);

impl Arrivals {
    /// The same bytes, counted as they come.
    pub fn watch<R: Read>(&self, bytes: R) -> impl Read + use<R> {
        let watched = Watched { bytes, arrivals: self.clone(), lines: 0, has_text: false };
        BufReader::with_capacity(BUFFER, watched)
    }

    pub fn go_beyond(&self, line: usize) -> bool {
        self.0.load(Ordering::Relaxed) > line
    }
}

struct Watched<R> {
    bytes: R,
    arrivals: Arrivals,
    lines: usize,
    /// Whether the line under way has any.
    has_text: bool,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        for &byte in &buffer[..length] {
            self.has_text |= !byte.is_ascii_whitespace();
            if byte == b'\n' {
                self.lines += 1;
                if std::mem::take(&mut self.has_text) {
                    self.arrivals.0.store(self.lines, Ordering::Relaxed);
                }
            }
        }
        Ok(length)
    }
}
