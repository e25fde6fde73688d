//! What a search finds of a claim.

use std::collections::BTreeSet;
use std::ops::Range;

use sequitur_types::{Label, Message, Verdict};

use super::sums::Sum;

/// How much is wanted of a [`Finding`].
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Its `evidence` is the whole passage, and no conflict is looked for.
    Label,
    Evidence,
}

pub struct Finding {
    /// Entailment, contradiction or neutral.
    pub label: Label,
    /// The model's, on the passage that decided.
    pub verdict: Verdict,
    /// The fewest entries that carry the label, in order. For neutral, the closest one, if any is close.
    pub evidence: Vec<usize>,
    /// An entry that contradicts both a supported claim and its evidence.
    pub conflict: Option<usize>,
    /// Those by which the evidence gives the figures of a supported claim.
    pub sums: Vec<Sum>,
    /// The entries that the model read.
    pub seen: BTreeSet<usize>,
    /// Of a claim that was judged in parts, the code points of the one that decided.
    pub part: Option<Range<usize>>,
}

impl Finding {
    /// The probability that the claim follows.
    pub fn support(&self) -> f64 {
        probability(&self.verdict, &Label::Entailment)
    }

    /// A claim holds as far as its weakest part does.
    pub(super) fn and(self, other: Self) -> Self {
        let strength = |it: &Self| {
            let rank =
                [Label::Contradiction, Label::Neutral].iter().position(|label| *label == it.label);
            (rank.unwrap_or(2), it.support())
        };
        let [mut weaker, mut stronger] =
            if strength(&other) < strength(&self) { [other, self] } else { [self, other] };
        weaker.seen.append(&mut stronger.seen);
        if weaker.label == Label::Entailment {
            weaker.evidence = BTreeSet::from_iter([weaker.evidence, stronger.evidence].concat())
                .into_iter()
                .collect();
            weaker.conflict = weaker.conflict.or(stronger.conflict);
            weaker.sums.append(&mut stronger.sums);
        }
        weaker
    }

    pub(super) fn abstained(reason: Message) -> Self {
        Self {
            label: Label::Neutral,
            verdict: Verdict::abstained(reason),
            evidence: Vec::new(),
            conflict: None,
            sums: Vec::new(),
            seen: BTreeSet::new(),
            part: None,
        }
    }
}

/// That of a `label`, which is 0 where a model abstains.
pub fn probability(verdict: &Verdict, label: &Label) -> f64 {
    verdict.scores.get(label).copied().unwrap_or(0.0)
}
