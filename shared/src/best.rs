//! The headline verdict: a proof where there is one, and otherwise the model.

use crate::method::Method;
use crate::{Evidence, EvidenceKind, Label, Verdict, neural, prover};

pub const METHOD: Method = Method::combined(
    "best",
    "The prover's answer where it has a proof, and otherwise RoBERTa's.",
    prover::judge,
);

const PROVER: &str = prover::METHOD.name();
const MODEL: &str = neural::METHOD.name();

/// How sure a model must be of a contradiction that has no proof. Tuning on two-way data never
/// teaches it to tell one from a neutral pair. SICK train and FraCaS chose the value.
const SURE_CONTRADICTION: f64 = 0.97;

/// The verdict of `best`, from those of `prover`, where it has been asked, and of `roberta`.
pub fn combine(proved: Option<Verdict>, model: Verdict) -> Verdict {
    let is_of_entailment = model.scores.keys().all(Label::is_of_entailment);
    let Some(guess) = model.label.clone().filter(|_| is_of_entailment) else {
        return decided_by(MODEL, "The model is for another task than the prover.", model);
    };
    let Some((label, proof)) = proved.and_then(|verdict| Some((verdict.label.clone()?, verdict)))
    else {
        return unproved(model);
    };
    let agrees = guess == label || guess == label.two_way();
    let disagreement = (!agrees).then(|| {
        let note = format!("RoBERTa disagrees: it says {}.", guess.name().replace('_', " "));
        Evidence::new(EvidenceKind::Disagreement, note, [])
    });
    let note = if agrees {
        "The prover has a proof, and RoBERTa agrees."
    } else {
        "The prover has a proof."
    };
    let mut verdict = decided_by(PROVER, note, proof);
    verdict.evidence.splice(1..1, disagreement);
    verdict
}

fn unproved(mut model: Verdict) -> Verdict {
    let is_unsure = model.label == Some(Label::Contradiction)
        && model.scores.get(&Label::Contradiction).is_some_and(|&score| score < SURE_CONTRADICTION);
    if !is_unsure || !model.scores.contains_key(&Label::Neutral) {
        return decided_by(MODEL, "There is no proof, so RoBERTa decides.", model);
    }
    let doubt = model.scores.remove(&Label::Contradiction).unwrap_or_default();
    model.scores.entry(Label::Neutral).and_modify(|score| *score += doubt);
    let note = "There is no proof, so RoBERTa decides. It leans to contradiction, which it often \
                mistakes for neutral.";
    decided_by(MODEL, note, Verdict::scored(model.scores, model.evidence))
}

fn decided_by(method: &str, note: &str, mut verdict: Verdict) -> Verdict {
    let decision = Evidence::new(EvidenceKind::Decision, note, []);
    verdict.evidence.insert(0, Evidence { stage: Some(method.to_owned()), ..decision });
    verdict
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Label::{Contradiction, Entailment, Neutral};

    fn model([entailment, neutral, contradiction]: [f64; 3]) -> Verdict {
        let scores = [(Entailment, entailment), (Neutral, neutral), (Contradiction, contradiction)];
        Verdict::scored(scores.into(), Vec::new())
    }

    #[test]
    fn a_proof_decides_and_disagreement_is_flagged() {
        let proof = || Some(Verdict::decided(Contradiction, Vec::new()));
        let kinds =
            |verdict: &Verdict| Vec::from_iter(verdict.evidence.iter().map(|item| item.kind));
        let verdict = combine(proof(), model([0.9, 0.05, 0.05]));
        assert_eq!(verdict.label, Some(Contradiction));
        assert_eq!(verdict.evidence[0].stage.as_deref(), Some("prover"));
        assert_eq!(kinds(&verdict), [EvidenceKind::Decision, EvidenceKind::Disagreement]);
        assert_eq!(kinds(&combine(proof(), model([0.1, 0.1, 0.8]))), [EvidenceKind::Decision]);
    }

    #[test]
    fn without_a_proof_only_a_sure_contradiction_stands() {
        let cases = [
            ([0.7, 0.1, 0.2], Entailment),
            ([0.1, 0.1, 0.8], Neutral),
            ([0.01, 0.01, 0.98], Contradiction),
        ];
        for (scores, expected) in cases {
            let verdict = combine(Some(Verdict::abstained("")), model(scores));
            assert_eq!(verdict.label, Some(expected));
            assert_eq!(verdict.evidence[0].stage.as_deref(), Some("roberta"));
            assert_eq!(verdict.two_way(), model(scores).two_way());
        }
    }

    #[test]
    fn a_model_of_another_task_is_not_overruled() {
        let verdict =
            combine(Some(Verdict::decided(Entailment, Vec::new())), Verdict::measured(4.5));
        assert_eq!((verdict.label, verdict.score), (None, Some(4.5)));
    }
}
