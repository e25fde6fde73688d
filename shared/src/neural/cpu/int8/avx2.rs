//! The tile product on AVX2.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
};

use bytemuck::cast;

use super::{PanelStep, ROWS, Sums, TileStep};

/// The sums, if this processor has AVX2.
#[expect(unsafe_code, reason = "the instruction set is chosen at run time")]
pub fn dot(tile: &[TileStep], panel: &[PanelStep<i16>]) -> Option<Sums> {
    // SAFETY: `kernel` asks only for AVX2, and runs only once that has been detected.
    is_x86_feature_detected!("avx2").then(|| unsafe { kernel(tile, panel) })
}

#[target_feature(enable = "avx2")]
fn kernel(tile: &[TileStep], panel: &[PanelStep<i16>]) -> Sums {
    let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
    for (inputs, weights) in tile.iter().zip(panel) {
        let weights: [__m256i; 2] = cast(*weights);
        for (sums, &two) in sums.iter_mut().zip(inputs) {
            let two = _mm256_set1_epi32(cast(two));
            sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(two, weights[0]));
            sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(two, weights[1]));
        }
    }
    cast(sums)
}
