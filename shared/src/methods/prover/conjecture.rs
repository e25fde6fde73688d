//! A proof with one step that no rule gives, for an encoder to vouch for.

use serde::{Deserialize, Serialize};

use super::lines::Lines;
use crate::types::{Label, ProofLine, Verdict};

/// From this probability up, a step is assumed. `docs/results.md` has the dev data behind it.
const VOUCHED: f64 = 0.9;

/// A checked proof that is conditional on one small step, such as that from “walked” to “went on foot”.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Conjecture {
    /// The step, as a premise and a hypothesis to put to an encoder.
    pub step: [String; 2],
    proof: Verdict,
}

impl Conjecture {
    pub(super) fn new(step: [String; 2], lines: Lines) -> Self {
        Self { step, proof: lines.verdict() }
    }

    /// The proof, if an encoder's `answer` on the [step](Self::step) is a sure entailment. The line of
    /// that step has the rule `assumption`, and the probability as its weight.
    pub fn vouched_for(mut self, answer: &Verdict) -> Option<Verdict> {
        let probability = *answer.scores.get(&Label::Entailment).filter(|&&it| it >= VOUCHED)?;

        let step = self
            .proof
            .evidence
            .iter_mut()
            .find(|it| it.line.as_ref().is_some_and(ProofLine::is_assumed))?;
        let [given, taken] = self.step.each_ref().map(|text| text.trim_end_matches('.'));
        let model = answer.model.as_deref().unwrap_or_default();
        // No model is certain.
        let percent = (100.0 * probability).round().min(99.0);
        let note = format!("Assumed: “{given}” gives “{taken}”, says {model} at {percent}%.");
        step.note.insert_str(0, &note);
        step.weight = Some(probability);
        Some(self.proof)
    }
}
