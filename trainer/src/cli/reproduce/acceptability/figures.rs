//! How well some verdicts find the ungrammatical sentences.

use sequitur::eval::{Outcome, Outcomes};
use sequitur::{Label, Metrics};

const RESAMPLES: usize = 2000;

/// For each sentence, whether it is ungrammatical, and whether it was called so.
pub type Calls = [(bool, bool)];

/// Precision, recall and F1 of the ungrammatical; the Matthews correlation; and the ends of its 95%
/// interval, by a seeded bootstrap over the sentences.
pub fn figures(calls: &Calls) -> [f64; 6] {
    let all = metrics(calls.iter().copied());
    let mut rng = fastrand::Rng::with_seed(0);
    let resample = |_| metrics(calls.iter().map(|_| calls[rng.usize(..calls.len())])).mcc;
    let mut resampled = Vec::from_iter((0..RESAMPLES).map(resample).map(Option::unwrap_or_default));
    resampled.sort_by(f64::total_cmp);
    let [low, high] =
        [RESAMPLES / 40, RESAMPLES - 1 - RESAMPLES / 40].map(|at| Some(resampled[at]));
    [all.precision, all.recall, all.f1, all.mcc, low, high].map(Option::unwrap_or_default)
}

fn metrics(calls: impl Iterator<Item = (bool, bool)>) -> Metrics {
    let label = |is_wrong| if is_wrong { Label::Unacceptable } else { Label::Acceptable };
    Outcomes(calls.map(|(gold, call)| Outcome::bare(label(gold), label(call))).collect()).metrics()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_has_the_papers_f1_and_no_correlation() {
        let calls = [vec![(true, true); 225], vec![(false, true); 775]].concat();
        assert_eq!(
            figures(&calls).map(|x| (100.0 * x).round()),
            [23.0, 100.0, 37.0, 0.0, 0.0, 0.0]
        );
    }

    #[test]
    fn the_interval_is_about_two_standard_errors_each_way() {
        let cells =
            [(true, true, 300), (true, false, 200), (false, true, 200), (false, false, 300)];
        let [.., mcc, low, high] =
            figures(&cells.map(|(gold, call, n)| vec![(gold, call); n]).concat());
        // The standard error is √((1 − 0.2²) / 1000), or 0.031.
        assert!(
            (mcc - 0.2).abs() < 1e-9 && (low - 0.139).abs() < 0.01 && (high - 0.261).abs() < 0.01
        );
    }
}
