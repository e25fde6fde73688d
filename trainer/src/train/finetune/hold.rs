//! Keeping a three-way model's difference between neutral and contradiction, on data that has none.
//!
//! The loss on two-way data does not care which of the two a model says, and left to that it soon
//! says one of them for both. So the untrained model teaches the difference, in two ways. It shares
//! each "not entailment" out between the two. And it labels generated pairs, which are trained on
//! beside the data, so that the difference also lasts on texts unlike the user's.

use std::sync::OnceLock;

use anyhow::{Result, ensure};
use fastrand::Rng;
use sequitur::encoder::Readout;
use sequitur::{Gold, Label};

use super::faults::Diverged;
use super::learner::Learner;
use super::split::Example;
use super::training_set::Item;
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
pub fn replay(examples: &[Example], mut rng: Rng) -> Vec<Example> {
    let case = |example: &Example| Some((example.pair.clone(), example.gold.label()?.clone()));
    let corpus = Vec::from_iter(examples.iter().filter_map(case));
    let count = examples.len().div_ceil(PAIRS_PER_REPLAYED);
    // A generator that can make nothing of these texts leaves it to the others.
    let cases =
        GENERATORS.map(|one| one.generate(count, &corpus, &[], &mut rng).unwrap_or_default());
    let example = |(pair, label)| Example { pair, gold: Gold::Label(label), group: None };
    cases.into_iter().flatten().map(example).collect()
}

/// An item with which every label agrees, so that only the untrained model says what is right.
pub fn unlabelled(item: Item) -> Item {
    Item {
        target: vec![0.0; item.target.len()],
        weight: 1.0,
        shares: Some(OnceLock::new()),
        ..item
    }
}

/// Records the shares of every item that is held. The `learner` must have taken no step.
pub fn record_shares(learner: &Learner<'_>) -> Result<()> {
    let mut items = Vec::from_iter(learner.set.training.iter().filter(|i| i.shares.is_some()));
    items.sort_by_key(|item| item.tokens());
    for (item, outputs) in items.iter().zip(learner.outputs(&items)?) {
        ensure!(outputs.iter().all(|x| x.is_finite()), Diverged { step: 1 });
        let agreeing = Vec::from_iter(outputs.iter().zip(&item.target).map(|(x, mask)| x + mask));
        let shares = learner.set.checkpoint.readout().probabilities(&agreeing);
        if let Some(cell) = &item.shares {
            cell.get_or_init(|| shares.iter().map(|&share| share as f32).collect());
        }
    }
    Ok(())
}
