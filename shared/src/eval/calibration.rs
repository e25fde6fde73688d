//! Whether a method is right as often as it says that it is.

use serde::Serialize;

use super::Outcomes;

const BINS: usize = 10;

/// The verdicts whose confidence lies in one tenth of the range.
#[derive(Serialize)]
pub struct Bin {
    /// How many there are.
    pub n: usize,
    /// Their mean confidence.
    pub confidence: f64,
    /// The share of them that is right.
    pub accuracy: f64,
}

impl Outcomes {
    /// The bins that are not empty. Each takes in its upper edge.
    pub(super) fn calibration(&self) -> Vec<Bin> {
        let mut sums = [(0, 0.0, 0.0); BINS];
        for (confidence, is_right) in
            self.0.iter().filter_map(|outcome| outcome.confidence.zip(outcome.is_right()))
        {
            let bin = (1..BINS).filter(|&edge| confidence > edge as f64 / BINS as f64).count();
            let (n, confidences, right) = sums[bin];
            sums[bin] = (n + 1, confidences + confidence, right + f64::from(is_right));
        }
        let bin = |(n, confidences, right): (usize, f64, f64)| Bin {
            n,
            confidence: confidences / n as f64,
            accuracy: right / n as f64,
        };
        sums.into_iter().filter(|&(n, ..)| n > 0).map(bin).collect()
    }
}

/// The expected calibration error: the mean gap between confidence and accuracy, bin by bin.
pub fn error(bins: &[Bin]) -> Option<f64> {
    let total: usize = bins.iter().map(|bin| bin.n).sum();
    let gaps: f64 =
        bins.iter().map(|bin| bin.n as f64 * (bin.accuracy - bin.confidence).abs()).sum();
    (total > 0).then(|| gaps / total as f64)
}
