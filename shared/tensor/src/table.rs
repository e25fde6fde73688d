//! The word table, whose rarer words take fewer bits.

use bytes::Bytes;
use rayon::prelude::*;

use super::int8::codes::Codebook;
use super::int8::{BLOCK, rotate};
use super::lanes::{self, ROUNDER, larger};

pub enum Table {
    F32(Vec<f32>),
    /// Row `r` stands for its integers times `scales[r]`.
    Coded {
        parts: Vec<Part>,
        scales: Vec<f32>,
    },
    /// The same of its integers once they are rotated back. Each part is of consecutive rows.
    Rotated {
        parts: Vec<(Codebook, Bytes)>,
        scales: Vec<f32>,
    },
}

/// Consecutive rows of signed integers, each of `bits` bits, the first in a byte's lowest.
pub struct Part {
    pub bits: usize,
    pub rows: Bytes,
}

impl Table {
    /// Adds a word's vector to `row`.
    pub fn add_to(&self, id: usize, row: &mut [f32]) {
        let columns = row.len();
        match self {
            Self::F32(values) => {
                row.iter_mut().zip(&values[id * columns..]).for_each(|(x, word)| *x += word);
            }
            Self::Coded { parts, scales } => {
                let parts = parts.iter().map(|it| (it.bits, &it.rows, row_bytes(columns, it.bits)));
                let Some((bits, bytes)) = find_row(parts, id) else { return };
                for (x, bit) in row.iter_mut().zip((0..).step_by(bits)) {
                    let two = u16::from_le_bytes([bytes[bit / 8], bytes[(bit + bits - 1) / 8]]);
                    let integer = ((two >> (bit % 8) << (16 - bits)) as i16) >> (16 - bits);
                    *x += f32::from(integer) * scales[id];
                }
            }
            Self::Rotated { parts, scales } => {
                let parts = parts.iter().map(|(book, rows)| (book, rows, book.row_bytes(columns)));
                let Some((codebook, bytes)) = find_row(parts, id) else { return };
                for (row, integers) in row.chunks_mut(BLOCK).zip(codebook.blocks(bytes)) {
                    let mut word = integers.map(f32::from);
                    rotate(&mut word);
                    row.iter_mut().zip(word).for_each(|(x, word)| *x += word * scales[id]);
                }
            }
        }
    }
}

/// A row among `parts`, each of which is a coding, its rows, and their length.
fn find_row<'a, Coding>(
    parts: impl Iterator<Item = (Coding, &'a Bytes, usize)>,
    mut index: usize,
) -> Option<(Coding, &'a [u8])> {
    for (coding, rows, length) in parts {
        match rows.chunks_exact(length).nth(index) {
            Some(bytes) => return Some((coding, bytes)),
            None => index -= rows.len() / length,
        }
    }
    None
}

pub fn row_bytes(columns: usize, bits: usize) -> usize {
    (columns * bits).div_ceil(8)
}

/// How many of a vocabulary's rows, from the first on, take how many bits.
///
/// A tokenizer numbers its commonest pieces first, and a piece a quarter as common can have a bit
/// less for the same harm. A multilingual vocabulary's order says little about any one language.
pub fn tiers(words: usize) -> Vec<(usize, usize)> {
    const LARGEST_OF_ONE_LANGUAGE: usize = 65_536;
    let ends_in_percent: &[_] = match words {
        ..=LARGEST_OF_ONE_LANGUAGE => &[(2, 8), (8, 6), (24, 5), (57, 4), (100, 3)],
        _ => &[(1, 8), (100, 6)],
    };
    split(words, ends_in_percent)
}

/// The rows and bits of tiers that are given by where they end.
pub fn split(words: usize, ends_in_percent: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut start = 0;
    let tier = |&(percent, bits): &(usize, usize)| {
        let end = (words * percent).div_ceil(100);
        (end - std::mem::replace(&mut start, end), bits)
    };
    ends_in_percent.iter().map(tier).filter(|&(rows, _)| rows > 0).collect()
}

/// The bytes of a [`Part`], and its rows' scales.
pub fn encode(values: &[f32], columns: usize, bits: usize) -> (Vec<u8>, Vec<f32>) {
    let length = row_bytes(columns, bits);
    let mut bytes = vec![0; values.len() / columns * length];
    let lowest = -f32::from(1_u8 << (bits - 1));
    let integer = |x: f32| -larger(-larger(x, lowest), lowest + 1.0) + ROUNDER - ROUNDER;
    let encode_row = |(row, bytes): (&[f32], &mut [u8])| {
        // With few levels, it pays to clip the largest values and so give the others finer steps.
        let widest =
            row.iter().fold(1e-20, |largest, x| larger(largest, x.abs())) / -(lowest + 1.0);
        let trials = (5..=16).map(|sixteenths| {
            let scale = widest * sixteenths as f32 / 16.0;
            let inverse = 16.0 / sixteenths as f32 / widest;
            (lanes::sum(row, |x| (integer(x * inverse) * scale - x).powi(2)), scale)
        });
        let (_, scale) = trials.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are trials");
        for (x, bit) in row.iter().zip((0..).step_by(bits)) {
            let code = integer(x / scale) as i16 as u16 & ((1 << bits) - 1);
            let [low, high] = (code << (bit % 8)).to_le_bytes();
            bytes[bit / 8] |= low;
            bytes[(bit + bits - 1) / 8] |= high;
        }
        scale
    };
    let scales =
        values.par_chunks(columns).zip(bytes.par_chunks_mut(length)).map(encode_row).collect();
    (bytes, scales)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_more_about_halves_the_error() {
        let mut rng = fastrand::Rng::with_seed(5);
        let columns = 101;
        let values = Vec::from_iter((0..2 * columns).map(|_| rng.f32() - rng.f32()));
        let mut parts = Vec::new();
        let mut scales = Vec::new();
        for bits in 3..=8 {
            let (bytes, own_scales) = encode(&values, columns, bits);
            parts.push(Part { bits, rows: bytes.into() });
            scales.extend(own_scales);
        }
        let table = Table::Coded { parts, scales };
        for (id, word) in values.chunks(columns).cycle().take(12).enumerate() {
            let mut error = Vec::from_iter(word.iter().map(|x| -x));
            table.add_to(id, &mut error);
            let error = (lanes::sum(&error, |x| x * x) / columns as f32).sqrt();
            assert!(error < 0.09 / (1 << (id / 2)) as f32, "row {id}: {error}");
        }
    }

    #[test]
    fn the_tiers_cover_any_vocabulary() {
        for words in [1, 7, 50_265, 250_002] {
            assert_eq!(tiers(words).iter().map(|(rows, _)| rows).sum::<usize>(), words);
        }
    }
}
