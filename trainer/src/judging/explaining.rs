//! Adding to verdicts the words that they rest on.

use sequitur::{Evidence, Pair, Verdict, Workbench};

/// `best` often has the verdict of an encoder beside it, and that is then explained once for both.
pub fn explain(workbench: &Workbench, pair: &Pair, outcomes: &mut [sequitur::Result<Verdict>]) {
    let mut known = Vec::<(Verdict, sequitur::Result<Vec<Evidence>>)>::new();
    for outcome in outcomes {
        let Ok(verdict) = outcome else { continue };
        let is_same =
            |other: &Verdict| other.model == verdict.model && other.scores == verdict.scores;
        let effect = match known.iter().find(|(other, _)| is_same(other)) {
            Some((_, effect)) => effect.clone(),
            None => workbench.explain(pair, verdict),
        };
        known.push((verdict.clone(), effect.clone()));
        match effect {
            Ok(effect) => verdict.evidence.extend(effect),
            Err(error) => *outcome = Err(error),
        }
    }
}
