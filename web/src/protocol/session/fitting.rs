//! A visitor's cascade, fitted on part of a corpus and scored on both parts.

use sequitur::language::Preprocessing;
use sequitur::unstable::{Design, Observation, Tables};

use crate::protocol::corpus::{Accuracies, Cascade};

pub const ALL_RULES: Design = Design::new("all", 11, Preprocessing::Plain);

/// With the rules of `bcbi` switched on.
pub fn first_cascade() -> Cascade {
    let rules = ALL_RULES.rules.iter().enumerate();
    let rules =
        rules.map(|(index, rule)| (rule.name().to_owned(), index < Design::BCBI.rules.len()));
    Cascade { rules: rules.collect(), lexical_overlap: 50, low_overlap: None, training_share: 50 }
}

pub fn fit<'a>(
    cascade: &Cascade,
    observations: impl Iterator<Item = &'a Observation>,
) -> Accuracies {
    // Multiples of the golden ratio spread evenly, so a file that is sorted by label splits fairly,
    // and a larger share only adds pairs.
    let mut parts = [Vec::new(), Vec::new()];
    for (observation, number) in observations.zip(1..) {
        let place = (f64::from(number) * 0.618_033_988_749_895).fract();
        parts[usize::from(100.0 * place >= f64::from(cascade.training_share))].push(observation);
    }
    let share = |percent: u32| f64::from(percent) / 100.0;
    let by_rules = |seen: &Observation| {
        let mut rules = cascade.rules.iter().filter(|(_, is_on)| *is_on);
        rules.find_map(|(rule, _)| seen.decision(rule, share(cascade.lexical_overlap)))
    };
    let left: Vec<_> = parts[0].iter().copied().filter(|seen| by_rules(seen).is_none()).collect();
    let tables = match cascade.low_overlap {
        Some(threshold) => Tables::count(&left, share(threshold)),
        None => Tables::fit(&left),
    };
    let is_right = |seen: &&&Observation| {
        by_rules(seen).unwrap_or_else(|| tables.says_yes(&seen.example.features))
            == seen.example.is_entailed
    };
    let counts = parts.map(|part| [part.iter().filter(is_right).count(), part.len()]);
    Accuracies { counts, low_overlap: tables.overlap_threshold }
}
