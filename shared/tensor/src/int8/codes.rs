//! Rotated rows in a few bits a value, which are opened into int8.
//!
//! Once rotated, a block's values are close to normal, so that levels which crowd towards zero serve
//! them best. Its first is the exception. That is the sum of the block before rotation, and a layer
//! whose weights share a sign has several times the others' size there, and fails if it is clipped.
//!
//! A block is stored as its highest level, its first value, and a code for each value, the first in
//! a byte's lowest bits.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::block::{BLOCK, rotate, scale_for_weights};
use super::kernels::{PANEL, Tile};

/// The widths that a code may have. More would be finer than the int8 that it stands for.
pub const WIDTHS: RangeInclusive<usize> = 2..=MOST_BITS;
const MOST_BITS: usize = 6;
const HEADER: usize = 2;
/// A block's highest level is below this.
const TOPS: usize = 128;

pub fn row_bytes(columns: usize, bits: usize) -> usize {
    columns / BLOCK * (HEADER + BLOCK / 8 * bits)
}

/// What the codes of one width stand for.
pub struct Codebook {
    bits: usize,
    /// For each highest level, the rising levels of the codes.
    levels: Box<[[i8; 1 << MOST_BITS]; TOPS]>,
}

impl Codebook {
    pub fn new(bits: usize) -> Self {
        let count = 1 << bits;
        let level = |code: usize| {
            let even = (2 * code + 1) as f32 / count as f32 - 1.0;
            even / (2.0 - even * even).sqrt()
        };
        let mut levels = Box::new([[0; _]; _]);
        for (top, levels) in levels.iter_mut().enumerate() {
            for (code, own) in levels[..count].iter_mut().enumerate() {
                *own = (top as f32 * level(code) / level(count - 1)).round() as i8;
            }
        }
        Self { bits, levels }
    }

    /// The length of a stored row.
    pub fn row_bytes(&self, columns: usize) -> usize {
        row_bytes(columns, self.bits)
    }

    /// The integers of a stored row.
    pub fn blocks(&self, row: &[u8]) -> impl Iterator<Item = [i8; BLOCK]> {
        row.chunks_exact(self.row_bytes(BLOCK)).map(|block| {
            let levels = &self.levels[usize::from(block[0]) % TOPS];
            let mut codes = [0; BLOCK];
            codes[..block.len() - HEADER].copy_from_slice(&block[HEADER..]);
            let mask = (1 << self.bits) - 1;
            let mut values = [0; BLOCK];
            for (eight, values) in values.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let mut word: u64 = bytemuck::pod_read_unaligned(&codes[eight * self.bits..][..8]);
                for value in values {
                    *value = levels[(word & mask) as usize % levels.len()];
                    word >>= self.bits;
                }
            }
            values[0] = block[1] as i8;
            values
        })
    }

    /// The stored `rows` of a [`PANEL`] of outputs, as its tiles.
    pub fn tiles(&self, rows: &[&[u8]]) -> Vec<u8> {
        let mut bytes = vec![0; rows[0].len() / self.row_bytes(BLOCK) * size_of::<Tile>()];
        let tiles = bytemuck::cast_slice_mut::<_, Tile>(&mut bytes);
        for (output, row) in (0..PANEL).zip(rows) {
            for (tile, values) in tiles.iter_mut().zip(self.blocks(row)) {
                for (step, four) in tile.iter_mut().zip(values.as_chunks::<4>().0) {
                    step[output] = (bytemuck::cast::<_, u32>(*four) ^ 0x8080_8080).to_ne_bytes();
                }
            }
        }
        bytes
    }

    /// The stored rows of a matrix that has been rotated, and their scales. `outliers` are the columns
    /// before rotation that will meet large inputs, and the error is kept out of those.
    pub fn encode(
        &self,
        floats: &[f32],
        columns: usize,
        outliers: &[usize],
    ) -> (Vec<u8>, Vec<f32>) {
        let mut guarded = vec![Vec::new(); columns / BLOCK];
        for column in outliers {
            let mut signs = [0.0; BLOCK];
            signs[column % BLOCK] = 1.0;
            rotate(&mut signs);
            guarded[column / BLOCK].push(signs);
        }
        let nearest =
            Vec::from_iter(self.levels.iter().map(|it| Nearest::new(&it[..1 << self.bits])));
        let length = self.row_bytes(columns);
        let mut bytes = vec![0; floats.len() / columns * length];
        let rows = floats.par_chunks(columns).zip(bytes.par_chunks_mut(length));
        let scales =
            rows.map(|(row, bytes)| self.encode_row(row, &nearest, &guarded, bytes)).collect();
        (bytes, scales)
    }

    fn encode_row(
        &self,
        row: &[f32],
        nearest: &[Nearest],
        guarded: &[Vec<Signs>],
        bytes: &mut [u8],
    ) -> f32 {
        let widest = row.iter().fold(1e-20_f32, |widest, x| widest.max(x.abs()));
        let mut scale = (widest / 127.0).max(scale_for_weights(row));
        // Rounding may lengthen a part of the row past what the kernels can sum.
        let integers = loop {
            scale *= 1.1;
            let blocks = bytes.chunks_mut(self.row_bytes(BLOCK));
            for ((x, block), guarded) in row.as_chunks::<BLOCK>().0.iter().zip(blocks).zip(guarded)
            {
                self.encode_block(x.map(|x| x / scale), nearest, guarded, block);
            }
            let integers = Vec::from_iter(self.blocks(bytes).flatten().map(f32::from));
            if scale_for_weights(&integers) <= 1.0 {
                break integers;
            }
        };
        // The nearest levels are on the whole too small. With this scale, the error is at a right
        // angle to the row, and so only noise.
        let along = |other: &[f32]| row.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
        Some(along(row) / along(&integers)).filter(|scale| scale.is_finite()).unwrap_or(0.0)
    }

    fn encode_block(
        &self,
        x: [f32; BLOCK],
        nearest: &[Nearest],
        guarded: &[Signs],
        block: &mut [u8],
    ) {
        let rest = &x[1..];
        // The fewer the levels, the more it pays to clip.
        let widest = rest.iter().fold(0.0_f32, |widest, x| widest.max(x.abs()));
        let likely = widest * (1.0 - 1.9 / (1 << self.bits) as f32);
        let trials = (21..=29).map(|trial| {
            let top = ((likely * trial as f32 / 25.0 + 0.5) as usize).min(TOPS - 1);
            let level = |x| f32::from(self.levels[top][nearest[top].code(x)]);
            (rest.iter().map(|&x| (level(x) - x).powi(2)).sum::<f32>(), top)
        });
        let (_, top) = trials.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are trials");

        block[..HEADER].copy_from_slice(&[top as u8, x[0].round() as i8 as u8]);
        let mut codes = x.map(|x| nearest[top].code(x));
        if !guarded.is_empty() {
            steer(&x, &self.levels[top][..1 << self.bits], guarded, &mut codes);
        }
        for (eight, bytes) in codes.chunks(8).zip(block[HEADER..].chunks_mut(self.bits)) {
            let append = |word: u64, &code| word << self.bits | code as u64;
            bytes.copy_from_slice(&eight.iter().rev().fold(0, append).to_le_bytes()[..self.bits]);
        }
    }
}

/// What one column before rotation is made of after it: a row of the Hadamard matrix.
type Signs = [f32; BLOCK];

/// Rounds a few values the other way, so that the errors cancel in each of the `guarded` columns.
/// Those columns weigh more with each pass, so the values that lose least by it are turned first.
fn steer(x: &[f32; BLOCK], levels: &[i8], guarded: &[Signs], codes: &mut [usize; BLOCK]) {
    let error = |index: usize, code: usize| f32::from(levels[code]) - x[index];
    let leak = |signs: &Signs| (1..BLOCK).map(|at| signs[at] * error(at, codes[at])).sum();
    let mut leaks: Vec<f32> = guarded.iter().map(leak).collect();
    for weight in [0.01, 0.03, 0.1, 0.3, 1.0] {
        for (index, code) in codes.iter_mut().enumerate().skip(1) {
            let before = error(index, *code);
            let other = if before > 0.0 {
                code.saturating_sub(1)
            } else {
                (*code + 1).min(levels.len() - 1)
            };
            let change = error(index, other) - before;
            let cost = |error: f32| change * (2.0 * error + change);
            let in_columns =
                leaks.iter().zip(guarded).map(|(leak, signs)| cost(leak * signs[index]));
            if cost(before) + weight * in_columns.sum::<f32>() < 0.0 {
                *code = other;
                leaks
                    .iter_mut()
                    .zip(guarded)
                    .for_each(|(leak, signs)| *leak += change * signs[index]);
            }
        }
    }
}

/// The nearest level's code, for each half of an integer from -128 up. Levels are integers, so it
/// does not change within one.
struct Nearest([u8; 512]);

impl Nearest {
    fn new(levels: &[i8]) -> Self {
        Self(std::array::from_fn(|half| {
            let is_passed =
                |two: &&[i8]| i32::from(two[0]) + i32::from(two[1]) + 256 <= half as i32;
            levels.windows(2).filter(is_passed).count() as u8
        }))
    }

    fn code(&self, x: f32) -> usize {
        self.0[((2.0 * x + 256.0) as usize).min(511)].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::int8::pack;

    const COLUMNS: usize = 2 * BLOCK;

    /// Close to normal, but that each block's first value is `first` deviations.
    fn matrix(first: f32) -> Vec<f32> {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut normal = || (0..12).map(|_| rng.f32()).sum::<f32>() - 6.0;
        (0..BLOCK * COLUMNS).map(|at| if at % BLOCK == 0 { first } else { normal() }).collect()
    }

    /// The integers, and what they stand for.
    fn round_trip(floats: &[f32], bits: usize, outliers: &[usize]) -> (Vec<i8>, Vec<f32>) {
        let codebook = Codebook::new(bits);
        let (bytes, scales) = codebook.encode(floats, COLUMNS, outliers);
        let integers = Vec::from_iter(codebook.blocks(&bytes).flatten());
        let values =
            integers.iter().enumerate().map(|(at, &x)| f32::from(x) * scales[at / COLUMNS]);
        let values = values.collect();
        (integers, values)
    }

    /// The bounds are a little over those of the best levels for a normal value (Max 1960).
    #[test]
    fn each_width_comes_close_to_the_least_error_and_keeps_a_large_first_value() {
        let floats = matrix(7.0);
        for (bits, bound) in WIDTHS.zip([0.14, 0.037, 0.01, 0.0026, 0.0008]) {
            let (_, values) = round_trip(&floats, bits, &[]);
            let squares = floats.iter().zip(&values).map(|(a, b)| (a - b).powi(2));
            let error = squares.sum::<f32>() / floats.len() as f32;
            assert!(error < bound, "{bits} bits: {error}");
            assert!(values.iter().step_by(BLOCK).all(|first| *first > 6.9), "{bits} bits");
        }
    }

    #[test]
    fn the_integers_stay_within_what_the_kernels_can_sum() {
        let even = Vec::from_iter((0..COLUMNS).map(|at| [1.0, 0.02, -0.6][at % 3]));
        for bits in WIDTHS {
            for floats in [matrix(0.0), even.clone(), vec![0.0; COLUMNS]] {
                let (integers, values) = round_trip(&floats, bits, &[]);
                assert!(
                    scale_for_weights(&Vec::from_iter(integers.into_iter().map(f32::from))) <= 1.0
                );
                assert!(values.iter().all(|x| x.is_finite()));
            }
        }
    }

    #[test]
    fn an_outliers_column_is_spared_at_little_cost_to_the_rest() {
        let floats = matrix(0.0);
        let outliers = [58, 150, 151];
        let [plain, steered] = [&[][..], &outliers].map(|outliers| {
            let (_, mut errors) = round_trip(&floats, 4, outliers);
            errors.iter_mut().zip(&floats).for_each(|(error, x)| *error -= x);
            errors.as_chunks_mut().0.iter_mut().for_each(rotate);
            errors
        });
        let energy = |errors: &[f32], step| errors.iter().step_by(step).map(|x| x * x).sum::<f32>();
        for at in outliers {
            assert!(energy(&steered[at..], COLUMNS) < energy(&plain[at..], COLUMNS) / 10.0, "{at}");
        }
        assert!(energy(&steered, 1) < 1.1 * energy(&plain, 1));
    }

    #[test]
    fn they_open_into_the_usual_tiles() {
        let codebook = Codebook::new(5);
        let (bytes, _) = codebook.encode(&matrix(1.0), COLUMNS, &[]);
        let rows = Vec::from_iter(bytes.chunks(codebook.row_bytes(COLUMNS)));
        let tiles = Vec::from_iter(rows.chunks(PANEL).flat_map(|rows| codebook.tiles(rows)));
        assert!(tiles == pack(&Vec::from_iter(codebook.blocks(&bytes).flatten()), COLUMNS));
    }
}
