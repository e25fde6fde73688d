//! A sparse linear model over named features of a word alignment.

mod alignment;
mod features;
mod likeness;
mod weights;

use alignment::Alignment;
use features::{FEATURES, Observed};
use sequitur_language::logic::check_length;
use sequitur_types::{Error, Evidence, EvidenceKind, Label, Resource, Result, Verdict, message};
use weights::Weights;

use super::bayes::weighed_verdict;
use super::context::{Context, TrainingSet};
use super::method::Definition;
use super::parameters::Parameters;
use super::profile::Profile;

/// Each token of one text is compared with each of the other, up to so many.
const MOST_COMPARISONS: usize = 200_000;

pub struct Glassbox;

impl Definition for Glassbox {
    const PROFILE: Profile = Profile::new("glassbox", "Aligns the hypothesis to the premise word by word, and adds up what speaks for and against.")
.needing(&[Resource::Parameters, Resource::Analyser, Resource::WordNet]);
    type Learnt = Weights;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let weights = Self::learnt(context.parameters)?;
        let Some(seen) = observe(context) else {
            return Ok(Verdict::abstained(message!(
                "too-long-to-align",
                "The texts are too long to compare word by word."
            )));
        };
        let mut reasons = Vec::new();
        for (name, weight) in &weights.features {
            let unknown =
                || Error::damaged("parameters.json", format!("glassbox has no feature {name:?}"));
            let feature =
                FEATURES.iter().find(|feature| feature.name == name).ok_or_else(unknown)?;
            let measure = (feature.measure)(&seen);
            if measure.value != 0.0 {
                let note = message!(
                    "weighed-feature",
                    "{feature}: {value} × {weight}.",
                    feature = feature.description,
                    value = format!("{:.2}", measure.value),
                    weight = format!("{weight:+.2}")
                );
                reasons.push((weight * measure.value, (note, measure.spans)));
            }
        }
        reasons.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        reasons
            .push((weights.bias, (message!("bias", "Every pair starts from here."), Vec::new())));

        let mut verdict = weighed_verdict(reasons);
        verdict.evidence.extend(seen.alignment.entries.iter().filter_map(|entry| {
            let (source, likeness) = entry.partner?;
            let note = message!(
                "word-link",
                "“{from}” {link} “{to}”.",
                from = entry.word.text,
                link = likeness.phrase(),
                to = source.text
            );
            Some(Evidence::new(EvidenceKind::Alignment, note, [source.span, entry.word.span]))
        }));
        Ok(verdict)
    }

    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        training.check_has_both_kinds()?;
        let rows = training.map(|context, gold| {
            let seen = observe(context)?;
            let values = FEATURES.iter().map(|feature| (feature.measure)(&seen).value);
            Some((values.collect(), *gold == Label::Entailment))
        });
        let rows = Vec::from_iter(rows.into_iter().flatten());
        if rows.is_empty() {
            return Err(Error::Unfittable("every pair is too long to align".into()));
        }
        Ok(Self::stored(Weights::fit(&rows)))
    }
}

fn observe<'a>(context: &Context<'a>) -> Option<Observed<'a>> {
    let parses @ [premise, hypothesis] = context.analysis.parses();
    check_length(hypothesis).ok()?;
    if premise.tokens.len() * hypothesis.tokens.len() > MOST_COMPARISONS {
        return None;
    }
    let wordnet = context.wordnet();
    let alignment = Alignment::new(parses, &context.resources.idf, wordnet);
    Some(Observed { alignment, proved: context.proof_attempt().label() })
}

#[cfg(test)]
mod tests {
    use sequitur_language::annotated_pair;
    use sequitur_language::lexicon::{Idf, WordNet};
    use sequitur_types::Label;

    use super::*;
    use crate::methods::Method;
    use crate::methods::bayes::sigmoid;
    use crate::workbench::Workbench;

    fn judged(weights: &[(&str, f64)], premise: &str, hypothesis: &str) -> Result<Verdict> {
        let features = weights.iter().map(|&(name, weight)| (name.to_owned(), weight)).collect();
        let (pair, parser) = annotated_pair(premise, hypothesis);
        let workbench = Workbench::new(Idf::from_bytes(b"sequitur-idf 1").unwrap())
            .with_parameters(Glassbox::stored(Weights { bias: 1.0, features }))
            .with_wordnet(WordNet::small());
        workbench.with_parser(parser).judge(&pair, &[&Method::of::<Glassbox>()]).remove(0)
    }

    #[test]
    fn contributions_add_up_to_the_score_and_words_align_through_wordnet() {
        let verdict = judged(
            &[("unmatched-share", -3.0), ("negation", -2.0), ("unmatched-numbers", -9.0)],
            "dogs=dog:NNS:nsubj:bark never:RB:neg:bark bark:VBP:ROOT",
            "animals=animal:NNS:nsubj:bark bark:VBP:ROOT",
        )
        .unwrap();
        let weights = Vec::from_iter(verdict.evidence.iter().filter_map(|item| item.weight));
        assert_eq!(
            Vec::from_iter(weights.iter().map(|weight| format!("{weight:.2}"))),
            ["-2.00", "-0.45", "1.00"]
        );
        assert_eq!(sigmoid(weights.iter().sum()), verdict.scores[&Label::Entailment]);
        let links = verdict.evidence.iter().filter(|item| item.kind == EvidenceKind::Alignment);
        let notes = Vec::from_iter(links.map(|link| link.note.as_str()));
        assert_eq!(notes, ["“animals” follows from “dogs”.", "“bark” matches “bark”."]);
    }

    #[test]
    fn a_feature_fires_on_the_first_premise_and_not_on_the_second() {
        let rest = "dog:NN:nsubj:barks barks:VBZ:ROOT";
        let owner = "Ana:NNP:nsubj:barks barks:VBZ:ROOT";
        let cases = [
            ("hedges", "if:IN:mark:barks dog:NN:nsubj:barks barks:VBZ:ROOT", rest, rest),
            ("skipped-words", "dog:NN:poss:pup pup:NN:nsubj:barks barks:VBZ:ROOT", rest, rest),
            ("oblique-subject", "Ana:NNP:poss:dog dog:NN:nsubj:barks barks:VBZ:ROOT", owner, owner),
            (
                "other-unit",
                "2:CD:nummod:cats cats:NNS:ROOT",
                "2:CD:nummod:dogs dogs:NNS:ROOT",
                "2:CD:nummod:dogs dogs:NNS:ROOT",
            ),
            (
                "apposition",
                "Rex:NNP:ROOT dog:NN:appos:Rex",
                "Rex:NNP:ROOT dog:NN:conj:Rex",
                "Rex:NNP:nsubj:is is=be:VBZ:ROOT dog:NN:attr:is",
            ),
            (
                "light-words",
                "Ana:NNP:ROOT",
                "Ana:NNP:nsubj:works works=work:VBZ:ROOT",
                "Ana:NNP:nsubj:works works=work:VBZ:ROOT",
            ),
        ];
        for (name, first, second, hypothesis) in cases {
            let fires = |premise| {
                let verdict = judged(&[(name, 1.0)], premise, hypothesis).unwrap();
                verdict.scores[&Label::Entailment] > sigmoid(1.0)
            };
            assert_eq!([first, second].map(fires), [true, false], "{name}");
        }
    }

    #[test]
    fn a_weight_for_an_unknown_feature_is_an_error() {
        assert!(matches!(judged(&[("rhyme", 1.0)], "a", "b"), Err(Error::Damaged { .. })));
    }
}
