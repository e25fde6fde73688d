//! How often the prover is right.

use sequitur::{Label, Method, Record, Workbench};

/// The prover's record on some pairs.
pub struct Shares {
    /// Its share of right verdicts, where to abstain is to say neutral.
    pub accuracy: f64,
    /// How many it answers.
    pub answers: usize,
    /// How many of those are right.
    pub right: usize,
}

/// Has it judge each of some records.
pub fn prover_shares(workbench: &Workbench, records: &[Record]) -> Shares {
    let prover = [Method::named("prover").unwrap()];
    let judged = records.iter().filter_map(|record| {
        Some((
            workbench.judge(&record.pair().ok()?, &prover).remove(0).unwrap().label,
            record.gold.clone()?,
        ))
    });
    let (answers, abstentions): (Vec<_>, Vec<_>) = judged.partition(|(label, _)| label.is_some());
    let right = answers.iter().filter(|(label, gold)| label.as_ref() == Some(gold)).count();
    let neutral = abstentions.iter().filter(|(_, gold)| *gold == Label::Neutral).count();
    let accuracy = (right + neutral) as f64 / (answers.len() + abstentions.len()) as f64;
    Shares { accuracy, answers: answers.len(), right }
}
