//! Two texts are paraphrases if each follows from the other.

use sequitur_types::{
    Evidence, EvidenceKind, Label, Resource, Result, Side, Task, Verdict, message,
};

use super::context::Context;
use super::encoders::Query;
use super::method::Definition;
use super::profile::Profile;

pub struct Equivalence;

impl Definition for Equivalence {
    const PROFILE: Profile = Profile::new("equivalence", "Asks an encoder whether each text follows from the other. Opposites and swapped roles do not.")
.needing(&[Resource::Model])
.answering(&[Task::Paraphrase])
.knowing(None);
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let forward = Query::new(context.encoder_for(Self::PROFILE.name)?, context.analysis.pair);
        let mut backward = forward.clone();
        backward.texts.reverse();
        let [forward, backward] = [forward, backward].map(|query| context.encoders.ask(query));
        Ok(both_ways([forward?, backward?]))
    }
}

/// The verdict of `equivalence`, from an encoder's on the pair and on the pair reversed. The
/// probability of a paraphrase is that of the less likely direction.
pub fn both_ways(verdicts: [Verdict; 2]) -> Verdict {
    let [forward, mut backward] = verdicts;
    for span in backward.evidence.iter_mut().flat_map(|item| &mut item.spans) {
        span.side = if span.side == Side::Premise { Side::Hypothesis } else { Side::Premise };
    }
    for verdict in [&forward, &backward] {
        if verdict.is_truncated() {
            return verdict.clone().withheld();
        } else if verdict.label.is_none() && verdict.score.is_none() {
            return verdict.clone();
        }
    }
    let mut evidence = Vec::new();
    let mut least = 1.0_f64;
    let first = message!("first", "first");
    let second = message!("second", "second");
    for (verdict, [from, to]) in [(&forward, [&first, &second]), (&backward, [&second, &first])] {
        let Some(&follows) = verdict.scores.get(&Label::Entailment) else {
            let abstention = Verdict::abstained(message!(
                "no-entailment-score",
                "The model does not say what follows from each text."
            ));
            return abstention.with_model_of(&forward);
        };
        let (kind, relation) = match verdict.label {
            _ if follows > 0.5 => {
                (EvidenceKind::Supports, message!("text-follows", "follows from"))
            }
            Some(Label::Contradiction) => {
                (EvidenceKind::Opposes, message!("text-contradicts", "contradicts"))
            }
            _ => (EvidenceKind::Opposes, message!("text-does-not-follow", "does not follow from")),
        };
        let note = message!(
            "direction",
            "The {to} text {relation} the {from}: entailment {score}.",
            to,
            relation,
            from,
            score = format!("{follows:.2}")
        );
        evidence.push(Evidence::new(kind, note, []));
        least = least.min(follows);
    }
    let scores = [(Label::Paraphrase, least), (Label::NotParaphrase, 1.0 - least)];
    Verdict::scored(scores.into(), evidence).with_model_of(&forward)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_less_likely_direction_decides() {
        let following = |p: f64| {
            Verdict::scored([(Label::Entailment, p), (Label::Neutral, 1.0 - p)].into(), Vec::new())
        };
        for (both, label) in
            [([0.75, 0.9], Label::Paraphrase), ([0.99, 0.25], Label::NotParaphrase)]
        {
            let verdict = both_ways(both.map(following));
            assert_eq!((verdict.scores[&label], verdict.label), (0.75, Some(label)));
        }
        assert_eq!(both_ways([Verdict::measured(4.0), Verdict::measured(4.0)]).score, None);
    }
}
