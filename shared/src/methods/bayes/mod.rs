//! Naive Bayes over the features of a pair (Souza 2020, section 4.6).

mod features;
mod tables;

pub use features::LabelledFeatures;
use features::{Features, RareWords, Richer};
use sequitur_types::{
    Evidence, EvidenceKind, Label, Message, Resource, Result, Span, Verdict, message,
};
pub use tables::Tables;

use super::context::{Context, TrainingSet};
use super::method::Definition;
use super::parameters::Parameters;
use super::profile::Profile;
use super::rules::lexical_overlap::{self, LexicalOverlap};

pub struct Bayes;

impl Definition for Bayes {
    const PROFILE: Profile = Profile::new(
        "bayes",
        "Naive Bayes. Weighs how many words the texts share, and which has more rare words.",
    )
    .needing(&[Resource::Parameters, Resource::Analyser]);
    type Learnt = Tables;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        Ok(verdict(Self::learnt(context.parameters)?, context))
    }

    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        training.check_has_both_kinds()?;
        let examples = training.map(LabelledFeatures::new);
        let threshold =
            lexical_overlap::fit(examples.iter().map(LabelledFeatures::overlap_and_gold));
        Ok(Self::stored(Tables::fit(&examples)).or(LexicalOverlap::stored(threshold)))
    }
}

pub fn verdict(tables: &Tables, context: &Context<'_>) -> Verdict {
    let overlap = &context.analysis.bag(context.preprocessing).overlap;
    let rare = RareWords::new(context);
    let features = Features::new(context, &rare);

    let least = format!("{:.0}", 100.0 * tables.overlap_threshold);
    let shared = overlap.describe();
    let overlap_note = match features.overlap < tables.overlap_threshold {
        true => message!("low-overlap", "{shared}, which is low: under {least}%.", shared, least),
        false => message!(
            "high-overlap",
            "{shared}, which is not low: at least {least}%.",
            shared,
            least
        ),
    };
    let richer = match features.richer {
        Richer::Premise => message!("whole-premise", "The premise"),
        Richer::Hypothesis => message!("whole-hypothesis", "The hypothesis"),
        Richer::Neither => message!("neither-text", "Neither text"),
    };
    let rare_note = message!(
        "rare-words",
        "{richer} has more of the pair's rarest words: {given} in the premise, {claimed} in the hypothesis.",
        richer,
        given = rare.premise.len(),
        claimed = rare.hypothesis.len()
    );
    let prior_note = message!(
        "prior",
        "Of its training pairs, {share}% were entailments.",
        share = format!("{:.0}", 100.0 * sigmoid(tables.prior()))
    );
    let reasons = [
        (overlap_note, overlap.spans.clone()),
        (rare_note, [rare.premise, rare.hypothesis].concat()),
        (prior_note, Vec::new()),
    ];
    weighed_verdict(tables.weights(&features).chain([tables.prior()]).zip(reasons).collect())
}

/// The verdict of reasons that each add to the log odds of entailment.
pub fn weighed_verdict(reasons: Vec<(f64, (Message, Vec<Span>))>) -> Verdict {
    let entailment = sigmoid(reasons.iter().map(|(log_odds, _)| log_odds).sum());
    let scores = [(Label::Entailment, entailment), (Label::NotEntailment, 1.0 - entailment)];
    Verdict::scored(scores.into(), reasons.into_iter().map(weighed).collect())
}

fn weighed((log_odds, (note, spans)): (f64, (Message, Vec<Span>))) -> Evidence {
    let kind = if log_odds > 0.0 { EvidenceKind::Supports } else { EvidenceKind::Opposes };
    Evidence::new(kind, note, spans).weighing(log_odds)
}

pub fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use sequitur_language::annotated_pair;

    use super::*;
    use crate::methods::Method;
    use crate::testing::judged;
    use crate::{Error, Idf, Pair, Workbench};

    #[test]
    fn follows_the_overlap_that_it_was_fitted_on() {
        assert_eq!(
            judged::<Bayes>("The old dog sleeps.", "The young dog sleeps.").label,
            Some(Label::Entailment)
        );
        assert_eq!(
            judged::<Bayes>("The old dog sleeps.", "Prices rose.").label,
            Some(Label::NotEntailment)
        );
    }

    #[test]
    fn entities_and_digits_are_not_rare_words() {
        let outcome = judged::<Bayes>("Okapi@ORG sold 731", "Herons wade");
        assert!(
            outcome.notes.contains("1 in the premise, 2 in the hypothesis"),
            "{}",
            outcome.notes
        );
    }

    #[test]
    fn the_weights_of_the_evidence_add_up_to_the_score() {
        let verdict = judged::<Bayes>("The old dog sleeps.", "The dog sleeps.").verdict;
        let log_odds = verdict.evidence.iter().filter_map(|evidence| evidence.weight).sum();
        assert!((sigmoid(log_odds) - verdict.scores[&Label::Entailment]).abs() < 1e-12);
    }

    fn fit(rows: &[(&str, &str, Label)]) -> Result<Parameters> {
        let labelled =
            |(p, h, gold): &(&str, &str, Label)| (Pair::new(*p, *h).unwrap(), gold.clone());
        let workbench = Workbench::new(Idf::from_bytes(b"sequitur-idf 1").unwrap());
        let pairs: Vec<_> = rows.iter().map(labelled).collect();
        workbench.with_parser(annotated_pair("a", "a").1).fit(&Method::of::<Bayes>(), &pairs)
    }

    #[test]
    fn thresholds_fall_between_the_classes() {
        let fitted = fit(&[
            ("a b c d e", "a b c d", Label::Entailment), // overlap 0.8
            ("a b c d e", "a b c", Label::Entailment),   // 0.6
            ("a b c d e", "a", Label::Neutral),          // 0.2
            ("a b c d e", "z", Label::Contradiction),    // 0
        ])
        .unwrap();
        assert_eq!(LexicalOverlap::learnt(&fitted), Ok(&0.41));
        assert_eq!(Bayes::learnt(&fitted).unwrap().overlap_threshold, 0.41);
        assert_eq!(Parameters::from_bytes(&fitted.to_bytes()), Ok(fitted));
    }

    #[test]
    fn one_class_is_not_enough() {
        assert!(matches!(fit(&[("a", "a", Label::Entailment)]), Err(Error::Unfittable(_))));
    }
}
