//! All that is measured of one method on one file.

use std::collections::BTreeSet;

use sequitur_types::Label;
use serde::Serialize;

use super::{Bin, Metrics, Outcomes, calibration, wilson_interval};

/// A method's [`Metrics`], and what is needed to judge them.
#[derive(Serialize)]
pub struct Evaluation {
    /// Accuracy and its relatives.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// The share of the pairs that it decided.
    pub coverage: f64,
    /// Wilson's 95% interval for its accuracy.
    pub accuracy_interval: Option<[f64; 2]>,
    /// The accuracy, on the same decided pairs, of always giving their commonest label.
    pub majority_baseline: Option<f64>,
    /// The expected calibration error, over the verdicts that have scores.
    pub calibration_error: Option<f64>,
    /// The bins behind that error.
    pub calibration: Vec<Bin>,
    /// Which labels it mistakes for which.
    pub confusion: Confusion,
}

/// Pairs counted by gold label and by verdict.
#[derive(Serialize)]
pub struct Confusion {
    /// The labels that occur, as gold or as a verdict.
    pub labels: Vec<Label>,
    /// A row for each gold label, with a count for each verdict.
    pub counts: Vec<Vec<usize>>,
    /// For each gold label, the abstentions.
    pub abstained: Vec<usize>,
}

impl Outcomes {
    /// Measures the outcomes.
    pub fn evaluate(&self) -> Evaluation {
        let metrics = self.metrics();
        let confusion = self.confusion();
        let calibration = self.calibration();
        let right = self.0.iter().filter(|outcome| outcome.is_right() == Some(true)).count();
        let commonest =
            confusion.counts.iter().map(|row| row.iter().sum::<usize>()).max().unwrap_or(0);
        let has_decided = metrics.decided > 0;
        Evaluation {
            coverage: metrics.decided as f64 / metrics.n.max(1) as f64,
            accuracy_interval: has_decided.then(|| wilson_interval(right, metrics.decided)),
            majority_baseline: has_decided.then(|| commonest as f64 / metrics.decided as f64),
            calibration_error: calibration::error(&calibration),
            calibration,
            confusion,
            metrics,
        }
    }

    fn confusion(&self) -> Confusion {
        let labels: BTreeSet<_> = self
            .0
            .iter()
            .flat_map(|outcome| outcome.predicted.iter().chain([&outcome.gold]))
            .collect();
        let count = |gold: &Label, predicted: Option<&Label>| {
            self.0
                .iter()
                .filter(|outcome| outcome.gold == *gold && outcome.predicted.as_ref() == predicted)
                .count()
        };
        Confusion {
            counts: labels
                .iter()
                .map(|gold| labels.iter().map(|predicted| count(gold, Some(predicted))).collect())
                .collect(),
            abstained: labels.iter().map(|gold| count(gold, None)).collect(),
            labels: labels.into_iter().cloned().collect(),
        }
    }
}
