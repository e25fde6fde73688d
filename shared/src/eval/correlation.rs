//! How well a method's scores follow the gold scores.

use serde::{Deserialize, Serialize};
use statrs::statistics::Statistics;

/// How a method did on a set of scored pairs. A correlation with a constant is `None`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Correlation {
    /// All pairs.
    pub n: usize,
    /// Those that it gave a score.
    pub decided: usize,
    /// Pearson's correlation.
    // Though it may be null it must be there, which tells this from stored `Metrics`.
    #[serde(deserialize_with = "Option::deserialize")]
    pub pearson: Option<f64>,
    /// Spearman's, with tied values sharing their mean rank.
    pub spearman: Option<f64>,
    /// The root of the mean squared error.
    pub rmse: Option<f64>,
}

impl Correlation {
    /// Measures each gold score against the method's, if it gave one.
    pub fn new(judged: &[(f64, Option<f64>)]) -> Self {
        let (gold, given): (Vec<_>, Vec<_>) =
            judged.iter().filter_map(|&(gold, given)| Some((gold, given?))).unzip();
        let errors = gold.iter().zip(&given).map(|(gold, given)| gold - given);
        Self {
            n: judged.len(),
            decided: gold.len(),
            pearson: pearson(&gold, &given),
            spearman: pearson(&ranks(&gold), &ranks(&given)),
            rmse: (!gold.is_empty()).then(|| errors.quadratic_mean()),
        }
    }
}

fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let varies = |values: &[f64]| values.iter().any(|&value| value != values[0]);
    (varies(a) && varies(b)).then(|| a.covariance(b) / (a.std_dev() * b.std_dev()))
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|x| x < value) + sorted.partition_point(|x| x <= value)
    };
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_abstentions_are_left_out() {
        let judged = [(1.0, Some(1.0)), (2.0, Some(4.0)), (2.0, Some(2.0)), (7.0, Some(9.0))];
        let found = Correlation::new(&[&judged[..], &[(3.0, None)]].concat());
        assert_eq!((found.n, found.decided), (5, 4));
        assert!((found.pearson.unwrap() - 28.0 / (22.0_f64 * 38.0).sqrt()).abs() < 1e-12);
        assert!((found.spearman.unwrap() - 0.9_f64.sqrt()).abs() < 1e-12);
        assert!((found.rmse.unwrap() - 2.0_f64.sqrt()).abs() < 1e-12);
    }

    #[test]
    fn a_constant_has_no_correlation() {
        assert_eq!(Correlation::new(&[(1.0, Some(3.0)), (2.0, Some(3.0))]).pearson, None);
    }
}
