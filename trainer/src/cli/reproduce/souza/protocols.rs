//! The two ways to fit and score a cascade.

use std::collections::HashMap;

use sequitur::Method;
use sequitur::unstable::{Cascade, Design, Observation, Tables};

use super::counts::{Counts, summarise};
use crate::cli::reproduce::table::{Figure, Measure};

/// What a protocol measured of a cascade on one test set.
pub struct Outcome {
    /// Each rule on its own.
    pub rules: HashMap<&'static str, Counts>,
    pub rule_stage: Counts,
    /// The pairs that no rule decided.
    left: usize,
    /// Naive Bayes and its score, for each split.
    splits: Vec<(Tables, Counts)>,
    /// The whole cascade, where every pair counts once.
    whole: Option<Counts>,
}

/// What the dissertation chose for one corpus.
pub struct Settings {
    pub lexical_overlap_threshold: f64,
    bayes_threshold: f64,
    seeds: u64,
}

impl Settings {
    /// `index` counts the challenges from 0.
    pub fn published(index: usize, test: &[Observation], seeds: u64) -> Self {
        // For RTE-1 the pseudocode has 0.6 and the prose 0.65, and Table 5.1 has 31 pairs decided.
        let decided = |threshold: f64| {
            test.iter().filter(|seen| seen.example.features.overlap >= threshold).count()
        };
        let first = if decided(0.65).abs_diff(31) < decided(0.6).abs_diff(31) { 0.65 } else { 0.6 };
        Self {
            lexical_overlap_threshold: [first, 0.55, 0.45][index],
            bayes_threshold: [0.26, 0.18, 0.11][index],
            seeds,
        }
    }
}

/// Fits on `training`, as `train` does, and scores every pair of `test`.
pub fn held_out(design: &Design, training: &[Observation], test: &[Observation]) -> Outcome {
    let cascade = Cascade::fit(design, training);
    let decision = |seen: &Observation| {
        cascade.decision(seen).unwrap_or_else(|| cascade.bayes.says_yes(&seen.example.features))
    };
    Outcome {
        splits: vec![scored(cascade.bayes.clone(), &cascade.undecided(test))],
        whole: Some(Counts::new(
            test.iter().map(|seen| (decision(seen), seen.example.is_entailed)),
        )),
        ..Outcome::of_rules(&cascade, test)
    }
}

/// Fits on the test set itself.
pub fn dissertation(
    design: &Design,
    test: &[Observation],
    tasks: Option<&[Option<String>]>,
    settings: &Settings,
) -> Outcome {
    let mut test = test.to_vec();
    for (seen, task) in test.iter_mut().zip(tasks.unwrap_or_default()) {
        seen.example.features.task.clone_from(task);
    }
    let cascade = Cascade::ordered(design, &test, settings.lexical_overlap_threshold);
    let split = |seed| {
        let mut left = cascade.undecided(&test);
        fastrand::Rng::with_seed(seed).shuffle(&mut left);
        let (training, scoring) = left.split_at(left.len() * 4 / 5);
        scored(Tables::count(training, settings.bayes_threshold), scoring)
    };
    Outcome {
        splits: (0..settings.seeds).map(split).collect(),
        ..Outcome::of_rules(&cascade, &test)
    }
}

fn scored(tables: Tables, pairs: &[&Observation]) -> (Tables, Counts) {
    let tally = Counts::new(
        pairs
            .iter()
            .map(|seen| (tables.says_yes(&seen.example.features), seen.example.is_entailed)),
    );
    (tables, tally)
}

impl Outcome {
    fn of_rules(cascade: &Cascade, test: &[Observation]) -> Self {
        let tally = |decide: &dyn Fn(&Observation) -> Option<bool>| {
            Counts::new(
                test.iter().filter_map(|seen| Some((decide(seen)?, seen.example.is_entailed))),
            )
        };
        let alone =
            |name| (name, tally(&|seen| seen.decision(name, cascade.lexical_overlap_threshold)));
        Self {
            rules: Method::usual().iter().map(Method::name).map(alone).collect(),
            rule_stage: tally(&|seen| cascade.decision(seen)),
            left: cascade.undecided(test).len(),
            splits: Vec::new(),
            whole: None,
        }
    }

    pub fn bayes(&self, measure: Measure) -> Option<Figure> {
        match measure {
            Measure::N => Some((self.left as f64).into()),
            _ => summarise(self.splits.iter().filter_map(|(_, tally)| tally.value(measure))),
        }
    }

    /// The likelihood ratio of a row such as "overlap: low", turned over and negated if under 1.
    pub fn ratio(&self, row: &str) -> Option<Figure> {
        let (feature, value) = row.split_once(": ")?;
        let weight =
            summarise(self.splits.iter().filter_map(|(tables, _)| tables.weight(feature, value)))?
                .value;
        Some(weight.abs().exp().copysign(weight).into())
    }

    pub fn total(&self, measure: Measure) -> Option<Figure> {
        if let Some(whole) = self.whole {
            return whole.figure(measure);
        }
        let rules = self.rule_stage.value(measure)?;
        summarise(
            self.splits.iter().filter_map(|(_, bayes)| Some((rules + bayes.value(measure)?) / 2.0)),
        )
    }
}
