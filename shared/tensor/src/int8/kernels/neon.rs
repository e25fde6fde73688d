//! NEON with its dot product, which Arm processors have had since 2018.

use std::arch::aarch64::{int32x4_t, vdupq_n_s32, veorq_s32};
use std::arch::{asm, is_aarch64_feature_detected};

use super::tiled::{Instructions, Sum};
use super::{Block, Kernel, Sums, Tile};

pub fn with_dot_product() -> Option<Kernel> {
    is_aarch64_feature_detected!("dotprod").then_some(Kernel { name: "NEON", accumulate })
}

#[target_feature(enable = "dotprod")]
fn accumulate(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    // `sdot` takes signed weights, and flipping a byte's top bit takes 128 from it.
    let top_bits = vdupq_n_s32(i32::from_ne_bytes([0x80; 4]));
    let dot = |sums, weights, activations| sdot(sums, veorq_s32(weights, top_bits), activations);
    Instructions { splat: |word| vdupq_n_s32(word), dot, gather: |_, sums| sums, sum: Sum::Signed }
        .accumulate::<4, 4, _>(weights, blocks, sums);
}

/// Its intrinsic is not in stable Rust.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sums: int32x4_t, a: int32x4_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: The instruction is part of `dotprod`, and touches only these three registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) a, in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
