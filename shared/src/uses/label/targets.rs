//! What each example's labels are likely to be. A row that a person left alone may be right, or may not have been looked at.

use super::example::{Example, Origin};
use super::regression::to_probabilities;

/// The share of a sheet's errors that a person has found: their corrections, against the errors that its probabilities let expect.
pub fn share_found<'a>(examples: impl Iterator<Item = &'a Example>) -> f32 {
    let mut expected = 0.0;
    let mut corrected = 0.0;
    for example in examples {
        expected += example.probability.map_or(0.0, |probability| 1.0 - probability);
        corrected += f32::from(example.is_corrected());
    }
    if corrected < expected { corrected / expected } else { 1.0 }
}

/// For each choice, the probability that the `example` has it. The doubt about a guess goes to the other choices, by their `logits`.
pub fn target(example: &Example, chosen: &[usize], logits: &[f32], share_found: f32) -> Vec<f32> {
    let mut target = vec![0.0; logits.len()];
    let mut right = 1.0;
    if let (Origin::Unchanged, Some(probability), &[guess]) =
        (&example.origin, example.probability, chosen)
    {
        let missed = (1.0 - probability) * (1.0 - share_found);
        right -= missed / (probability + missed).max(f32::MIN_POSITIVE);
        target.copy_from_slice(logits);
        target[guess] = f32::NEG_INFINITY;
        to_probabilities(&mut target, false);
        let total = target.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        target.iter_mut().for_each(|share| *share = *share / total * (1.0 - right));
    }
    chosen.iter().for_each(|&choice| target[choice] = right);
    target
}
