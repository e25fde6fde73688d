//! Keeping a three-way model's difference between neutral and contradiction, on data that has none.
//!
//! The loss on two-way data does not care which of the two a model says, and left to that it soon
//! says one of them for both. So the untrained model teaches the difference, in two ways. It shares
//! each "not entailment" out between the two. And it labels generated pairs, which are trained on
//! beside the data, so that the difference also lasts on texts unlike the user's.

use fastrand::Rng;
use sequitur::encoder::Readout;
use sequitur::{Gold, Label};

use super::split::TrainingPair;
use crate::data::generated::Generator;

/// Each of these makes one pair for every [`PAIRS_PER_REPLAYED`] of the data.
const GENERATORS: [Generator; 5] = [
    Generator::Quantities,
    Generator::Scope,
    Generator::Structure,
    Generator::Unrelated,
    Generator::Changed,
];
const PAIRS_PER_REPLAYED: usize = 16;

/// Whether the head tells neutral from contradiction, and the `golds` do not.
pub fn is_at_risk(head: &Readout, golds: &[&Gold]) -> bool {
    let both = [Label::Neutral, Label::Contradiction];
    both.iter().all(|label| head.labels.contains(label))
        && head.is_of_entailment()
        && !both.iter().all(|label| golds.iter().any(|gold| gold.label() == Some(label)))
}

/// The pairs to train on beside `examples`.
pub fn replay(examples: &[TrainingPair], mut rng: Rng) -> Vec<TrainingPair> {
    let case = |example: &TrainingPair| Some((example.pair.clone(), example.gold.label()?.clone()));
    let corpus = Vec::from_iter(examples.iter().filter_map(case));
    let count = examples.len().div_ceil(PAIRS_PER_REPLAYED);
    // A generator that can make nothing of these texts leaves it to the others.
    let cases =
        GENERATORS.map(|one| one.generate(count, &corpus, &[], &mut rng).unwrap_or_default());
    let example = |(pair, label)| TrainingPair::new(pair, Gold::Label(label));
    cases.into_iter().flatten().map(example).collect()
}
