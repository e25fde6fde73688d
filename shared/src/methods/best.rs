//! The headline verdict, from the prover and the encoder that suits the text.

use sequitur_prover::Doubt;
use sequitur_types::{
    Error, Evidence, EvidenceKind, Label, Message, Polarity, ProofLine, Resource, Result, Verdict,
    message,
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
        "A proof whose reading the encoder confirms, and otherwise the most accurate encoder for \
         the text's language.",
    )
    .needing(&[Resource::Model, Resource::Analyser, Resource::WordNet])
    .knowing(None);
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let model = match context.encoder_for(Self::PROFILE.name) {
            Err(Error::Unusable(cause)) => return Ok(Verdict::abstained(cause)),
            model => model?,
        };
        // All is asked before any is needed, so that an encoder elsewhere gets the queries together.
        let guess = context.encoders.ask(Query::new(model, context.analysis.pair));
        let Some(review) = context.review() else {
            return Ok(best(Some(context.proof()), None, model.method(), guess?));
        };
        let ask = |doubt: &Doubt| context.encoders.ask(Query { model, texts: doubt.texts.clone() });
        let answers = Vec::from_iter(review.doubts.iter().map(ask));
        let guess = guess?;
        let answers = answers.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(match review.answered(&answers) {
            Ok(proof) => best(Some(proof), review.blind_spot, model.method(), guess),
            Err(_) if context.proof_attempt().label().is_none() => {
                best(Some(context.proof()), None, model.method(), guess)
            }
            Err(doubt) => rejected(doubt, model.method(), guess),
        })
    }
}

const PROVER: &str = prover::Prover::PROFILE.name;

/// From this probability up, an encoder overrules a proof, though it has confirmed each step.
const CONFIDENT: f64 = 0.9;

/// The verdict of `best`, from that of `prover`, where it has been asked, and the `guess` of the method
/// `encoder`. A proof stands against the guess, however sure, if that is its `blind_spot`.
pub fn best(
    proved: Option<Verdict>,
    blind_spot: Option<Label>,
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
    let mut lines = proved.iter().flat_map(|it| &it.evidence).flat_map(|step| &step.line);
    let found = match lines.any(ProofLine::is_assumed) {
        true => message!(
            "conditional-proof",
            "The prover has a proof that is conditional on one assumed step"
        ),
        false => message!("proof", "The prover has a proof"),
    };
    let Some(proved) = proved else {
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
    if is_sure && !blind_spot.as_ref().is_some_and(agrees) {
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

/// Whether an encoder has made the very mistake that a counter-example shows. It is left to judge a word
/// that is added in a plain upward place, which a reader may well take for granted.
fn is_mistaken(case: &Evidence, guessed: &Label) -> bool {
    case.polarity != Some(Polarity::Up)
        && matches!(guessed, Label::Entailment | Label::Contradiction)
}

/// The encoder's verdict, where it has rejected a step of the prover's.
fn rejected(doubt: &Doubt, encoder: &str, guess: Verdict) -> Verdict {
    let mut verdict = best(None, None, encoder, guess);
    if verdict.label.is_some() && verdict.scores.keys().all(Label::is_of_entailment) {
        let model = verdict.model.clone().unwrap_or_else(|| encoder.to_owned());
        let [given, taken] = doubt.texts.each_ref().map(|text| text.trim_end_matches('.'));
        let note = match doubt.label {
            Label::Entailment => message!(
                "step-rejected",
                "The prover may have misread the text: {model} rejects its step from “{given}” to “{taken}”, and so decides.",
                model,
                given,
                taken
            ),
            _ => message!(
                "scene-rejected",
                "The prover takes the two texts to speak of the same things. {model} does not, and so decides.",
                model
            ),
        };
        verdict.evidence[0].set_message(note);
    }
    verdict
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
    fn a_proof_stands_against_its_blind_spot_and_against_no_other_sure_answer() {
        let [open, no] = [[0.01, 0.98, 0.01], [0.01, 0.01, 0.98]];
        let cases = [
            (Neutral, open, Entailment),
            (Neutral, no, Contradiction),
            (Contradiction, no, Entailment),
            (Contradiction, open, Neutral),
        ];
        for (blind_spot, scores, label) in cases {
            let proof = Verdict::decided(Entailment, Vec::new());
            assert_eq!(
                best(Some(proof), Some(blind_spot), "roberta", model(scores)).label,
                Some(label)
            );
        }
    }

    #[test]
    fn a_rejected_step_is_named_and_the_encoder_decides_however_unsure() {
        let texts = ["A crane is working.", "A bird is working."].map(str::to_owned);
        let doubt = Doubt { texts, label: Entailment, is_assumed: false };
        let verdict = rejected(&doubt, "deberta", model([0.3, 0.4, 0.3]));
        assert_eq!(
            (verdict.label, verdict.evidence[0].stage.as_deref()),
            (Some(Neutral), Some("deberta"))
        );
        assert!(
            verdict.evidence[0].note.contains("from “A crane is working” to “A bird is working”")
        );
    }

    #[test]
    fn a_counterexample_overrules_only_the_mistake_that_it_shows() {
        let [yes, no] = [[0.98, 0.01, 0.01], [0.01, 0.01, 0.98]];
        let cases = [
            (Some(Polarity::Down), yes, Neutral),
            (Some(Polarity::Down), no, Neutral),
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
