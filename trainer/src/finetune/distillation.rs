//! Learning what a teacher says of a pair (Hinton, Vinyals and Dean 2015).
//!
//! A teacher's probabilities tell a student how near each wrong label is, which a label does not. But
//! a teacher has blind spots, and labels are how a user corrects those. So a label is never overruled.

use std::collections::BTreeMap;

use sequitur::encoder::Readout;
use sequitur::{Gold, Label, Verdict};
use serde::{Deserialize, Serialize};

use super::objective;

/// How much a teacher counts beside a label, unless the recipe says.
pub const USUAL_WEIGHT: f64 = 0.5;

/// A teacher's answer. Its numbers are f32, which JSON keeps to the bit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Taught {
    Probabilities(BTreeMap<Label, f32>),
    Score(f32),
}

impl Taught {
    /// An abstention teaches nothing.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        if verdict.label.is_none() {
            return verdict.score.map(|score| Self::Score(score as f32));
        }
        let probabilities = verdict.scores.iter().map(|(label, &p)| (label.clone(), p as f32));
        (!verdict.scores.is_empty()).then(|| Self::Probabilities(probabilities.collect()))
    }

    /// The score, or the likeliest label.
    pub fn gold(&self) -> Option<Gold> {
        match self {
            Self::Score(score) => Some(Gold::Score(f64::from(*score))),
            Self::Probabilities(all) => {
                let (label, _) = all.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
                Some(Gold::Label(label.clone()))
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        let all = if let Self::Probabilities(all) = self { Some(all) } else { None };
        all.into_iter().flat_map(BTreeMap::keys)
    }
}

/// The probability that a student should give each label of its `head`.
///
/// Where the head tells apart what the teacher does not, the `untrained` student's probabilities share
/// that out. Where the teacher agrees with a `gold`, it counts by its `weight`. Where it does not, it
/// only shares the gold out among the labels that agree with it.
pub fn probabilities(
    taught: &BTreeMap<Label, f32>,
    gold: Option<&Gold>,
    weight: f32,
    head: &Readout,
    untrained: &[f32],
) -> Vec<f32> {
    let within = |shares: &[f32], gold: &Gold| {
        let kept = |(share, mask): (&f32, f32)| if mask == 0.0 { share.max(1e-9) } else { 0.0 };
        let shares = Vec::from_iter(shares.iter().zip(objective::target(gold, head)).map(kept));
        let total: f32 = shares.iter().sum();
        (Vec::from_iter(shares.iter().map(|share| share / total)), total)
    };
    let mut all = vec![0.0; head.labels.len()];
    for (label, probability) in taught {
        let (shares, _) = within(untrained, &Gold::Label(label.clone()));
        all.iter_mut().zip(shares).for_each(|(sum, share)| *sum += probability * share);
    }
    let Some(gold) = gold else { return all };
    let (own, of_gold) = within(&all, gold);
    let weight = if of_gold > 0.5 { weight } else { 0.0 };
    all.iter().zip(own).map(|(taught, own)| weight * taught + (1.0 - weight) * own).collect()
}

#[cfg(test)]
mod tests {
    use sequitur::Label::*;
    use sequitur::encoder::Activation;

    use super::*;

    fn percentages(head: &[Label], taught: &[(Label, f32)], gold: Option<Label>) -> Vec<u8> {
        let head = Readout::new(head.to_vec(), Activation::Softmax);
        let taught = taught.iter().cloned().collect();
        let gold = gold.map(Gold::Label);
        let found = probabilities(&taught, gold.as_ref(), 0.5, &head, &[0.6, 0.3, 0.1]);
        found.iter().map(|p| (100.0 * p).round() as u8).collect()
    }

    const THREE: [Label; 3] = [Entailment, Neutral, Contradiction];

    #[test]
    fn a_teacher_softens_a_label_and_never_overrules_it() {
        let taught = [(Contradiction, 0.2), (Entailment, 0.2), (Neutral, 0.6)];
        let cases = [
            (None, [20, 60, 20]),
            (Some(Neutral), [10, 80, 10]),
            (Some(Entailment), [100, 0, 0]),
            (Some(NotEntailment), [10, 68, 23]),
        ];
        for (gold, expected) in cases {
            let found = percentages(&THREE, &taught, gold.clone());
            assert!(
                found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
                "{gold:?}: {found:?}"
            );
        }
    }

    #[test]
    fn two_labels_teach_three_and_three_teach_two() {
        let two = [(Entailment, 0.2), (NotEntailment, 0.8)];
        assert_eq!(percentages(&THREE, &two, None), [20, 60, 20]);
        let three = [(Entailment, 0.1), (Neutral, 0.5), (Contradiction, 0.4)];
        assert_eq!(percentages(&[Entailment, NotEntailment], &three, None), [10, 90]);
    }
}
