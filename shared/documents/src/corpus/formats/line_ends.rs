//! A carriage return alone ends a line, as old Macs and some exports have it.

use std::io::{self, BufRead, BufReader, Read};

/// Its input, with a line feed in the place of each carriage return that has none after it.
pub struct LineEnds<R>(BufReader<R>);

impl<R: Read> LineEnds<R> {
    pub fn new(input: R) -> Self {
        Self(BufReader::new(input))
    }
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let bytes = &mut buffer[..length];
        for at in 0..length {
            if bytes[at] == b'\r' {
                let next = match bytes.get(at + 1) {
                    Some(next) => Some(next),
                    None => self.0.fill_buf()?.first(),
                };
                bytes[at] = if next == Some(&b'\n') { b'\r' } else { b'\n' };
            }
        }
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_kept_wherever_a_read_ends() {
        for size in 1..8 {
            let mut input = LineEnds::new(&b"a\r\nb\rc\r\r\n\r"[..]);
            let mut all = Vec::new();
            while input.by_ref().take(size).read_to_end(&mut all).unwrap() > 0 {}
            assert_eq!(all, b"a\r\nb\nc\n\r\n\n");
        }
    }
}
