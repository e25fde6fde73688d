//! Many words in common (Souza 2020, Algorithm 4.4).

use sequitur_types::{Resource, Result, Verdict, message};

use crate::eval::wilson_interval;
use crate::methods::context::Context;
use crate::methods::method::Definition;
use crate::methods::parameters::best_threshold;
use crate::methods::profile::Profile;

pub struct LexicalOverlap;

impl Definition for LexicalOverlap {
    const PROFILE: Profile = Profile {
        trained_with: "bayes",
        ..Profile::new(
            "lexical-overlap",
            "Says yes when the two texts have many of their words in common.",
        )
        .needing(&[Resource::Parameters])
    };
    type Learnt = f64;
    const KEY: &str = "lexical_overlap_threshold";

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let threshold = *Self::learnt(context.parameters)?;
        let overlap = &context.analysis.bag(context.preprocessing).overlap;
        let note = message!(
            "overlap-needed",
            "{overlap}; the rule asks for {least}%.",
            overlap = overlap.describe(),
            least = format!("{:.0}", 100.0 * threshold)
        );
        if overlap.jaccard() < threshold {
            return Ok(Verdict::abstained(note));
        }
        Ok(Verdict::yes(note, overlap.spans.iter().copied()))
    }
}

/// The threshold at which the rule is most surely accurate. Accuracy alone would pick one that
/// decides a single pair; the lower end of its confidence interval rewards coverage as well.
/// Each pair is given as its overlap, and whether it is an entailment.
pub fn fit(pairs: impl Iterator<Item = (f64, bool)> + Clone) -> f64 {
    best_threshold(|threshold| {
        let decided = pairs.clone().filter(|&(overlap, _)| overlap >= threshold);
        wilson_interval(
            decided.clone().filter(|&(_, is_entailed)| is_entailed).count(),
            decided.count(),
        )[0]
    })
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_on_a_shortened_copy() {
        let outcome = judged::<LexicalOverlap>("The old dog sleeps.", "the dog sleeps.");
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert_eq!(outcome.marked, ["The", "dog", "sleeps.", "the", "dog", "sleeps."]);
    }

    #[test]
    fn abstains_on_a_paraphrase() {
        assert_eq!(
            judged::<LexicalOverlap>("The old dog sleeps.", "An animal is resting.").label,
            None
        );
    }
}
