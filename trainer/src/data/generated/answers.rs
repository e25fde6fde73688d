//! Pairs from the written answers: each sentence with its question, against its sources.

use fastrand::Rng;
use rayon::prelude::*;
use sequitur::Label;
use sequitur::uses::check::Claim;

use super::Case;
use crate::data::written::{self, Languages, Verdict};

/// The share of sentences that are also read against sources on another subject, as in the search of a long source.
const ELSEWHERE: f32 = 0.06;
/// The same for replies such as "No.", which a model is apt to pass whatever it has read.
const REPLIES_ELSEWHERE: f32 = 0.2;
/// The share of short sources that get another before or after them, so that a model learns to read its whole window.
const PADDED: f32 = 0.04;
/// In bytes, of sources that are short.
const SHORT: usize = 700;

/// The one claim of a `sentence`, if it is one.
pub fn claim(question: &str, sentence: &str) -> Option<Claim> {
    let [only] = Claim::all_in_reply(question, sentence).ok()?.try_into().ok()?;
    Some(only)
}

pub fn cases(languages: Languages, rng: &mut Rng) -> Vec<Case> {
    let all = languages.cases();
    let is_short = |case: &written::Case| case.sources.concat().len() <= SHORT;
    let (short, long): (Vec<_>, Vec<_>) = all.iter().partition(|case| is_short(case));
    let mut wanted = Vec::new();
    for case in &all {
        let places =
            case.answers.iter().flat_map(|it| it.sentences.iter().map(move |place| (it, place)));
        for (answer, place) in places {
            let stranger = |cases: &[&written::Case], rng: &mut Rng| {
                let others = Vec::from_iter(cases.iter().filter(|other| other.genre != case.genre));
                rng.choice(others).map(|other| other.sources.clone()).unwrap_or_default()
            };
            let is_of_silence = place.kind == "absence";
            let mut sources = case.sources.clone();
            if is_short(case) && !is_of_silence && rng.f32() < PADDED {
                sources.extend(stranger(&long, rng));
            }
            for (verdict, sentence) in place.versions() {
                let Some(claim) = claim(&answer.question, &sentence) else { continue };
                let label = match verdict {
                    Verdict::Supported => Label::Entailment,
                    Verdict::Contradicted => Label::Contradiction,
                    Verdict::Unsupported | Verdict::Talk => Label::Neutral,
                    // A rule finds what is cited, and a model reads the sentence without that.
                    Verdict::Miscited => continue,
                };
                // What users say of themselves holds whatever the sources are, and so does a silence.
                let share = if place.kind == "question" { REPLIES_ELSEWHERE } else { ELSEWHERE };
                if place.kind != "belief" && rng.f32() < share {
                    let label = if is_of_silence { Label::Entailment } else { Label::Neutral };
                    wanted.push((claim.clone(), stranger(&short, rng), label));
                }
                wanted.push((claim, sources.clone(), label));
            }
        }
    }
    let pair = |(claim, sources, label): (Claim, Vec<String>, Label)| {
        Some((claim.pair_with(&Vec::from_iter(sources.iter().map(String::as_str)))?, label))
    };
    wanted.into_par_iter().filter_map(pair).collect()
}
