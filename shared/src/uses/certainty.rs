//! How far a verdict can be trusted.

use sequitur_types::{EvidenceKind, Label, Verdict};

use crate::models::ModelId;

/// Two labels are a close call if their probabilities are nearer than this.
const CLOSE: f64 = 0.2;

/// How firmly a verdict may be stated.
#[derive(Debug, Clone, PartialEq)]
pub enum Certainty {
    /// A proof that nothing speaks against, or a probability at which its model is seldom wrong.
    Sure,
    /// The likeliest label by some way, and no more.
    Likely,
    /// This other label is nearly as likely.
    CloseTo(Label),
}

impl Certainty {
    /// There is none for a verdict with no label.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        let label = verdict.label.as_ref()?;
        let is_disputed = verdict.evidence.iter().any(|it| it.kind == EvidenceKind::Disagreement);
        let Some(&own) = verdict.scores.get(label) else {
            return Some(if is_disputed { Self::Likely } else { Self::Sure });
        };
        let others = verdict.scores.iter().filter(|(other, _)| *other != label);
        let model = verdict.model.as_deref().and_then(ModelId::named).unwrap_or(ModelId::Custom);
        Some(match others.max_by(|a, b| a.1.total_cmp(b.1)) {
            Some((rival, score)) if own - score < CLOSE => Self::CloseTo(rival.clone()),
            _ if own >= model.info().sure_from && !is_disputed => Self::Sure,
            _ => Self::Likely,
        })
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label::*;

    use super::*;

    #[test]
    fn a_verdict_is_stated_as_firmly_as_its_probabilities_allow() {
        let cases = [
            ([0.99, 0.005, 0.005], Certainty::Sure),
            ([0.7, 0.2, 0.1], Certainty::Likely),
            ([0.47, 0.12, 0.41], Certainty::CloseTo(Contradiction)),
        ];
        for (scores, certainty) in cases {
            let scores = [Entailment, Neutral, Contradiction].into_iter().zip(scores);
            assert_eq!(
                Certainty::of(&Verdict::scored(scores.collect(), Vec::new())),
                Some(certainty)
            );
        }
        assert_eq!(Certainty::of(&Verdict::decided(Entailment, Vec::new())), Some(Certainty::Sure));
        assert_eq!(Certainty::of(&Verdict::abstained("")), None);
    }
}
