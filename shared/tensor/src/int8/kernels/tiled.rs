//! The loops that the vector kernels share. Each supplies a few instructions and a tile's size.

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

use super::{Block, PANEL, Step, Sums, Tile};
use crate::int8::block::GROUP;

/// A vector `V` has one 32-bit lane for each of several outputs.
pub struct Instructions<Splat, Dot, Gather> {
    /// Puts a word in every lane.
    pub splat: Splat,
    /// `(sums, weights, activations)`: adds to each sum the dot product of the two words in its lane.
    pub dot: Dot,
    /// `(totals, sums)`: adds what `dot` has made to 32-bit totals.
    pub gather: Gather,
    pub sum: Sum,
}

/// What `dot` makes in a lane.
#[derive(Clone, Copy, PartialEq)]
pub enum Sum {
    /// 32 bits, of weights that it has taken the 128 from.
    #[cfg_attr(target_arch = "x86_64", expect(dead_code, reason = "x86 has only unsigned weights"))]
    Signed,
    /// 32 bits, of weights as they are stored.
    Unsigned,
    /// Two halves of 16 bits, of the same. They may wrap round, and are right at a group's end.
    /// That takes half the multiplications where there is no instruction for the whole.
    Halves,
}

/// Asks for the `index`th of so many `shares` of the tile that follows these `weights`. A model is
/// larger than the caches, and the processor's own guesses come too late.
#[inline(always)]
fn fetch_ahead(weights: &[Step], index: usize, shares: usize) {
    const LINE: usize = 64;
    let lines = size_of::<Tile>() / LINE;
    let share = lines.div_ceil(shares);
    for line in index * share..lines.min((index + 1) * share) {
        let address = weights.as_ptr_range().end.wrapping_byte_add(line * LINE);
        // SAFETY: Every such processor has the instruction, which is a hint and faults at no address.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }
}

/// `bits`, which on wasm the compiler is not to know. There it would turn the loop that they mask
/// into one that adds up each address, where a load can have a constant offset for nothing.
#[inline(always)]
fn opaque(bits: usize) -> usize {
    if cfg!(target_arch = "wasm32") { std::hint::black_box(bits) & bits } else { bits }
}

impl<V: Pod, Splat, Dot, Gather> Instructions<Splat, Dot, Gather>
where
    Splat: Fn(i32) -> V,
    Dot: Fn(V, V, V) -> V,
    Gather: Fn(V, V) -> V,
{
    /// Keeps `ROWS × WIDTH` vectors of sums in registers.
    #[inline(always)]
    pub fn accumulate<const ROWS: usize, const WIDTH: usize, const N: usize>(
        &self,
        weights: &[Step],
        blocks: &[Block<N>],
        sums: &mut [Sums],
    ) {
        let (blocks, last_blocks) = blocks.as_chunks();
        let (sums, last_sums) = sums.as_chunks_mut();
        for (index, (own, sums)) in blocks.iter().zip(sums).enumerate() {
            fetch_ahead(weights, index, blocks.len());
            self.rows::<ROWS, WIDTH, N>(weights, own, sums);
        }
        // One row alone has too few sums to keep the multipliers busy.
        let (twos, ones) = last_blocks.as_chunks();
        let (two_sums, one_sums) = last_sums.as_chunks_mut();
        if ROWS > 2 {
            for (blocks, sums) in twos.iter().zip(two_sums) {
                self.rows::<2, WIDTH, N>(weights, blocks, sums);
            }
        }
        for (block, sums) in ones.as_chunks().0.iter().zip(one_sums.as_chunks_mut().0) {
            self.rows::<1, WIDTH, N>(weights, block, sums);
        }
    }

    #[inline(always)]
    fn rows<const ROWS: usize, const WIDTH: usize, const N: usize>(
        &self,
        weights: &[Step],
        blocks: &[Block<N>; ROWS],
        sums: &mut [Sums; ROWS],
    ) {
        let weights = &weights[..N / 4];
        let outputs = size_of::<[V; WIDTH]>() / 4;
        let steps = if self.sum == Sum::Halves { GROUP / 4 } else { N / 4 };
        let mask = opaque(N / 4 - 1);
        for part in 0..PANEL / outputs {
            let mut totals = [[(self.splat)(0); WIDTH]; ROWS];
            for group in 0..N / 4 / steps {
                let mut integers = [[(self.splat)(0); WIDTH]; ROWS];
                for row in 0..ROWS {
                    let start = match self.sum {
                        Sum::Signed => 0,
                        Sum::Unsigned => blocks[row].offset,
                        Sum::Halves => cast(blocks[row].half_offsets[group]),
                    };
                    integers[row] = [(self.splat)(start); WIDTH];
                }
                for step in 0..steps {
                    let index = (group * steps + step) & mask;
                    let weights: [V; WIDTH] = pod_read_unaligned(
                        weights[index][part * outputs..][..outputs].as_flattened(),
                    );
                    for row in 0..ROWS {
                        let word = (self.splat)(cast(blocks[row].values.as_chunks::<4>().0[index]));
                        for column in 0..WIDTH {
                            integers[row][column] =
                                (self.dot)(integers[row][column], weights[column], word);
                        }
                    }
                }
                for row in 0..ROWS {
                    for column in 0..WIDTH {
                        totals[row][column] =
                            (self.gather)(totals[row][column], integers[row][column]);
                    }
                }
            }
            for row in 0..ROWS {
                let totals = cast_slice::<V, i32>(&totals[row]);
                let scale = blocks[row].scale;
                for (sum, &total) in sums[row][part * outputs..].iter_mut().zip(totals) {
                    *sum += total as f32 * scale;
                }
            }
        }
    }
}
