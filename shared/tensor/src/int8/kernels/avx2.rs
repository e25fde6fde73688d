//! 256-bit vectors on x86-64.

use std::arch::asm;
use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_dpbusd_avx_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16,
    _mm256_set1_epi16, _mm256_set1_epi32,
};

use super::tiled::{Instructions, Sum};
use super::{Block, Kernel, Sums, Tile};

pub fn plain() -> Option<Kernel> {
    is_x86_feature_detected!("avx2").then_some(Kernel { name: "AVX2", accumulate })
}

pub fn with_vnni() -> Option<Kernel> {
    let kernel = Kernel { name: "AVX-VNNI", accumulate: accumulate_with_vnni };
    is_x86_feature_detected!("avxvnni").then_some(kernel)
}

#[target_feature(enable = "avx2")]
fn accumulate(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot =
        |sums, weights, activations| add_halves(sums, _mm256_maddubs_epi16(weights, activations));
    let gather =
        |totals, sums| _mm256_add_epi32(totals, _mm256_madd_epi16(sums, _mm256_set1_epi16(1)));
    Instructions { splat: |word| _mm256_set1_epi32(word), dot, gather, sum: Sum::Halves }
        .accumulate::<4, 2, _>(weights, blocks, sums);
}

#[target_feature(enable = "avxvnni")]
fn accumulate_with_vnni(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot = |sums, weights, activations| _mm256_dpbusd_avx_epi32(sums, weights, activations);
    Instructions {
        splat: |word| _mm256_set1_epi32(word),
        dot,
        gather: |_, sums| sums,
        sum: Sum::Unsigned,
    }
    .accumulate::<6, 2, _>(weights, blocks, sums);
}

/// Given the intrinsic, the compiler reorders a group's additions until they spill from the registers.
#[inline]
#[target_feature(enable = "avx2")]
fn add_halves(mut sums: __m256i, terms: __m256i) -> __m256i {
    // SAFETY: The instruction is part of `avx2`, and touches only these two registers.
    unsafe {
        asm!(
            "vpaddw {0}, {0}, {1}",
            inout(ymm_reg) sums, in(ymm_reg) terms,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
