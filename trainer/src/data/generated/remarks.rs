//! Pairs that teach a model to tell talk from a claim, with no source at hand.

use fastrand::Rng;
use sequitur::Label;

use super::Case;
use super::answers::claim;
use crate::data::written::{Languages, Remark, RemarkKind, Verdict};

/// The share of the written answers' claims that are taken, which keeps them from crowding out the talk.
const CLAIMS: f32 = 0.12;
/// The share of talk that is also joined to a claim, which makes it one.
const JOINED: f32 = 0.25;

pub fn cases(languages: Languages, rng: &mut Rng) -> Vec<Case> {
    let mut all = Vec::new();
    for remarks in languages.remarks() {
        let claims = Vec::from_iter(
            remarks.iter().filter(|it| it.kind == RemarkKind::Claim && it.sentence.len() > 20),
        );
        for talk in remarks.iter().filter(|it| it.kind != RemarkKind::Claim) {
            let claim = rng.choice(&claims).filter(|_| rng.f32() < JOINED);
            all.extend(claim.map(|claim| joined(talk, claim, rng)));
        }
        all.extend(remarks);
    }
    for answer in languages.cases().into_iter().flat_map(|case| case.answers) {
        for place in &answer.sentences {
            for (verdict, sentence) in place.versions() {
                let kind = match verdict {
                    Verdict::Talk => RemarkKind::Talk,
                    _ if place.kind == "absence" => RemarkKind::Silence,
                    _ if rng.f32() < CLAIMS => RemarkKind::Claim,
                    _ => continue,
                };
                all.push(Remark { kind, question: answer.question.clone(), sentence });
            }
        }
    }
    let case = |Remark { kind, question, sentence }| {
        let label = match kind {
            RemarkKind::Talk => Label::Entailment,
            RemarkKind::Silence => Label::Contradiction,
            RemarkKind::Claim => Label::Neutral,
        };
        Some((claim(&question, &sentence)?.pair_alone()?, label))
    };
    all.into_iter().filter_map(case).collect()
}

/// One sentence of some `talk` and then a `claim`.
fn joined(talk: &Remark, claim: &Remark, rng: &mut Rng) -> Remark {
    let opening = talk.sentence.trim_end_matches(['.', '!', '?', ':', ',', ' ']);
    let joint = [": ", " - ", "; "][rng.usize(..3)];
    Remark { sentence: format!("{opening}{joint}{}", claim.sentence), ..claim.clone() }
}
