//! The innermost product, once for each instruction set. Its sums are exact integers, so all give
//! the same result.

#![expect(unsafe_code, reason = "the instruction set is chosen at run time")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod generic;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "wasm32")]
mod relaxed;
mod simd128;
mod tiled;

use std::sync::OnceLock;

use super::block::{BLOCK, Block};

/// How many outputs a kernel computes at once.
pub const PANEL: usize = 64;

/// Four inputs' weights for each output of a panel. A byte is its weight plus 128.
pub type Step = [[u8; 4]; PANEL];
/// A panel's weights for one block of inputs: 8 kB, which stay in the first cache for every row.
pub type Tile = [Step; BLOCK / 4];
/// One row of a panel's outputs.
pub type Sums = [f32; PANEL];

/// An implementation of the product that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// That of its instruction set.
    pub name: &'static str,
    accumulate: unsafe fn(&Tile, &[Block], &mut [Sums]),
}

static CHOSEN: OnceLock<Kernel> = OnceLock::new();

impl Kernel {
    /// All that this processor can run, the fastest first and the generic one last.
    pub fn available() -> Vec<Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            avx512::with_vnni(),
            #[cfg(target_arch = "x86_64")]
            avx2::with_vnni(),
            #[cfg(target_arch = "x86_64")]
            avx512::plain(),
            #[cfg(target_arch = "x86_64")]
            avx2::plain(),
            #[cfg(target_arch = "aarch64")]
            neon::with_dot_product(),
            Some(simd128::KERNEL),
            Some(generic::KERNEL),
        ];
        candidates.into_iter().flatten().collect()
    }

    /// The one that models run on.
    pub fn chosen() -> Self {
        *CHOSEN.get_or_init(|| Self::available()[0])
    }

    /// Adds to each row of `sums` the product of `weights` with that row's block.
    pub(super) fn accumulate(self, weights: &Tile, blocks: &[Block], sums: &mut [Sums]) {
        // SAFETY: A kernel asks only for its instruction set, and exists only once that is detected.
        unsafe { (self.accumulate)(weights, blocks, sums) }
    }

    /// How many multiplications it makes in a millisecond on data that stays in the first cache, which
    /// is the most that a model could get of it. `now` is a clock, and both are in milliseconds.
    pub fn rate(self, now: impl Fn() -> f64, duration: f64) -> f64 {
        const ROWS: usize = 48;
        let weights = [[[200; 4]; PANEL]; _];
        let blocks = [Block::nearest(&[1.0; BLOCK], false); ROWS];
        let mut sums = [[0.0; PANEL]; ROWS];
        let mut products = 0;
        let start = now();
        while now() - start < duration {
            for _ in 0..8 {
                self.accumulate(&weights, &blocks, std::hint::black_box(&mut sums));
                products += 1;
            }
        }
        f64::from(products) * (ROWS * BLOCK * PANEL) as f64 / (now() - start)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::int8::scale_for_weights;

    fn assert_all_agree(weights: &Tile, rows: &[[f32; BLOCK]], is_rotated: bool) {
        let blocks = Vec::from_iter(rows.iter().map(|row| Block::nearest(row, is_rotated)));
        let run = |kernel: Kernel| {
            let mut sums = vec![from_fn(|output| output as f32); rows.len()];
            kernel.accumulate(weights, &blocks, &mut sums);
            sums
        };
        for kernel in Kernel::available() {
            assert!(run(kernel) == run(generic::KERNEL), "{}, {} rows", kernel.name, rows.len());
        }
    }

    #[test]
    fn every_kernel_equals_the_generic_one_on_any_number_of_rows() {
        // `scripts/test-arm` looks for this line.
        let names = Vec::from_iter(Kernel::available().iter().map(|kernel| kernel.name));
        println!("Compared: {}", names.join(", "));
        let mut rng = fastrand::Rng::with_seed(2);
        for rows in 0..=13 {
            let weights = from_fn(|_| from_fn(|_| from_fn(|_| rng.u8(..))));
            let rows = Vec::from_iter((0..rows).map(|_| from_fn(|_| rng.f32() - 0.5)));
            assert_all_agree(&weights, &rows, false);
        }
    }

    #[test]
    fn no_kernel_saturates() {
        let pairs = [[1., 1.], [-1., -1.], [1., -1.], [0., -1e18], [63.5, 63.5], [0., 0.]];
        let rows = pairs.map(|pair| from_fn(|input| pair[input % 2]));
        for four in [[255; 4], [0; 4], [255, 0, 255, 0], [0, 255, 255, 0]] {
            assert_all_agree(&[[four; PANEL]; _], &rows, false);
        }
    }

    /// A dot product is largest where the activations are the weights themselves.
    #[test]
    fn no_kernel_overflows_on_bounded_weights_that_match_the_activations() {
        let mut rng = fastrand::Rng::with_seed(6);
        for share in [0.02, 0.1, 0.3, 1.0].repeat(20) {
            let row = from_fn(|_| f32::from(rng.f32() < share) * [-1.0, 1.0][rng.usize(..2)]);
            let scale = scale_for_weights(&row).max(1.0 / 127.0);
            let byte = |input: usize| ((row[input] / scale).round() + 128.0) as u8;
            let weights = from_fn(|step| [from_fn(|input| byte(4 * step + input)); PANEL]);
            assert_all_agree(&weights, &[row, row.map(|x| -x)], true);
        }
    }
}
