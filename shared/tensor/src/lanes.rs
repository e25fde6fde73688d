//! Float arithmetic that vectorises, and gives the same bits on every processor.
//!
//! Rounding to eight bits turns a difference in a float's last place into one in the second decimal
//! of a logit. So nothing here is fused, and sums run in sixteen lanes whatever the vectors' width.

use rten_simd::{Isa, SimdOp};

pub const LANES: usize = 16;
pub type Lanes = [f32; LANES];

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. `f32::round` is a library call.
pub const ROUNDER: f32 = 12_582_912.0;

/// Runs `work` compiled for the widest vectors that there are. That reaches only what is inlined,
/// so the closure and all that it calls are marked `#[inline(always)]`.
pub fn vectorized(work: impl FnOnce()) {
    vectorized_by_width(
        #[inline(always)]
        |_| work(),
    );
}

/// The same, where `work` is told how many floats a vector has.
pub fn vectorized_by_width(work: impl FnOnce(usize)) {
    struct Work<F>(F);
    impl<F: FnOnce(usize)> SimdOp for Work<F> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) {
            self.0(size_of::<I::F32>() / size_of::<f32>());
        }
    }
    Work(work).dispatch();
}

/// `f32::max`, without the care for NaN that keeps it from being one instruction.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

/// `sums + factor × terms`
#[inline(always)]
pub fn add_multiple(mut sums: Lanes, factor: f32, terms: Lanes) -> Lanes {
    for lane in 0..LANES {
        sums[lane] += factor * terms[lane];
    }
    sums
}

/// Adds the products of `a` with the start of `b`, each to its lane.
#[inline(always)]
pub fn add_products(sums: &mut Lanes, a: &[f32], b: &[f32]) {
    let (whole, rest) = a.as_chunks::<LANES>();
    let b = b[..a.len()].as_chunks::<LANES>();
    for (a, b) in whole.iter().zip(b.0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums[0] += rest.iter().zip(b.1).map(|(a, b)| a * b).sum::<f32>();
}

/// The sum of the lanes, by halves.
#[inline(always)]
pub fn total(mut sums: Lanes) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// The sum of `term` over `values`.
#[inline(always)]
pub fn sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (whole, rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for values in whole {
        for lane in 0..LANES {
            sums[lane] += term(values[lane]);
        }
    }
    sums.iter().sum::<f32>() + rest.iter().map(|&x| term(x)).sum::<f32>()
}

/// `x · Φ(x)`, by Abramowitz and Stegun's formula 7.1.28.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    const SERIES: [f32; 6] = [2.765672e-4, 1.520143e-4, 9.270527e-3, 4.228201e-2, 7.052308e-2, 1.0];
    // From here on the tail is lost in rounding, and further out it would be a slow subnormal.
    let z = -larger(-x.abs() * std::f32::consts::FRAC_1_SQRT_2, -6.0);
    let mut power = polynomial(4.30638e-5, SERIES, z);
    for _ in 0..4 {
        power *= power;
    }
    larger(x, 0.0) - 0.5 * x.abs() / power
}

/// Turns scores into probabilities.
#[inline(always)]
pub fn softmax(scores: &mut [Lanes]) {
    let mut highest = [f32::MIN; LANES];
    for scores in &*scores {
        for lane in 0..LANES {
            highest[lane] = larger(highest[lane], scores[lane]);
        }
    }
    let highest = highest.into_iter().fold(f32::MIN, larger);
    let scores = scores.as_flattened_mut();
    for score in &mut *scores {
        *score = exp(*score - highest);
    }
    let inverse = sum(scores, |x| x).recip();
    for score in scores {
        *score *= inverse;
    }
}

/// For `x ≤ 0`. It stops at e⁻⁵⁰, so that no product with it is subnormal.
#[inline(always)]
fn exp(x: f32) -> f32 {
    const SERIES: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = larger(x, -50.0);
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let power_of_two = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    polynomial(1.0 / 720.0, SERIES, rest) * power_of_two
}

#[inline(always)]
fn polynomial(leading: f32, coefficients: [f32; 6], x: f32) -> f32 {
    let mut value = leading;
    for coefficient in coefficients {
        value = value * x + coefficient;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_follows_its_definition() {
        for x in (-1200..=1200).map(|x| f64::from(x) / 100.0).chain([-1e6, 1e6]) {
            let exact = x * (1.0 + statrs::function::erf::erf(x / 2.0_f64.sqrt())) / 2.0;
            assert!((f64::from(gelu(x as f32)) - exact).abs() < 3e-6, "{x}");
        }
    }

    #[test]
    fn softmax_follows_its_definition_at_any_size() {
        for spread in [0.0, 0.3, 4.0, 1e30] {
            let scores: Lanes = std::array::from_fn(|lane| spread * lane as f32);
            let powers = scores.map(|score| f64::from(score - scores[LANES - 1]).exp());
            let mut actual = [scores];
            vectorized(|| softmax(&mut actual));
            for (actual, power) in actual[0].into_iter().zip(powers) {
                assert!((f64::from(actual) - power / powers.iter().sum::<f64>()).abs() < 1e-6);
            }
        }
    }
}
