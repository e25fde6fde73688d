//! A linear layer in int8, laid out as the kernels read it.

use bytemuck::cast_slice;
use bytes::Bytes;

use super::block::{BLOCK, Block, Form, Precision};
use super::kernels::{Kernel, PANEL, Sums, Tile};

/// As many rows as stay in the first cache, with their sums and a tile.
pub const BAND: usize = 64;

/// Its inputs and outputs are both padded with zeros to whole blocks.
pub struct Linear {
    pub panels: Vec<Panel>,
    /// Whether its weights were rotated, so that its input must be.
    pub is_rotated: bool,
}

/// [`PANEL`] outputs: the work of one task.
pub struct Panel {
    /// A [`Tile`] for each block of inputs. They may be part of a mapped file.
    pub tiles: Bytes,
    pub scales: Sums,
    pub bias: Sums,
}

/// A row-major weight, `[outputs, inputs]`, as the tiles of one panel after another.
pub fn pack(weight: &[i8], inputs: usize) -> Vec<u8> {
    let steps = inputs.next_multiple_of(BLOCK) / 4;
    let outputs = weight.len() / inputs;
    let mut packed = vec![[128; 4]; outputs.next_multiple_of(BLOCK) * steps];
    for (output, row) in weight.chunks(inputs).enumerate() {
        let words = packed[output / PANEL * steps * PANEL + output % PANEL..].iter_mut();
        for (word, four) in words.step_by(PANEL).zip(row.chunks(4)) {
            word.iter_mut().zip(four).for_each(|(byte, &weight)| *byte ^= weight as u8);
        }
    }
    packed.into_flattened()
}

impl Linear {
    /// `scales` and `bias` have one value for each output.
    pub fn new(
        panels: impl Iterator<Item = Bytes>,
        scales: &[f32],
        bias: &[f32],
        is_rotated: bool,
    ) -> Self {
        let part = |values: &[f32], panel: usize| {
            std::array::from_fn(|index| values.get(panel * PANEL + index).copied().unwrap_or(0.0))
        };
        let panel =
            |(index, tiles)| Panel { tiles, scales: part(scales, index), bias: part(bias, index) };
        Self { panels: panels.enumerate().map(panel).collect(), is_rotated }
    }

    /// How many blocks its input has.
    pub fn input_blocks(&self, wanted: Precision, rows: usize) -> usize {
        self.panels[0].tiles.len() / size_of::<Tile>() * self.input_form(wanted).blocks(rows)
    }

    /// Without rotation, eight bits are too few.
    pub fn input_form(&self, wanted: Precision) -> Form {
        let precision = if self.is_rotated { wanted } else { Precision::SixteenBits };
        Form { is_rotated: self.is_rotated, precision }
    }
}

impl Panel {
    /// Computes as many rows as `outputs` has, from the `first` on. `input` is
    /// `[stretches][precision][rows]`.
    #[inline(always)]
    pub fn multiply(&self, input: &[Block], rows: usize, first: usize, outputs: &mut [Sums]) {
        let kernel = Kernel::chosen();
        let tiles = cast_slice::<_, Tile>(&self.tiles);
        for (outputs, first) in outputs.chunks_mut(BAND).zip((first..).step_by(BAND)) {
            outputs.fill([0.0; PANEL]);
            for (tile, stretch) in tiles.iter().zip(input.chunks(input.len() / tiles.len())) {
                for blocks in stretch.chunks(rows) {
                    kernel.accumulate(tile, &blocks[first..][..outputs.len()], outputs);
                }
            }
            for row in outputs {
                for ((y, scale), bias) in row.iter_mut().zip(&self.scales).zip(&self.bias) {
                    *y = *y * scale + bias;
                }
            }
        }
    }
}
