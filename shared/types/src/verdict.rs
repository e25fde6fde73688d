//! What a method says about a pair, and why.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Evidence, EvidenceKind, Label, Message, Passages, Span};

/// A method's answer for one pair.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// The answer, or `None` where the method abstains or answers with a `score`.
    pub label: Option<Label>,
    /// The probability of each label; `label` has the highest. Empty for a rule or a proof.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<Label, f64>,
    /// How alike the texts are: from 0 to 1 for `relations`, and for a model on the scale that it learnt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The encoder that gave it, or that `best` asked beside the prover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The reasons, for an abstention too.
    pub evidence: Vec<Evidence>,
}

impl Verdict {
    /// A verdict that is a label, with no scores.
    pub fn decided(label: Label, evidence: Vec<Evidence>) -> Self {
        Self { label: Some(label), scores: BTreeMap::new(), score: None, model: None, evidence }
    }

    /// A rule's yes, for one reason.
    pub fn yes(note: Message, spans: impl IntoIterator<Item = Span>) -> Self {
        Self::decided(Label::Entailment, vec![Evidence::new(EvidenceKind::Supports, note, spans)])
    }

    /// A rule's no, for one reason.
    pub fn no(note: Message, spans: impl IntoIterator<Item = Span>) -> Self {
        Self::decided(Label::NotEntailment, vec![Evidence::new(EvidenceKind::Opposes, note, spans)])
    }

    /// No answer, for this reason.
    pub fn abstained(reason: impl Into<Message>) -> Self {
        let evidence = vec![Evidence::new(EvidenceKind::Abstention, reason.into(), [])];
        Self { label: None, scores: BTreeMap::new(), score: None, model: None, evidence }
    }

    /// A verdict that is a score, and no label.
    pub fn measured(score: f64) -> Self {
        Self {
            label: None,
            scores: BTreeMap::new(),
            score: Some(score),
            model: None,
            evidence: Vec::new(),
        }
    }

    /// The likeliest label wins. A tie never goes to entailment, which agrees with [`Self::two_way`].
    pub fn scored(scores: BTreeMap<Label, f64>, evidence: Vec<Evidence>) -> Self {
        let likeliest = scores.iter().max_by(|a, b| a.1.total_cmp(b.1));
        Self {
            label: likeliest.map(|(label, _)| label.clone()),
            scores,
            score: None,
            model: None,
            evidence,
        }
    }

    /// The same verdict, with this evidence in place of its own.
    pub fn with_evidence(self, evidence: Vec<Evidence>) -> Self {
        Self { evidence, ..self }
    }

    /// The same verdict, which names the model of `other`.
    pub fn with_model_of(self, other: &Self) -> Self {
        Self { model: other.model.clone(), ..self }
    }

    /// The verdict as that of this model.
    pub fn given_by(self, model: &str) -> Self {
        Self { model: Some(model.to_owned()), ..self }
    }

    /// The answer against two-way gold: entailment when that score is above one half or, with no
    /// scores, when that is the label.
    pub fn two_way(&self) -> Option<Label> {
        match self.scores.get(&Label::Entailment) {
            Some(&score) if score > 0.5 => Some(Label::Entailment),
            Some(_) => Some(Label::NotEntailment),
            None => self.label.as_ref().map(Label::two_way),
        }
    }

    /// Whether the method left part of the pair unread. The evidence says which.
    pub fn is_truncated(&self) -> bool {
        self.evidence.iter().any(|evidence| evidence.kind == EvidenceKind::Truncation)
    }

    /// No answer, where it rests on only a part of the pair. The evidence of that stays.
    pub fn withheld(mut self) -> Self {
        self.evidence.retain(|evidence| evidence.kind == EvidenceKind::Truncation);
        Self { label: None, scores: BTreeMap::new(), score: None, ..self }
    }

    /// How a premise was read, if it was too long to read at once.
    pub fn passages(&self) -> Option<Passages> {
        self.evidence.iter().find_map(|evidence| evidence.passages)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_label_is_not_always_entailment_against_two_way_gold() {
        let scores = [(Label::Entailment, 0.4), (Label::Neutral, 0.3), (Label::Contradiction, 0.3)];
        let verdict = Verdict::scored(scores.into(), vec![]);
        assert_eq!(verdict.label, Some(Label::Entailment));
        assert_eq!(verdict.two_way(), Some(Label::NotEntailment));
    }

    #[test]
    fn even_odds_are_not_entailment() {
        let scores = [(Label::Entailment, 0.5), (Label::NotEntailment, 0.5)];
        let verdict = Verdict::scored(scores.into(), vec![]);
        assert_eq!(verdict.label, Some(Label::NotEntailment));
        assert_eq!(verdict.two_way(), verdict.label);
    }
}
