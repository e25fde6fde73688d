//! The headline verdict, from the prover and the encoder that suits the text.

use sequitur_types::{
    Error, Evidence, EvidenceKind, Label, Message, Polarity, Resource, Result, Verdict, message,
};

use super::context::Context;
use super::encoders::Query;
use super::method::Definition;
use super::profile::Profile;
use super::prover;

pub struct Best;

impl Definition for Best {
    const PROFILE: Profile = Profile::new(
        "best",
        "A sum, or any other proof that the encoder is not sure is wrong, and otherwise the most \
     accurate encoder for the text's language.",
    )
    .needing(&[Resource::Model, Resource::Analyser, Resource::WordNet])
    .knowing(None);
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let model = match context.encoder_for(Self::PROFILE.name) {
            Err(Error::Unusable(cause)) => return Ok(Verdict::abstained(cause)),
            model => model?,
        };
        // Both are asked before either is needed, so that an encoder elsewhere gets them together.
        let guess = context.encoders.ask(Query::new(model, context.analysis.pair));
        let mut assumed = None;
        if let Some(conjecture) = context.conjecture() {
            let answer = context.encoders.ask(Query { model, texts: conjecture.step.clone() })?;
            assumed = conjecture.confirmed_by(&answer);
        }
        Ok(best(Some(context.proof()), assumed, model.method(), guess?))
    }
}

const PROVER: &str = prover::Prover::PROFILE.name;

/// From this probability up, an encoder overrules a proof. Where the two differed on dev pairs, the proof was
/// right in 12 of 15 below it. From it up, that was so in 1 of 7 on text that the prover was not built on.
const CONFIDENT: f64 = 0.9;

/// The verdict of `best`, from that of `prover`, where it has been asked, any proof with an `assumed`
/// step, and the `guess` of the method `encoder`.
pub fn best(
    proved: Option<Verdict>,
    assumed: Option<Verdict>,
    encoder: &str,
    guess: Verdict,
) -> Verdict {
    let model = guess.model.clone().unwrap_or_else(|| encoder.to_owned());
    if guess.is_truncated() {
        return decided_by(
            encoder,
            message!("no-verdict", "There is no verdict from {model}.", model),
            None,
            guess.withheld(),
        );
    }
    let is_of_entailment =
        guess.score.is_none() && guess.scores.keys().all(Label::is_of_entailment);
    if !is_of_entailment {
        return decided_by(
            encoder,
            message!("not-the-provers-task", "The model is for another task than the prover."),
            None,
            guess,
        );
    }
    let Some(guessed) = guess.label.clone() else {
        return decided_by(
            encoder,
            message!("no-verdict", "There is no verdict from {model}.", model),
            None,
            guess,
        );
    };
    let agrees = |label: &Label| guessed == *label || guessed == label.two_way();
    // The encoder has read the whole pair, which says more than its word on one step.
    let assumed =
        assumed.filter(|it| it.label.as_ref().is_some_and(agrees) || is_blind_spot(it, &guessed));
    let found = match assumed {
        Some(_) => message!(
            "conditional-proof",
            "The prover has a proof that is conditional on one assumed step"
        ),
        None => message!("proof", "The prover has a proof"),
    };
    let Some(proved) = assumed.or(proved) else {
        let note =
            message!("prover-not-heard", "The prover has not answered, so {model} decides.", model);
        return decided_by(encoder, note, None, guess);
    };
    let Some(label) = proved.label.clone() else {
        let case = proved.evidence.into_iter().find(|it| it.kind == EvidenceKind::Counterexample);
        return match case.filter(|case| is_mistaken(case, &guessed)) {
            Some(case) => {
                let verdict = Verdict::decided(Label::Neutral, vec![case]).with_model_of(&guess);
                let dissent = message!(
                    "encoder-disagrees",
                    "Against that, {model} says {label}.",
                    model,
                    label = guessed
                );
                decided_by(
                    PROVER,
                    message!("counterexample", "The prover has a counter-example."),
                    Some(dissent),
                    verdict,
                )
            }
            None => decided_by(
                encoder,
                message!("no-proof", "There is no proof, so {model} decides.", model),
                None,
                guess,
            ),
        };
    };
    let proof = proved.with_model_of(&guess);
    if agrees(&label) {
        return decided_by(
            PROVER,
            message!("encoder-agrees", "{found}, and {model} agrees.", found, model),
            None,
            proof,
        );
    }
    let is_sure = guess.scores.get(&guessed).is_some_and(|&score| score >= CONFIDENT);
    if is_sure && !is_blind_spot(&proof, &guessed) {
        let dissent = message!(
            "prover-disagrees",
            "The prover disagrees: it has a proof of {label}, and may have misread the text.",
            label
        );
        decided_by(
            encoder,
            message!("encoder-is-sure", "Being sure, {model} decides.", model),
            Some(dissent),
            guess,
        )
    } else {
        let dissent = message!(
            "encoder-disagrees",
            "Against that, {model} says {label}.",
            model,
            label = guessed
        );
        decided_by(PROVER, message!("proof-decides", "{found}.", found), Some(dissent), proof)
    }
}

/// Whether an encoder has made the very mistake that a counter-example shows: a wider word in a
/// downward place, a rule read backwards, or a figure that a range leaves open.
fn is_mistaken(case: &Evidence, guessed: &Label) -> bool {
    match case.polarity {
        Some(polarity) => polarity == Polarity::Down && *guessed == Label::Entailment,
        None => matches!(guessed, Label::Entailment | Label::Contradiction),
    }
}

/// An encoder does no sums, and seldom joins two premises: against such proofs it was right in 2 of 92 dev
/// pairs. And it takes a narrower word for an added claim, also under "no" and "every", where it is none.
fn is_blind_spot(proof: &Verdict, guessed: &Label) -> bool {
    let mut words = proof.evidence.iter().flat_map(|step| &step.line).flat_map(|line| &line.words);
    sequitur_prover::sums_or_joins(proof)
        || proof.label == Some(Label::Entailment)
            && *guessed == Label::Neutral
            && words.any(|word| word.polarity == Some(Polarity::Down))
}

fn decided_by(
    method: &str,
    note: Message,
    dissent: Option<Message>,
    mut verdict: Verdict,
) -> Verdict {
    let mut decision = Evidence::new(EvidenceKind::Decision, note, []);
    decision.stage = Some(method.to_owned());
    let dissent = dissent.map(|note| Evidence::new(EvidenceKind::Disagreement, note, []));
    verdict.evidence.splice(..0, [decision].into_iter().chain(dissent));
    verdict
}

#[cfg(test)]
mod tests {
    use sequitur_types::EvidenceKind::{Decision, Disagreement};
    use sequitur_types::Label::{Contradiction, Entailment, Neutral};
    use sequitur_types::{ProofLine, ProofWord};

    use super::*;

    fn model([entailment, neutral, contradiction]: [f64; 3]) -> Verdict {
        let scores = [(Entailment, entailment), (Neutral, neutral), (Contradiction, contradiction)];
        Verdict::scored(scores.into(), Vec::new())
    }

    #[test]
    fn a_proof_decides_unless_the_encoder_is_sure_and_dissent_is_flagged() {
        let cases = [
            ([0.02, 0.02, 0.96], Contradiction, "prover", &[Decision][..]),
            ([0.7, 0.2, 0.1], Contradiction, "prover", &[Decision, Disagreement]),
            ([0.98, 0.01, 0.01], Entailment, "deberta", &[Decision, Disagreement]),
        ];
        for (scores, label, stage, kinds) in cases {
            let proof = Verdict::decided(Contradiction, Vec::new());
            let verdict = best(Some(proof), None, "deberta", model(scores));
            assert_eq!(
                (verdict.label, verdict.evidence[0].stage.as_deref()),
                (Some(label), Some(stage))
            );
            assert_eq!(Vec::from_iter(verdict.evidence.iter().map(|item| item.kind)), kinds);
        }
    }

    #[test]
    fn a_sure_neutral_overrules_no_proof_with_a_downward_place() {
        for (polarity, label) in [(Polarity::Down, Entailment), (Polarity::Up, Neutral)] {
            let words = vec![ProofWord { text: "dog".into(), polarity: Some(polarity) }];
            let line = ProofLine { rule: "premise".into(), words };
            let step =
                Evidence::new(EvidenceKind::Supports, Message::default(), []).with_line(line);
            let proof = Verdict::decided(Entailment, vec![step]);
            assert_eq!(
                best(Some(proof), None, "roberta", model([0.01, 0.98, 0.01])).label,
                Some(label)
            );
        }
    }

    #[test]
    fn no_encoder_overrules_a_sum_or_a_syllogism() {
        for (rule, label) in [
            ("running total", Contradiction),
            ("detachment", Contradiction),
            ("exclusion", Entailment),
        ] {
            let line = ProofLine { rule: rule.into(), words: Vec::new() };
            let step = Evidence::new(EvidenceKind::Opposes, Message::default(), []).with_line(line);
            let proof = Verdict::decided(Contradiction, vec![step]);
            assert_eq!(
                best(Some(proof), None, "roberta", model([0.98, 0.01, 0.01])).label,
                Some(label)
            );
        }
    }

    #[test]
    fn an_assumed_step_alone_overrules_no_encoder() {
        let line = ProofLine { rule: ProofLine::ASSUMPTION.into(), words: Vec::new() };
        let step = Evidence::new(EvidenceKind::Supports, Message::default(), []).with_line(line);
        let proof = Verdict::decided(Entailment, vec![step]);
        assert_eq!(best(None, Some(proof), "roberta", model([0.3, 0.4, 0.3])).label, Some(Neutral));
    }

    #[test]
    fn an_assumed_step_that_is_set_aside_hides_no_counterexample() {
        let case = Evidence::new(EvidenceKind::Counterexample, Message::default(), []);
        let unproved = Verdict::abstained("").with_evidence(vec![case]);
        let assumed = Verdict::decided(Contradiction, Vec::new());
        let verdict = best(Some(unproved), Some(assumed), "roberta", model([0.98, 0.01, 0.01]));
        assert_eq!(verdict.label, Some(Neutral));
    }

    #[test]
    fn a_counterexample_overrules_only_the_mistake_that_it_shows() {
        let [yes, no] = [[0.98, 0.01, 0.01], [0.01, 0.01, 0.98]];
        let cases = [
            (Some(Polarity::Down), yes, Neutral),
            (Some(Polarity::Down), no, Contradiction),
            (Some(Polarity::Up), yes, Entailment),
            (None, yes, Neutral),
            (None, no, Neutral),
        ];
        for (polarity, scores, label) in cases {
            let mut unproved = Verdict::abstained("");
            unproved
                .evidence
                .push_mut(Evidence::new(EvidenceKind::Counterexample, Message::default(), []))
                .polarity = polarity;
            assert_eq!(best(Some(unproved), None, "roberta", model(scores)).label, Some(label));
        }
    }

    #[test]
    fn without_a_proof_the_encoder_keeps_its_label_and_its_scores() {
        for scores in [[0.7, 0.1, 0.2], [0.1, 0.5, 0.4], [0.1, 0.3, 0.6]] {
            let verdict = best(Some(Verdict::abstained("")), None, "roberta", model(scores));
            assert_eq!(verdict.with_evidence(Vec::new()), model(scores));
        }
    }

    #[test]
    fn neither_a_score_nor_an_abstention_is_overruled() {
        for guess in [Verdict::measured(4.5), Verdict::abstained("")] {
            let proof = Verdict::decided(Entailment, Vec::new());
            let verdict = best(Some(proof), None, "roberta", guess.clone());
            assert_eq!((verdict.label, verdict.score), (None, guess.score));
        }
    }
}
