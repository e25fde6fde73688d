//! The counts that Naive Bayes learns, and the odds that follow from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::features::{Features, LabelledFeatures, VALUES};
use crate::methods::parameters::best_threshold;

/// Naive Bayes, kept as counts and not as probabilities so that a class can redo the sums by hand.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    /// An overlap under this is low.
    pub overlap_threshold: f64,
    pairs: Counts,
    /// The pairs that have each value of each feature.
    features: BTreeMap<String, BTreeMap<String, Counts>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Counts {
    entailment: u32,
    not_entailment: u32,
}

impl Tables {
    /// Counts the pairs, at the overlap threshold that classifies most of them correctly.
    pub fn fit(examples: &[impl AsRef<LabelledFeatures>]) -> Self {
        let threshold = best_threshold(|threshold| {
            let tables = Self::count(examples, threshold);
            examples
                .iter()
                .map(AsRef::as_ref)
                .filter(|seen| tables.says_yes(&seen.features) == seen.is_entailed)
                .count() as f64
        });
        Self::count(examples, threshold)
    }

    /// Counts the pairs at a given threshold.
    pub fn count(examples: &[impl AsRef<LabelledFeatures>], overlap_threshold: f64) -> Self {
        let mut tables = Self { overlap_threshold, ..Self::default() };
        let mut counts = BTreeMap::from(VALUES.map(|value| (value, Counts::default())));
        for LabelledFeatures { features, is_entailed } in examples.iter().map(AsRef::as_ref) {
            tables.pairs.add(*is_entailed);
            features
                .values(overlap_threshold)
                .for_each(|value| counts.entry(value).or_default().add(*is_entailed));
        }
        for ((feature, value), counts) in counts {
            tables.features.entry(feature.to_owned()).or_default().insert(value.to_owned(), counts);
        }
        tables
    }

    /// Whether entailment is the likelier class.
    pub fn says_yes(&self, features: &Features) -> bool {
        self.prior() + self.weights(features).sum::<f64>() > 0.0
    }

    /// The log odds of entailment before any feature is seen.
    pub(super) fn prior(&self) -> f64 {
        (f64::from(self.pairs.entailment.max(1)) / f64::from(self.pairs.not_entailment.max(1))).ln()
    }

    /// What each feature adds to the log odds.
    pub(super) fn weights(&self, features: &Features) -> impl Iterator<Item = f64> {
        features
            .values(self.overlap_threshold)
            .map(|(feature, value)| self.weight(feature, value).unwrap_or(0.0))
    }

    /// The log of a value's likelihood ratio, with Laplace's smoothing.
    pub fn weight(&self, feature: &str, value: &str) -> Option<f64> {
        let values = self.features.get(feature)?;
        let counts = values.get(value)?;
        let likelihood = |count: u32, pairs: u32| {
            (f64::from(count) + 1.0) / (f64::from(pairs) + values.len() as f64)
        };
        let given_entailment = likelihood(counts.entailment, self.pairs.entailment);
        Some((given_entailment / likelihood(counts.not_entailment, self.pairs.not_entailment)).ln())
    }
}

impl Counts {
    fn add(&mut self, is_entailed: bool) {
        *if is_entailed { &mut self.entailment } else { &mut self.not_entailment } += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_match_the_sums_done_by_hand() {
        let tables: Tables = serde_json::from_str(
            r#"{"overlap_threshold": 0.2, "pairs": {"entailment": 3, "not_entailment": 1},
                "features": {"overlap": {"low": {"entailment": 1, "not_entailment": 1},
                                         "not low": {"entailment": 2, "not_entailment": 0}}}}"#,
        )
        .unwrap();
        assert!((tables.prior().exp() - 3.0).abs() < 1e-12);
        assert!(
            (tables.weight("overlap", "not low").unwrap().exp() - (3.0 / 5.0) / (1.0 / 3.0)).abs()
                < 1e-12
        );
        assert_eq!(tables.weight("task", "QA"), None);
    }
}
