//! A proof, with the steps of its reading that an encoder is to confirm.
//!
//! The checker verifies the logic. It cannot tell whether a word has the sense that a step takes it in.

use sequitur_types::{Label, ProofLine, Verdict, message};

/// The least probability at which a step that no rule gives is assumed. On 1,000 of SICK's training and
/// trial pairs, 49 of 50 such proofs were right, against 56 of 61 from 0.8.
const TO_ASSUME: f64 = 0.9;
/// The least at which a step that a rule gives is kept.
const TO_KEEP: f64 = 0.3;

/// A checked proof, and what it rests on besides logic.
#[derive(Debug, Clone, PartialEq)]
pub struct Review {
    /// As `prover` gives it.
    pub proof: Verdict,
    /// What to ask an encoder.
    pub doubts: Vec<Doubt>,
    /// The wrong answer that encoders are sure of on such pairs, even where they confirm each step.
    pub blind_spot: Option<Label>,
}

/// A step that rests on a sense, a unit or a shared scene.
#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    /// A premise and a hypothesis.
    pub texts: [String; 2],
    /// What the proof takes the first to make of the second.
    pub label: Label,
    /// Whether no rule gives it, so that the proof needs the encoder's word.
    pub is_assumed: bool,
}

impl Review {
    /// The proof, given an encoder's `answers` on its doubts, or else the first step that it rejects.
    /// The line of an assumed step has the encoder's probability as its weight.
    pub fn answered(&self, answers: &[Verdict]) -> Result<Verdict, &Doubt> {
        let mut proof = self.proof.clone();
        for (doubt, answer) in self.doubts.iter().zip(answers) {
            let score =
                answer.scores.get(&doubt.label).or(answer.scores.get(&doubt.label.two_way()));
            let least = if doubt.is_assumed { TO_ASSUME } else { TO_KEEP };
            let probability = *score.filter(|&&it| it >= least).ok_or(doubt)?;
            let mut steps = proof.evidence.iter_mut().filter(|_| doubt.is_assumed);
            if let Some(step) = steps.find(|it| it.line.as_ref().is_some_and(ProofLine::is_assumed))
            {
                let [given, taken] = doubt.texts.each_ref().map(|text| text.trim_end_matches('.'));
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
            }
        }
        Ok(proof)
    }
}
