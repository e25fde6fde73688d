//! How far a measured proportion can be trusted.

const Z: f64 = 1.959_963_984_540_054;

/// The 95% interval for the mean of some `shares`. It is Agresti and Coull's, which adds about two 0s and two 1s,
/// so that a few shares that happen to agree do not pass for certainty.
pub fn share_interval(shares: &[f64]) -> [f64; 2] {
    let count = shares.len() as f64 + Z * Z;
    let mean = |of: fn(&f64) -> f64| (shares.iter().map(of).sum::<f64>() + Z * Z / 2.0) / count;
    let centre = mean(|share| *share);
    let radius = Z * ((mean(|share| share * share) - centre * centre) / count).sqrt();
    [centre - radius, centre + radius].map(|end| end.clamp(0.0, 1.0))
}

/// Wilson's 95% interval for `successes` in `trials`. With no trials it is everything.
pub fn wilson_interval(successes: usize, trials: usize) -> [f64; 2] {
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
    fn the_interval_of_shares_holds_their_true_mean_nineteen_times_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (answers, truth) in [(5, 0.9), (30, 0.97), (200, 0.7)] {
            let mut share = || (0..4).filter(|_| rng.f64() < truth).count() as f64 / 4.0;
            let holds = |_: &i32| {
                let [low, high] = share_interval(&Vec::from_iter((0..answers).map(|_| share())));
                (low..=high).contains(&truth)
            };
            assert!((0..1000).filter(holds).count() >= 935, "{answers} answers");
        }
        let [low, high] = share_interval(&[[1.0; 4], [1.0; 4], [1.0, 1.0, 0.0, 0.0]].concat());
        assert!((low - 0.540).abs() < 1e-3 && (high - 0.965).abs() < 1e-3);
    }

    #[test]
    fn eight_of_ten_is_surer_than_two_of_two() {
        assert!((wilson_interval(8, 10)[0] - 0.4902).abs() < 1e-4);
        assert!((wilson_interval(2, 2)[0] - 0.3424).abs() < 1e-4);
    }
}
