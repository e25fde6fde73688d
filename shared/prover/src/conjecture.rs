//! A proof with one step that no rule gives, for an encoder to confirm.

use sequitur_types::{Label, ProofLine, Verdict, message};
use serde::{Deserialize, Serialize};

use super::lines::Lines;

/// The least probability at which a step is assumed. On 1,000 of SICK's training and trial pairs, 49 of 50
/// such proofs were right, against 56 of 61 from 0.8 and 63 of 73 from 0.7.
const LEAST_CONFIRMATION: f64 = 0.9;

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
    pub fn confirmed_by(mut self, answer: &Verdict) -> Option<Verdict> {
        let probability =
            *answer.scores.get(&Label::Entailment).filter(|&&it| it >= LEAST_CONFIRMATION)?;

        let step = self
            .proof
            .evidence
            .iter_mut()
            .find(|it| it.line.as_ref().is_some_and(ProofLine::is_assumed))?;
        let [given, taken] = self.step.each_ref().map(|text| text.trim_end_matches('.'));
        let model = answer.model.as_deref().unwrap_or_default();
        // No model is certain.
        let percent = (100.0 * probability).round().min(99.0);
        let note = message!(
            "assumed-step",
            "Assumed: “{given}” gives “{taken}”, says {model} at {percent}%.",
            given,
            taken,
            model,
            percent
        );
        step.set_message(note.then(step.message()));
        step.weight = Some(probability);
        Some(self.proof)
    }
}
