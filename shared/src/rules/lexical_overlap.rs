//! Many words in common (Souza 2020, Algorithm 4.4).

use crate::cascade::Observation;
use crate::eval::wilson_interval;
use crate::method::{Context, Method};
use crate::parameters::best_threshold;
use crate::{Error, Resource, Result, Verdict};

pub const METHOD: Method = Method::fitted(
    "lexical-overlap",
    "Says yes when the two texts have many of their words in common.",
    judge,
);

fn judge(context: &Context<'_>) -> Result<Verdict> {
    let threshold = context.parameters.lexical_overlap_threshold;
    let threshold = threshold.ok_or(Error::missing("lexical-overlap", Resource::Parameters))?;
    let overlap = &context.analysis.bag(context.preprocessing).overlap;
    let note = format!("{}; the rule asks for {:.0}%.", overlap.describe(), 100.0 * threshold);
    if overlap.jaccard() < threshold {
        return Ok(Verdict::abstained(note));
    }
    Ok(Verdict::yes(note, overlap.spans.iter().copied()))
}

/// The threshold at which the rule is most surely accurate. Accuracy alone would pick one that
/// decides a single pair; the lower end of its confidence interval rewards coverage as well.
pub fn fit(observations: &[Observation]) -> f64 {
    best_threshold(|threshold| {
        let decided = observations.iter().filter(|seen| seen.features.overlap >= threshold);
        wilson_interval(decided.clone().filter(|seen| seen.entailed).count(), decided.count())[0]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Label;
    use crate::trial::trial;

    #[test]
    fn fires_on_a_shortened_copy() {
        let trial = trial(&METHOD, "The old dog sleeps.", "the dog sleeps.");
        assert_eq!(trial.label, Some(Label::Entailment));
        assert_eq!(trial.marked, ["The", "dog", "sleeps.", "the", "dog", "sleeps."]);
    }

    #[test]
    fn abstains_on_a_paraphrase() {
        assert_eq!(trial(&METHOD, "The old dog sleeps.", "An animal is resting.").label, None);
    }
}
