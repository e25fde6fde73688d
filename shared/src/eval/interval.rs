//! How far a measured proportion can be trusted.

/// The lower end of Wilson's 95% interval for `successes` in `trials`; 0 with no trials.
pub fn wilson_lower_bound(successes: usize, trials: usize) -> f64 {
    const Z: f64 = 1.959_963_984_540_054;
    if trials == 0 {
        return 0.0;
    }
    let (k, n) = (successes as f64, trials as f64);
    (k + Z * Z / 2.0 - Z * (k * (n - k) / n + Z * Z / 4.0).sqrt()) / (n + Z * Z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_of_ten_is_surer_than_two_of_two() {
        assert!((wilson_lower_bound(8, 10) - 0.4902).abs() < 1e-4);
        assert!((wilson_lower_bound(2, 2) - 0.3424).abs() < 1e-4);
    }
}
