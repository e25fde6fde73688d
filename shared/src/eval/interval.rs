//! How far a measured proportion can be trusted.

/// Wilson's 95% interval for `successes` in `trials`. With no trials it is everything.
pub fn wilson_interval(successes: usize, trials: usize) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    if trials == 0 {
        return [0.0, 1.0];
    }
    let k = successes as f64;
    let n = trials as f64;
    let radius = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt();
    [-radius, radius].map(|offset| ((k + Z * Z / 2.0 + offset) / (n + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_of_ten_is_surer_than_two_of_two() {
        assert!((wilson_interval(8, 10)[0] - 0.4902).abs() < 1e-4);
        assert!((wilson_interval(2, 2)[0] - 0.3424).abs() < 1e-4);
    }
}
