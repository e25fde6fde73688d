//! Many words in common (Souza 2020, Algorithm 4.4).

use crate::eval::wilson_lower_bound;
use crate::method::{Context, Method};
use crate::parameters::{Example, best_threshold};
use crate::{Evidence, EvidenceKind, Label, Verdict};

pub const METHOD: Method = Method::transparent(
    "lexical-overlap",
    "Says yes when the two texts have many of their words in common.",
    judge,
);

fn judge(context: &Context<'_>) -> Verdict {
    let overlap = &context.analysis.overlap;
    let threshold = context.parameters.lexical_overlap_threshold;
    let note = format!("{}; the rule asks for {:.0}%.", overlap.describe(), 100.0 * threshold);
    if overlap.jaccard() < threshold {
        return Verdict::abstained(note);
    }
    let evidence = Evidence::new(EvidenceKind::Supports, note, overlap.spans.iter().copied());
    Verdict::decided(Label::Entailment, vec![evidence])
}

/// The threshold at which the rule is most surely accurate. Accuracy alone would pick one that
/// decides a single pair; the lower end of its confidence interval rewards coverage as well.
pub fn fit(examples: &[Example]) -> f64 {
    best_threshold(|threshold| {
        let decided = examples.iter().filter(|e| e.analysis.overlap.jaccard() >= threshold);
        wilson_lower_bound(decided.clone().filter(|e| e.entailed).count(), decided.count())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::trial;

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
