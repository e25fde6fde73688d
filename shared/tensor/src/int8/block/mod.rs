//! Activations in eight bits.
//!
//! A few of a transformer's activations are many times the size of the rest, and a scale that holds
//! them leaves the rest a few levels. So each block is first turned by a Hadamard matrix, which
//! spreads every value over all 128. The weights are turned alike, and the product is unchanged.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::num::Wrapping;
use std::ops::Add;

use crate::lanes::{self, ROUNDER};

/// How many inputs share a scale.
pub const BLOCK: usize = 128;

/// How many inputs a kernel may sum in two halves of 16 bits: those at `4i` and `4i + 1` in one,
/// and those at `4i + 2` and `4i + 3` in the other.
pub const GROUP: usize = 32;

/// The greatest Euclidean length of such a half, in weights and in activations. Its square fits in
/// 16 bits, and so by the Cauchy–Schwarz inequality does their dot product. Values that have been
/// rotated are so even that this bound costs them almost nothing.
const LONGEST_HALF: f32 = 181.0;
/// That for activations where the weights have no such bound, and a half of them may be 4 × 128 long.
const LONGEST_BESIDE_ANY: f32 = 63.0;

/// A stretch of one row of activations, which stands for `values × scale`.
#[derive(Clone, Copy, PartialEq)]
pub struct Block<const N: usize = BLOCK> {
    /// Those at `2i` and `2i + 1` sum to within ±128. Without VNNI, x86 adds their products with
    /// two unsigned weights in 16 bits, and would otherwise saturate.
    pub values: [i8; N],
    pub scale: f32,
    /// What takes the 128 out of every weight again: `-128 × Σ values`.
    pub offset: i32,
    /// The same for each half of each group, wrapped round.
    pub half_offsets: [[i16; 2]; BLOCK / GROUP],
}

impl<const N: usize> Block<N> {
    pub const ZERO: Self =
        Self { values: [0; N], scale: 0.0, offset: 0, half_offsets: [[0; 2]; _] };
}

/// The least scale at which no half of `x`, once rounded, is longer than `longest`.
#[inline(always)]
fn scale_for_halves(x: &[f32], longest: f32) -> f32 {
    let mut largest = 0.0;
    for group in x.as_chunks::<GROUP>().0 {
        let [a, b] = halves(group, |x| x * x);
        largest = lanes::larger(largest, lanes::larger(a, b));
    }
    scale_for_square(largest, longest)
}

/// The same, from the largest `square` of a half's length.
#[inline(always)]
fn scale_for_square(square: f32, longest: f32) -> f32 {
    // Rounding moves each of sixteen values by at most a half, and so their length by at most 2.
    square.sqrt() / (longest - 2.01)
}

/// The least scale at which the `largest` value, or sum of neighbours, fits in eight bits.
#[inline(always)]
fn scale_for_largest(largest: f32) -> f32 {
    largest.max(1e-20) / 127.0
}

/// The least scale for a row of rotated weights.
pub fn scale_for_weights(row: &[f32]) -> f32 {
    scale_for_halves(row, LONGEST_HALF)
}

/// The sums of `term` over a group's halves.
#[inline(always)]
fn halves<T: Copy + Add<Output = T>>(group: &[T; GROUP], term: impl Fn(T) -> T) -> [T; 2] {
    let eights = group.as_chunks::<8>().0;
    let mut sums = [group[0]; 8];
    for lane in 0..8 {
        let term = |eight: usize| term(eights[eight][lane]);
        sums[lane] = (term(0) + term(1)) + (term(2) + term(3));
    }
    let half = |at: usize| (sums[at] + sums[at + 4]) + (sums[at + 1] + sums[at + 5]);
    [half(0), half(2)]
}

impl Block {
    /// `is_rotated` says that the weights are, and so are bounded. Past about 10¹⁸ a square
    /// overflows, and the products are not numbers.
    #[inline(always)]
    pub fn nearest(x: &[f32; BLOCK], is_rotated: bool) -> Self {
        let longest = if is_rotated { LONGEST_HALF } else { LONGEST_BESIDE_ANY };
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return avx2.nearest(x, longest);
        }
        Self::nearest_anywhere(x, longest)
    }

    #[inline(always)]
    fn nearest_anywhere(x: &[f32; BLOCK], longest: f32) -> Self {
        // Bit patterns order as magnitudes do and, unlike floats, their maximum vectorises.
        let mut largest = 0;
        for &[a, b] in x.as_chunks().0 {
            largest = largest
                .max(lanes::larger(lanes::larger(a.abs(), b.abs()), (a + b).abs()).to_bits());
        }
        let scale = scale_for_largest(f32::from_bits(largest)).max(scale_for_halves(x, longest));

        let mut block = Self { scale, ..Self::ZERO };
        let mut integers = [Wrapping(0); BLOCK];
        let inverse = scale.recip();
        for index in 0..BLOCK {
            let integer =
                (x[index] * inverse + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
            block.values[index] = integer as i8;
            integers[index] = Wrapping(integer);
        }
        for (group, offsets) in integers.as_chunks().0.iter().zip(&mut block.half_offsets) {
            let [a, b] = halves(group, |x| x);
            let [a, b] = [a.0.wrapping_mul(-128), b.0.wrapping_mul(-128)];
            *offsets = [a as i16, b as i16];
            block.offset = block.offset.wrapping_add(a).wrapping_add(b);
        }
        block
    }

    /// Leaves in `x` what this block does not hold of it.
    #[inline(always)]
    fn subtract_from(&self, x: &mut [f32; BLOCK]) {
        for (x, &value) in x.iter_mut().zip(&self.values) {
            *x -= f32::from(value) * self.scale;
        }
    }
}

/// Multiplies by the Hadamard matrix, whose entries are ±1. Doing so twice multiplies by [`BLOCK`].
#[inline(always)]
pub fn rotate(x: &mut [f32; BLOCK]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect() {
        return avx2.rotate(x);
    }
    rotate_anywhere(x);
}

#[inline(always)]
fn rotate_anywhere(x: &mut [f32; BLOCK]) {
    for _ in 0..BLOCK.ilog2() {
        let before = *x;
        for (index, [a, b]) in before.as_chunks().0.iter().enumerate() {
            x[index] = a + b;
            x[index + BLOCK / 2] = a - b;
        }
    }
}

/// How finely activations are kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Precision {
    /// One block, of eight bits.
    EightBits = 1,
    /// A second for what the first rounded off: as good as f32, in twice the time.
    SixteenBits = 2,
}

/// How a product wants its input.
#[derive(Clone, Copy)]
pub struct Form {
    pub is_rotated: bool,
    pub precision: Precision,
}

impl Form {
    /// How many blocks one stretch of inputs takes over all `rows`.
    pub fn blocks(self, rows: usize) -> usize {
        self.precision as usize * rows
    }

    /// Stores `x` as a `row` of `stretch`, which is `[precision][rows]`.
    /// wasm has one kind of vector, so there one copy serves every caller and is less to download.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn store(self, mut x: [f32; BLOCK], row: usize, stretch: &mut [Block]) {
        if self.is_rotated {
            rotate(&mut x);
        }
        stretch[row] = Block::nearest(&x, self.is_rotated);
        if self.precision == Precision::SixteenBits {
            stretch[row].subtract_from(&mut x);
            stretch[stretch.len() / 2 + row] = Block::nearest(&x, self.is_rotated);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    fn error(x: &[f32; BLOCK]) -> f32 {
        let mut rest = *x;
        Block::nearest(x, true).subtract_from(&mut rest);
        let energy = |x: &[f32]| x.iter().map(|x| x * x).sum::<f32>();
        (energy(&rest) / energy(x)).sqrt()
    }

    #[test]
    fn rotating_twice_only_scales() {
        let mut x = from_fn(|index| index as f32);
        rotate(&mut x);
        rotate(&mut x);
        assert_eq!(x, from_fn(|index| (BLOCK * index) as f32));
    }

    #[test]
    fn this_processor_rotates_and_rounds_to_the_bits_that_any_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        for size in [0.0, 1e-30, 1e-12, 1.0, 1e15] {
            for share in [0.01, 0.2, 1.0].repeat(20) {
                let mut x = from_fn(|_| size * f32::from(rng.f32() < share) * (rng.f32() - 0.5));
                let mut expected = x;
                assert!(
                    Block::nearest(&x, false) == Block::nearest_anywhere(&x, LONGEST_BESIDE_ANY)
                );
                rotate(&mut x);
                rotate_anywhere(&mut expected);
                assert_eq!(x.map(f32::to_bits), expected.map(f32::to_bits));
                assert!(Block::nearest(&x, true) == Block::nearest_anywhere(&x, LONGEST_HALF));
            }
        }
    }

    #[test]
    fn rotation_takes_the_harm_out_of_an_outlier() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut x = from_fn(|index| if index == 77 { 20.0 } else { rng.f32() - 0.5 });
        let plain = error(&x);
        rotate(&mut x);
        assert!(error(&x) < plain / 3.0, "{} against {plain}", error(&x));
    }

    #[test]
    fn neighbours_never_sum_past_128() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..1000 {
            let Block { values, offset, .. } =
                Block::nearest(&from_fn(|_| rng.i8(..).into()), true);
            let values = values.map(i32::from);
            assert!(values.chunks(2).all(|pair| (pair[0] + pair[1]).abs() <= 128));
            assert_eq!(offset, -128 * values.iter().sum::<i32>());
        }
    }
}
