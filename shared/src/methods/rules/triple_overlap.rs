//! The same relations between much the same words (Souza 2020, Algorithms 4.7 and 4.8).

use std::collections::HashSet;

use sequitur_language::logic::{Triple, triples};
use sequitur_types::{Resource, Verdict, message};

use super::phrasing::{listed, read_both};
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

const THRESHOLD: f64 = 0.6;

pub struct TripleOverlap;

impl Rule for TripleOverlap {
    const PROFILE: Profile = Profile::new("triple-overlap", "Says yes when triples of subject, relation and object have the same relation and many words in common.")
.needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = match read_both(context.analysis.parses(), triples) {
            Ok(triples) => triples,
            Err(abstention) => return abstention,
        };
        let pairings = claimed.iter().flat_map(|claim| given.iter().map(move |fact| [fact, claim]));
        let mut matches: Vec<_> = pairings
            .filter(|[fact, claim]| {
                fact.relation == claim.relation && fact.object.is_some() && claim.object.is_some()
            })
            .map(|triples| (triples, jaccard(triples)))
            .collect();
        if matches.is_empty() {
            return Verdict::abstained(message!(
                "no-shared-relation",
                "No triple of the premise has the relation of {claims}.",
                claims = listed(claimed.iter().map(Triple::to_string))
            ));
        }
        matches.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = matches.iter().map(|(_, overlap)| overlap).sum();
        let terms = listed(matches.iter().map(|([fact, claim], overlap)| {
            message!(
                "overlap-of-triples",
                "{overlap} for {fact} and {claim}",
                overlap = format!("{overlap:.2}"),
                fact = fact.to_string(),
                claim = claim.to_string()
            )
        }));
        let note = message!(
            "triple-overlap",
            "Triples with the same relation overlap by {total}, and the rule asks for {least}: {terms}.",
            total = format!("{total:.2}"),
            least = THRESHOLD,
            terms
        );
        if total < THRESHOLD {
            return Verdict::abstained(note);
        }
        Verdict::yes(note, matches[0].0.into_iter().flat_map(Triple::spans))
    }
}

fn jaccard(triples: [&Triple<'_>; 2]) -> f64 {
    let [a, b]: [HashSet<_>; 2] = triples.map(|triple| triple.words().into_iter().collect());
    a.intersection(&b).count() as f64 / a.union(&b).count() as f64
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    const PREMISE: &str = "Ana:NNP:nsubj:sells sells=sell:VBZ green:JJ:amod:tea tea:NN:dobj:sells";

    #[test]
    fn fires_on_a_passive_that_drops_a_word() {
        let hypothesis = "Tea:NN:nsubjpass:sold is:VBZ:auxpass:sold sold=sell:VBN by:IN:agent:sold Ana:NNP:pobj:by";
        let outcome = judged::<TripleOverlap>(PREMISE, hypothesis);
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert!(
            outcome.notes.contains("0.75 for (Ana, sell, green tea) and (Ana, sell, Tea)"),
            "{}",
            outcome.notes
        );
    }

    #[test]
    fn abstains_on_other_arguments_or_another_relation() {
        assert_eq!(
            judged::<TripleOverlap>(
                PREMISE,
                "Rui:NNP:nsubj:sells sells=sell:VBZ tea:NN:dobj:sells"
            )
            .label,
            None
        );
        assert_eq!(
            judged::<TripleOverlap>(PREMISE, "Ana:NNP:nsubj:buys buys=buy:VBZ tea:NN:dobj:buys")
                .label,
            None
        );
    }

    #[test]
    fn says_why_a_fragment_has_no_triple() {
        assert!(
            judged::<TripleOverlap>(PREMISE, "Green tea")
                .notes
                .contains("hypothesis has no verb with a subject")
        );
    }
}
