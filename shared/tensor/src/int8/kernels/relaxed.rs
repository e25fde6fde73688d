//! wasm's relaxed SIMD, whose dot product of bytes is one instruction on most processors.
//!
//! A browser without it refuses any module that has it. So all here is `#[inline]`, which keeps it out
//! of every module that does not call [`Kernel::try_relaxed`].

use std::arch::wasm32::{
    i16x8_add, i16x8_relaxed_dot_i8x16_i7x16, i32x4_add, i32x4_extadd_pairwise_i16x8,
    i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat, u8x16_splat, v128_xor,
};

use super::tiled::{Instructions, Sum};
use super::{BLOCK, Block, CHOSEN, Kernel, PANEL, Sums, Tile, generic, simd128};

impl Kernel {
    /// Chooses the fastest kernel that is right in this browser. `now` is a clock in milliseconds.
    #[inline]
    pub fn try_relaxed(now: fn() -> f64) {
        // What the instructions make of a weight's top bit is left to the processor.
        let relaxed = [in_halves as _, whole::<true> as _, whole::<false> as _]
            .map(|accumulate| Self { name: "relaxed SIMD", accumulate });
        let exact = relaxed.into_iter().chain([simd128::KERNEL]).filter(|kernel| kernel.is_exact());
        let mut rates = Vec::from_iter(exact.map(|kernel| (kernel, 0.0_f64)));
        // In turns, and by the best of each, since an engine optimises only what has run for a while.
        for _ in 0..8 {
            for (kernel, best) in &mut rates {
                *best = best.max(kernel.rate(now, 3.0));
            }
        }
        if let Some((fastest, _)) = rates.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            CHOSEN.get_or_init(|| fastest);
        }
    }

    /// Whether it equals the generic kernel, on weights and activations that reach both ends.
    fn is_exact(self) -> bool {
        use std::array::from_fn;
        let weights =
            from_fn(|step| from_fn(|output| from_fn(|_| (255 - 4 * output - step % 4) as u8)));
        let rows = [[1., 1.], [-1., -1.], [1., -1.], [0., -1.], [0.3, 1.]];
        let blocks = rows
            .map(|pair| Block::nearest(&from_fn::<_, BLOCK, _>(|input| pair[input % 2]), false));
        let [actual, expected] = [self, generic::KERNEL].map(|kernel| {
            let mut sums = rows.map(|_| [0.0; PANEL]);
            kernel.accumulate(&weights, &blocks, &mut sums);
            sums
        });
        actual == expected
    }
}

/// x86 reads weights as unsigned, and Arm as signed, for which flipping the top bit takes 128 away.
#[inline]
#[target_feature(enable = "relaxed-simd")]
fn whole<const IS_UNSIGNED: bool>(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot = |sums, weights, activations| {
        let weights = if IS_UNSIGNED { weights } else { v128_xor(weights, u8x16_splat(0x80)) };
        i32x4_relaxed_dot_i8x16_i7x16_add(activations, weights, sums)
    };
    let sum = if IS_UNSIGNED { Sum::Unsigned } else { Sum::Signed };
    Instructions { splat: |word| i32x4_splat(word), dot, gather: |_, sums| sums, sum }
        .accumulate::<2, 4, _>(weights, blocks, sums);
}

/// For x86 without VNNI.
#[inline]
#[target_feature(enable = "relaxed-simd")]
fn in_halves(weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
    let dot = |sums, weights, activations| {
        i16x8_add(sums, i16x8_relaxed_dot_i8x16_i7x16(activations, weights))
    };
    let gather = |totals, sums| i32x4_add(totals, i32x4_extadd_pairwise_i16x8(sums));
    Instructions { splat: |word| i32x4_splat(word), dot, gather, sum: Sum::Halves }
        .accumulate::<2, 4, _>(weights, blocks, sums);
}
