//! From the bytes of a text to its code points.

/// The bytes between two places whose code point is kept.
const STRIDE: usize = 64;

pub struct Offsets<'a> {
    bytes: &'a [u8],
    /// How many code points start before each such place.
    counts: Vec<usize>,
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        let totals = text.as_bytes().chunks(STRIDE).scan(0, |total, chunk| {
            *total += starts(chunk);
            Some(*total)
        });
        Self { bytes: text.as_bytes(), counts: [0].into_iter().chain(totals).collect() }
    }

    /// How many code points start before a `byte`.
    pub fn code_point(&self, byte: usize) -> usize {
        let byte = byte.min(self.bytes.len());
        self.counts[byte / STRIDE] + starts(&self.bytes[byte - byte % STRIDE..byte])
    }
}

fn starts(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}
