//! What a cascade learns: a threshold, the order of its rules, and the tables for what they leave.

use serde::{Deserialize, Serialize};

use super::{Design, Observation};
use crate::methods::bayes::Tables;
use crate::methods::rules::lexical_overlap;

/// A fitted cascade.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    /// The overlap from which `lexical-overlap` says yes.
    pub lexical_overlap_threshold: f64,
    pub(crate) stages: Vec<Stage>,
    /// Fitted on the pairs that no rule decided.
    pub bayes: Tables,
}

/// A rule, with its record on the training pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub rule: String,
    decided: usize,
    right: usize,
}

impl Cascade {
    /// Fits the threshold, then the order, then Naive Bayes.
    pub fn fit(design: &Design, observations: &[Observation]) -> Self {
        let threshold =
            lexical_overlap::fit(observations.iter().map(|seen| seen.example.overlap_and_gold()));
        let mut cascade = Self::ordered(design, observations, threshold);
        cascade.bayes = Tables::fit(&cascade.undecided(observations));
        cascade
    }

    /// The rules in order of falling accuracy, with empty tables.
    pub fn ordered(
        design: &Design,
        observations: &[Observation],
        lexical_overlap_threshold: f64,
    ) -> Self {
        let stage = |rule: &str| {
            let outcomes = observations.iter().filter_map(|observation| {
                Some(
                    observation.decision(rule, lexical_overlap_threshold)?
                        == observation.example.is_entailed,
                )
            });
            let right = outcomes.clone().filter(|&is_right| is_right).count();
            Stage { rule: rule.to_owned(), decided: outcomes.count(), right }
        };
        let mut stages: Vec<_> = design.rules.iter().map(|rule| stage(rule.name())).collect();
        stages.sort_by(|a, b| b.accuracy().total_cmp(&a.accuracy()));
        Self { lexical_overlap_threshold, stages, bayes: Tables::default() }
    }

    /// Whether the first rule that decides says yes.
    pub fn decision(&self, observation: &Observation) -> Option<bool> {
        self.stages
            .iter()
            .find_map(|stage| observation.decision(&stage.rule, self.lexical_overlap_threshold))
    }

    /// The pairs that reach Naive Bayes.
    pub fn undecided<'a>(&self, observations: &'a [Observation]) -> Vec<&'a Observation> {
        observations.iter().filter(|observation| self.decision(observation).is_none()).collect()
    }
}

impl Stage {
    fn accuracy(&self) -> f64 {
        self.right as f64 / self.decided.max(1) as f64
    }
}
