//! How well some verdicts find the ungrammatical sentences.

const RESAMPLES: usize = 2000;

/// For each sentence, whether it is ungrammatical, and whether it was called so.
pub type Calls = [(bool, bool)];

/// Precision, recall and F1 of the ungrammatical; the Matthews correlation; and the ends of its 95%
/// interval, by a seeded bootstrap over the sentences.
pub fn figures(calls: &Calls) -> [f64; 6] {
    let all = counts(calls.iter().copied());
    let [[_, wrong], [missed, found]] = all;
    let mut rng = fastrand::Rng::with_seed(0);
    let resample = |_| matthews(counts(calls.iter().map(|_| calls[rng.usize(..calls.len())])));
    let mut resampled = Vec::from_iter((0..RESAMPLES).map(resample));
    resampled.sort_by(f64::total_cmp);
    [
        share(found, found + wrong),
        share(found, found + missed),
        share(2.0 * found, 2.0 * found + wrong + missed),
        matthews(all),
        resampled[RESAMPLES / 40],
        resampled[RESAMPLES - 1 - RESAMPLES / 40],
    ]
}

fn counts(calls: impl Iterator<Item = (bool, bool)>) -> [[f64; 2]; 2] {
    let mut counts = [[0.0; 2]; 2];
    calls.for_each(|(gold, call)| counts[usize::from(gold)][usize::from(call)] += 1.0);
    counts
}

fn matthews([[a, b], [c, d]]: [[f64; 2]; 2]) -> f64 {
    share(a * d - b * c, ((a + b) * (a + c) * (d + b) * (d + c)).sqrt())
}

/// A share of nothing is 0, as the paper has it.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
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
