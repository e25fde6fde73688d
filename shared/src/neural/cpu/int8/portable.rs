//! The tile product on 128-bit vectors: wasm SIMD, NEON and SSE2.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{PanelStep, ROWS, Sums, TileStep};

pub fn dot(tile: &[TileStep], panel: &[PanelStep<i16>]) -> Sums {
    // Half a panel at a time: eight running sums and their operands fit in sixteen registers.
    let (left, right) = (half::<0>(tile, panel), half::<1>(tile, panel));
    std::array::from_fn(|row| cast([left[row], right[row]]))
}

fn half<const HALF: usize>(tile: &[TileStep], panel: &[PanelStep<i16>]) -> [[i32x4; 2]; ROWS] {
    let mut sums = [[i32x4::splat(0); 2]; ROWS];
    for (inputs, weights) in tile.iter().zip(panel) {
        let weights = cast::<_, [[i16x8; 2]; 2]>(*weights)[HALF];
        for (sums, &two) in sums.iter_mut().zip(inputs) {
            let two: i16x8 = cast(i32x4::splat(cast(two)));
            sums[0] += two.dot(weights[0]);
            sums[1] += two.dot(weights[1]);
        }
    }
    sums
}
