//! The product as it is defined, against which the others are tested.

use super::{Block, Kernel, Sums, Tile};

pub const KERNEL: Kernel = Kernel { name: "generic", accumulate };

fn accumulate(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    for (block, sums) in blocks.iter().zip(sums) {
        for (output, sum) in sums.iter_mut().enumerate() {
            let weights = weights.iter().flat_map(|step| step[output]);
            let products = weights.zip(block.values).map(|(w, x)| (w as i32 - 128) * x as i32);
            *sum += products.sum::<i32>() as f32 * block.scale;
        }
    }
}
