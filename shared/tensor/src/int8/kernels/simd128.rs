//! Any 128-bit vectors: wasm's SIMD128, SSE2, and NEON without its dot product.
//!
//! Their one dot product is of 16-bit integers, so both sides are widened first. A word of four
//! bytes becomes two words, of its even bytes and of its odd ones, which takes only shifts.

use bytemuck::{cast, cast_slice_mut, pod_read_unaligned};
use wide::{i16x8, i32x4, u16x8};

use super::tiled::{Instructions, Sum};
use super::{BLOCK, Block, Kernel, PANEL, Sums, Tile};

pub const KERNEL: Kernel = Kernel { name: "SIMD128", accumulate };

const ROWS: usize = 2;

fn accumulate(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let mut wide_weights = [[[u16x8::splat(0); PANEL / 4]; 2]; BLOCK / 4];
    for (step, [even, odd]) in weights.iter().zip(&mut wide_weights) {
        for (index, bytes) in step.as_chunks::<4>().0.iter().enumerate() {
            let pairs: u16x8 = pod_read_unaligned(bytes.as_flattened());
            even[index] = pairs & u16x8::splat(0xff);
            odd[index] = pairs >> 8;
        }
    }
    let wide_weights = bytemuck::cast_slice(&wide_weights);
    let dot = |sums: i32x4, weights, activations| {
        sums + cast::<_, i16x8>(weights).dot(cast::<i32x4, _>(activations))
    };
    let instructions =
        Instructions { splat: i32x4::splat, dot, gather: |_, sums| sums, sum: Sum::Unsigned };

    let mut wide_blocks = [Block::<{ 2 * BLOCK }>::ZERO; ROWS];
    for (blocks, sums) in blocks.chunks(ROWS).zip(sums.chunks_mut(ROWS)) {
        blocks.iter().zip(&mut wide_blocks).for_each(|(block, wide)| widen(block, wide));
        instructions.accumulate::<ROWS, 4, _>(wide_weights, &wide_blocks[..blocks.len()], sums);
    }
}

fn widen(block: &Block, wide: &mut Block<{ 2 * BLOCK }>) {
    wide.scale = block.scale;
    wide.offset = block.offset;
    let targets = cast_slice_mut::<_, [[[i8; 4]; 2]; 4]>(&mut wide.values);
    for (&bytes, target) in block.values.as_chunks::<16>().0.iter().zip(targets) {
        let pairs: i16x8 = cast(bytes);
        let [even, odd]: [[[i8; 4]; 4]; 2] = cast([(pairs << 8) >> 8, pairs >> 8]);
        *target = std::array::from_fn(|word| [even[word], odd[word]]);
    }
}
