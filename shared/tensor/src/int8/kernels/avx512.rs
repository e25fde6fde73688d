//! 512-bit vectors on x86-64.

use std::arch::asm;
use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_dpbusd_epi32, _mm512_madd_epi16, _mm512_maddubs_epi16,
    _mm512_set1_epi16, _mm512_set1_epi32,
};

use super::tiled::{Instructions, Sum};
use super::{Block, Kernel, Sums, Tile};

pub fn plain() -> Option<Kernel> {
    is_x86_feature_detected!("avx512bw").then_some(Kernel { name: "AVX-512", accumulate })
}

pub fn with_vnni() -> Option<Kernel> {
    let kernel = Kernel { name: "AVX-512 VNNI", accumulate: accumulate_with_vnni };
    is_x86_feature_detected!("avx512vnni").then_some(kernel)
}

#[target_feature(enable = "avx512bw")]
fn accumulate(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot =
        |sums, weights, activations| add_halves(sums, _mm512_maddubs_epi16(weights, activations));
    let gather =
        |totals, sums| _mm512_add_epi32(totals, _mm512_madd_epi16(sums, _mm512_set1_epi16(1)));
    Instructions { splat: |word| _mm512_set1_epi32(word), dot, gather, sum: Sum::Halves }
        .accumulate::<4, 4, _>(weights, blocks, sums);
}

#[target_feature(enable = "avx512vnni")]
fn accumulate_with_vnni(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot = |sums, weights, activations| _mm512_dpbusd_epi32(sums, weights, activations);
    Instructions {
        splat: |word| _mm512_set1_epi32(word),
        dot,
        gather: |_, sums| sums,
        sum: Sum::Unsigned,
    }
    .accumulate::<4, 4, _>(weights, blocks, sums);
}

/// Given the intrinsic, the compiler reorders a group's additions until they spill from the registers.
#[inline]
#[target_feature(enable = "avx512bw")]
fn add_halves(mut sums: __m512i, terms: __m512i) -> __m512i {
    // SAFETY: The instruction is part of `avx512bw`, and touches only these two registers.
    unsafe {
        asm!(
            "vpaddw {0}, {0}, {1}",
            inout(zmm_reg) sums, in(zmm_reg) terms,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
