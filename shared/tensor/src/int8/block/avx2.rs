//! Rotating and rounding in 256-bit vectors, with the same operations in the same order as anywhere.
//!
//! Left to itself, the compiler spends most of their time on moving values between lanes.

#![expect(unsafe_code, reason = "the instruction set is chosen at run time")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{BLOCK, Block, GROUP, scale_for_largest, scale_for_square};
use crate::lanes::ROUNDER;

const GROUPS: usize = BLOCK / GROUP;

/// It exists only on a processor that has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline(always)]
    pub fn rotate(self, x: &mut [f32; BLOCK]) {
        // SAFETY: It asks only for AVX2.
        unsafe { rotate(x) }
    }

    #[inline(always)]
    pub fn nearest(self, x: &[f32; BLOCK], longest: f32) -> Block {
        // SAFETY: It asks only for AVX2.
        unsafe { nearest(x, longest) }
    }
}

/// Each two values that lie 1 apart become their sum and their difference, then those 2 apart, and so on.
#[target_feature(enable = "avx2")]
fn rotate(block: &mut [f32; BLOCK]) {
    let butterfly = |x, partners, apart: usize| {
        let signs: [f32; 8] =
            std::array::from_fn(|lane| if lane & apart == 0 { 0.0 } else { -0.0 });
        _mm256_add_ps(partners, _mm256_xor_ps(x, cast(signs)))
    };
    let mut vectors: [__m256; BLOCK / 8] = cast(*block);
    for x in &mut vectors {
        *x = butterfly(*x, _mm256_permute_ps::<0b10_11_00_01>(*x), 1);
        *x = butterfly(*x, _mm256_permute_ps::<0b01_00_11_10>(*x), 2);
        *x = butterfly(*x, _mm256_permute2f128_ps::<1>(*x, *x), 4);
    }
    // Neighbours go half the block apart, so four rounds meet every distance and restore the order.
    for _ in 0..vectors.len().ilog2() {
        let before = vectors;
        for (index, &[a, b]) in before.as_chunks().0.iter().enumerate() {
            vectors[index] = _mm256_add_ps(a, b);
            vectors[index + BLOCK / 16] = _mm256_sub_ps(a, b);
        }
    }
    *block = cast(vectors);
}

#[target_feature(enable = "avx2")]
fn nearest(x: &[f32; BLOCK], longest: f32) -> Block {
    let groups: [[__m256; 4]; GROUPS] = cast(*x);
    let size = |x| _mm256_andnot_ps(_mm256_set1_ps(-0.0), x);
    let square = |x| _mm256_mul_ps(x, x);
    let mut largest = _mm256_setzero_ps();
    let mut squares = [_mm256_setzero_ps(); GROUPS];
    for (group, squares) in groups.iter().zip(&mut squares) {
        for &x in group {
            let with_neighbour = _mm256_add_ps(x, _mm256_permute_ps::<0b10_11_00_01>(x));
            largest = _mm256_max_ps(largest, _mm256_max_ps(size(x), size(with_neighbour)));
        }
        let two = |at: usize| _mm256_add_ps(square(group[at]), square(group[at + 1]));
        *squares = _mm256_add_ps(two(0), two(2));
    }
    let folded = |a, b| {
        _mm256_add_ps(_mm256_permute2f128_ps::<0x20>(a, b), _mm256_permute2f128_ps::<0x31>(a, b))
    };
    let halves = _mm256_hadd_ps(folded(squares[0], squares[2]), folded(squares[1], squares[3]));
    let scale = scale_for_largest(highest(largest)).max(scale_for_square(highest(halves), longest));

    let inverse = _mm256_set1_ps(scale.recip());
    let rounder = _mm256_set1_ps(ROUNDER);
    let round = |x| {
        _mm256_sub_epi32(cast(_mm256_add_ps(_mm256_mul_ps(x, inverse), rounder)), cast(rounder))
    };
    let mut values = [_mm256_setzero_si256(); GROUPS];
    let mut sums = values;
    for (index, &[a, b, c, d]) in groups.iter().enumerate() {
        let [a, b, c, d] = [round(a), round(b), round(c), round(d)];
        // Packing works within each half of a vector.
        let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
        values[index] = _mm256_permutevar8x32_epi32(bytes, cast([0, 4, 1, 5, 2, 6, 3, 7]));
        sums[index] = _mm256_add_epi32(_mm256_add_epi32(a, b), _mm256_add_epi32(c, d));
    }
    let folded = |a, b| {
        let low = _mm256_permute2x128_si256::<0x20>(a, b);
        _mm256_add_epi32(low, _mm256_permute2x128_si256::<0x31>(a, b))
    };
    let halves = _mm256_hadd_epi32(folded(sums[0], sums[2]), folded(sums[1], sums[3]));
    let offsets: [i32; 2 * GROUPS] = cast(_mm256_mullo_epi32(halves, _mm256_set1_epi32(-128)));
    Block {
        values: cast(values),
        scale,
        offset: offsets.into_iter().fold(0, i32::wrapping_add),
        half_offsets: cast(offsets.map(|offset| offset as i16)),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn highest(x: __m256) -> f32 {
    let x = _mm256_max_ps(x, _mm256_permute2f128_ps::<1>(x, x));
    let x = _mm256_max_ps(x, _mm256_permute_ps::<0b01_00_11_10>(x));
    _mm256_cvtss_f32(_mm256_max_ps(x, _mm256_permute_ps::<0b10_11_00_01>(x)))
}
