//! A logistic regression with an L1 penalty, which sets the weights of idle features to zero.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::features::FEATURES;
use crate::methods::bayes::sigmoid;

/// The penalty on standardised weights, against the summed loss. Cross-validation on the RTE dev
/// sets chose it.
const PENALTY: f64 = 3.0;
const SWEEPS: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The log odds of entailment where every feature is zero.
    pub bias: f64,
    /// By the feature's name. One that is absent has none.
    pub features: BTreeMap<String, f64>,
}

impl Weights {
    /// Fits rows of values, in the order of [`FEATURES`], to whether each is an entailment.
    pub fn fit(rows: &[(Vec<f64>, bool)]) -> Self {
        let count = rows.len() as f64;
        let columns: Vec<Column> =
            (0..FEATURES.len()).map(|index| Column::of(rows, index)).collect();
        // On a handful of pairs the full penalty would leave no weight at all.
        let penalty = PENALTY.min(count / 50.0);
        let mut bias = 0.0;
        let mut weights = vec![0.0; columns.len()];
        let mut odds = vec![0.0; rows.len()];

        // Coordinate descent. The loss curves by at most a quarter for each row, so a step of this
        // size never overshoots.
        let curvature = count / 4.0;
        let ones = vec![1.0; rows.len()];
        let mut descend = |weight: &mut f64, values: &[f64], penalty: f64, most: f64| {
            let errors = odds
                .iter()
                .zip(rows)
                .map(|(&odds, (_, is_entailed))| sigmoid(odds) - f64::from(*is_entailed));
            let slope: f64 = errors.zip(values).map(|(error, value)| error * value).sum();
            let free = *weight - slope / curvature;
            let shrunk = (free.signum() * (free.abs() - penalty / curvature).max(0.0)).min(most);
            odds.iter_mut()
                .zip(values)
                .for_each(|(odds, value)| *odds += (shrunk - *weight) * value);
            *weight = shrunk;
        };
        for _ in 0..SWEEPS {
            descend(&mut bias, &ones, 0.0, f64::INFINITY);
            for ((weight, column), feature) in weights.iter_mut().zip(&columns).zip(FEATURES) {
                let most = if feature.is_fault { 0.0 } else { f64::INFINITY };
                descend(weight, &column.standardised, penalty, most);
            }
        }

        // Four decimals are the same on every machine, and can be read.
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let mut features = BTreeMap::new();
        for ((feature, column), weight) in FEATURES.iter().zip(&columns).zip(weights) {
            if weight != 0.0 {
                bias -= weight * column.mean / column.spread;
                features.insert(feature.name.to_owned(), rounded(weight / column.spread));
            }
        }
        Self { bias: rounded(bias), features }
    }
}

struct Column {
    mean: f64,
    spread: f64,
    standardised: Vec<f64>,
}

impl Column {
    fn of(rows: &[(Vec<f64>, bool)], index: usize) -> Self {
        let values = || rows.iter().map(|(values, _)| values[index]);
        let mean = values().sum::<f64>() / rows.len() as f64;
        let variance =
            values().map(|value| (value - mean).powi(2)).sum::<f64>() / rows.len() as f64;
        let spread = variance.sqrt().max(1e-6);
        Self { mean, spread, standardised: values().map(|value| (value - mean) / spread).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_the_one_weight_that_matters() {
        let mut random = fastrand::Rng::with_seed(1);
        let row = |_| {
            let values: Vec<f64> = FEATURES.iter().map(|_| random.f64()).collect();
            let is_entailed = random.f64() < sigmoid(2.0 - 4.0 * values[0]);
            (values, is_entailed)
        };
        let Weights { bias, mut features } = Weights::fit(&Vec::from_iter((0..5000).map(row)));
        let found = features.remove(FEATURES[0].name).unwrap();
        // The idle features are a half on average.
        let bias = bias + features.values().sum::<f64>() / 2.0;
        assert!((found + 4.0).abs() < 0.5 && (bias - 2.0).abs() < 0.5, "{found} {bias}");
        assert!(
            features.len() < FEATURES.len() - 1
                && features.values().all(|weight| weight.abs() < 0.4)
        );
    }
}
