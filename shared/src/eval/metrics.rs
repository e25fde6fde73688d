//! Accuracy and its relatives.

use std::collections::BTreeMap;

use sequitur_types::{Label, Verdict};
use serde::{Deserialize, Serialize};

use super::{Outcome, Outcomes};

/// How a method did on a set of labelled pairs. Every ratio is over the pairs that it decided, and
/// is `None` where it decided none. Within those, a ratio of nothing to nothing is 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// All pairs.
    pub n: usize,
    /// The pairs on which the method did not abstain.
    pub decided: usize,
    /// The share that it got right.
    pub accuracy: Option<f64>,
    /// The precision of `entailment`, `paraphrase` or `unacceptable`. A user's own labels have none.
    pub precision: Option<f64>,
    /// That label's recall.
    pub recall: Option<f64>,
    /// That label's F1.
    pub f1: Option<f64>,
    /// The mean F1 of the labels that occur.
    pub macro_f1: Option<f64>,
    /// Matthews' correlation, from -1 to 1.
    pub mcc: Option<f64>,
}

/// How often one label was the gold, the verdict, and both.
#[derive(Default, Clone, Copy)]
struct LabelCounts {
    gold: f64,
    predicted: f64,
    correct: f64,
}

impl LabelCounts {
    fn f1(&self) -> f64 {
        ratio(2.0 * self.correct, self.gold + self.predicted)
    }
}

impl Metrics {
    /// Scores verdicts against their gold labels: three-way where both tell neutral from
    /// contradiction, and otherwise two-way, by [`Verdict::two_way`].
    pub fn new<'a>(judged: impl IntoIterator<Item = (&'a Label, &'a Verdict)>) -> Self {
        Outcomes::new(judged).metrics()
    }
}

impl Outcomes {
    /// Accuracy and its relatives.
    pub fn metrics(&self) -> Metrics {
        let mut tallies = BTreeMap::<&Label, LabelCounts>::new();
        let mut decided = 0;
        for Outcome { gold, predicted, .. } in &self.0 {
            let Some(predicted) = predicted else { continue };
            decided += 1;
            tallies.entry(gold).or_default().gold += 1.0;
            let tally = tallies.entry(predicted).or_default();
            tally.predicted += 1.0;
            tally.correct += f64::from(gold == predicted);
        }

        let total = decided as f64;
        let sum = |term: fn(&LabelCounts) -> f64| tallies.values().map(term).sum::<f64>();
        let correct = sum(|tally| tally.correct);
        let covariance = correct * total - sum(|tally| tally.gold * tally.predicted);
        let variances = (total * total - sum(|tally| tally.gold.powi(2)))
            * (total * total - sum(|tally| tally.predicted.powi(2)));
        let positive = tallies.iter().find(|(label, _)| label.is_positive());
        let positive = positive.map(|(_, &tally)| tally).unwrap_or_default();
        let has_own = tallies.keys().any(|label| matches!(label, Label::Other { .. }));
        let measured = |value: f64| (decided > 0).then_some(value);
        let of_positive = |value: f64| measured(value).filter(|_| !has_own);
        Metrics {
            n: self.0.len(),
            decided,
            accuracy: measured(ratio(correct, total)),
            precision: of_positive(ratio(positive.correct, positive.predicted)),
            recall: of_positive(ratio(positive.correct, positive.gold)),
            f1: of_positive(positive.f1()),
            macro_f1: measured(ratio(sum(LabelCounts::f1), tallies.len() as f64)),
            mcc: measured(ratio(covariance, variances.sqrt())),
        }
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One letter a pair: Entailment, Neutral, Contradiction, X for not entailment, - to abstain.
    fn metrics(gold: &str, predicted: &str) -> Metrics {
        let label = |letter| match letter {
            'E' => Some(Label::Entailment),
            'N' => Some(Label::Neutral),
            'C' => Some(Label::Contradiction),
            'X' => Some(Label::NotEntailment),
            _ => None,
        };
        let verdict = |letter| {
            label(letter).map_or(Verdict::abstained(""), |it| Verdict::decided(it, Vec::new()))
        };
        let gold: Vec<_> = gold.chars().filter_map(label).collect();
        let verdicts: Vec<_> = predicted.chars().map(verdict).collect();
        Metrics::new(gold.iter().zip(&verdicts))
    }

    #[track_caller]
    fn assert_near(actual: Option<f64>, expected: f64) {
        assert!((actual.unwrap() - expected).abs() < 1e-12, "{actual:?} is not {expected}");
    }

    #[test]
    fn two_way_with_abstentions() {
        // 3 true positives, 1 false negative, 2 false positives, 2 true negatives.
        let metrics = metrics("EEEEXXXXEX", "EEEXEEXX--");
        assert_eq!((metrics.n, metrics.decided), (10, 8));
        assert_near(metrics.accuracy, 5.0 / 8.0);
        assert_near(metrics.precision, 3.0 / 5.0);
        assert_near(metrics.recall, 3.0 / 4.0);
        assert_near(metrics.f1, 6.0 / 9.0);
        assert_near(metrics.macro_f1, (6.0 / 9.0 + 4.0 / 7.0) / 2.0);
        assert_near(metrics.mcc, (3.0 * 2.0 - 2.0 * 1.0) / (5.0_f64 * 4.0 * 4.0 * 3.0).sqrt());
    }

    #[test]
    fn neutral_and_contradiction_differ_only_when_both_sides_tell_them_apart() {
        assert_near(metrics("ENC", "ECN").accuracy, 1.0 / 3.0);
        assert_near(metrics("EXX", "ECN").accuracy, 1.0);
        assert_near(metrics("ENC", "EXX").accuracy, 1.0);
    }

    #[test]
    fn a_constant_answer_has_no_correlation() {
        assert_near(metrics("EEX", "EEE").mcc, 0.0);
    }

    #[test]
    fn nothing_decided_measures_nothing() {
        let metrics = metrics("EX", "--");
        assert_eq!((metrics.n, metrics.decided, metrics.accuracy), (2, 0, None));
    }
}
