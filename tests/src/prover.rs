//! How often the prover is right.

use sequitur::{Label, Method, Record, Workbench};

/// The prover's share of right verdicts, where to abstain is to say neutral, and the share among its answers.
pub fn prover_shares(workbench: &Workbench, records: &[Record]) -> [f64; 2] {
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
    [
        (right + neutral) as f64 / (answers.len() + abstentions.len()) as f64,
        right as f64 / answers.len() as f64,
    ]
}
