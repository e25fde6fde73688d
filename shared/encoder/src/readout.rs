//! What a model's outputs mean.

use std::collections::BTreeSet;

use sequitur_types::{Error, Label, Result, Verdict};
use serde::{Deserialize, Serialize};

/// How the head's outputs become a verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Readout {
    /// In the order of the outputs. A model that gives a score has none.
    pub labels: Vec<Label>,
    /// What is applied to the outputs.
    #[serde(default)]
    pub activation: Activation,
    /// What was fitted on held-out pairs.
    #[serde(default)]
    pub calibration: Calibration,
}

/// The function at the end of the network.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    /// An output for each label.
    #[default]
    Softmax,
    /// One output: the log odds of the first of two labels.
    Sigmoid,
    /// One output: a standardised score.
    Linear {
        /// What an output of 0 stands for.
        mean: f64,
        /// What each unit of it adds.
        spread: f64,
    },
    /// One output, whose sigmoid is a score from 0 to 1. Only published models have it.
    Logistic,
}

/// Corrections to a model's probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// What the logits are divided by.
    pub temperature: f64,
    /// The probability, after that, which the [positive](Readout::positive) label must exceed. The
    /// scores are shifted so that this one becomes one half, and so never disagree with the label.
    pub threshold: f64,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { temperature: 1.0, threshold: 0.5 }
    }
}

impl Readout {
    /// One that is not calibrated.
    pub fn new(labels: Vec<Label>, activation: Activation) -> Self {
        Self { labels, activation, calibration: Calibration::default() }
    }

    /// How many outputs the head has.
    pub fn outputs(&self) -> usize {
        if self.activation == Activation::Softmax { self.labels.len() } else { 1 }
    }

    /// Whether it answers "does this follow from that?"
    pub fn is_of_entailment(&self) -> bool {
        self.labels.contains(&Label::Entailment) && self.labels.iter().all(Label::is_of_entailment)
    }

    /// The index of the label that the threshold is for: the task's own, or the first of two.
    pub fn positive(&self) -> Option<usize> {
        self.labels.iter().position(Label::is_positive).or((self.labels.len() == 2).then_some(0))
    }

    /// The verdict, as yet without evidence.
    pub fn verdict(&self, outputs: &[f32]) -> Result<Verdict> {
        if !outputs.iter().all(|output| output.is_finite()) {
            return Err(Error::damaged("The model", "its output is not a number"));
        }
        let first = f64::from(outputs[0]);
        Ok(match self.activation {
            Activation::Linear { mean, spread } => Verdict::measured(mean + spread * first),
            Activation::Logistic => Verdict::measured((1.0 + (-first).exp()).recip()),
            Activation::Softmax | Activation::Sigmoid => {
                let scores = self.labels.iter().cloned().zip(self.probabilities(outputs));
                Verdict::scored(scores.collect(), Vec::new())
            }
        })
    }

    /// The probability of each label.
    pub fn probabilities(&self, outputs: &[f32]) -> Vec<f64> {
        let Calibration { temperature, threshold } = self.calibration;
        let mut logits: Vec<_> = outputs.iter().map(|&x| f64::from(x) / temperature).collect();
        // A sigmoid is a softmax against a second logit of 0.
        logits.resize(self.labels.len(), 0.0);
        if let Some(positive) = self.positive() {
            logits[positive] -= (threshold / (1.0 - threshold)).ln();
        }
        let highest = logits.iter().copied().fold(f64::MIN, f64::max);
        let odds: Vec<_> = logits.iter().map(|logit| (logit - highest).exp()).collect();
        let total: f64 = odds.iter().sum();
        odds.iter().map(|odds| odds / total).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let count = self.labels.len();
        let Calibration { temperature, threshold } = self.calibration;
        let fits = match self.activation {
            Activation::Softmax => count >= 2,
            Activation::Sigmoid => count == 2,
            Activation::Linear { .. } | Activation::Logistic => count == 0,
        };
        let cause = if !fits || BTreeSet::from_iter(&self.labels).len() < count {
            "its labels do not fit its head"
        } else if temperature < 1e-3 || threshold <= 0.0 || threshold >= 1.0 {
            "its temperature or its threshold is out of range"
        } else {
            return Ok(());
        };
        Err(Error::UnsupportedModel(cause.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_is_folded_into_the_scores() {
        let mut readout =
            Readout::new(vec![Label::Entailment, Label::NotEntailment], Activation::Sigmoid);
        let odds_of_nine = [9.0_f32.ln()];
        assert!((readout.probabilities(&odds_of_nine)[0] - 0.9).abs() < 1e-6);

        readout.calibration = Calibration { temperature: 2.0, threshold: 0.8 };
        let verdict = readout.verdict(&odds_of_nine).unwrap();
        assert!((verdict.scores[&Label::Entailment] - 3.0 / 7.0).abs() < 1e-6);
        assert_eq!(verdict.label, Some(Label::NotEntailment));
    }

    #[test]
    fn a_score_is_on_the_scale_of_its_training_data() {
        let readout = Readout::new(Vec::new(), Activation::Linear { mean: 50.0, spread: 20.0 });
        let verdict = readout.verdict(&[-0.5]).unwrap();
        assert_eq!((verdict.label, verdict.score), (None, Some(40.0)));
    }
}
