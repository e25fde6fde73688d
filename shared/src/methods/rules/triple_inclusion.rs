//! A main clause that the premise has, or nearly (Souza 2020, Algorithm 4.9).

use sequitur_language::Node;
use sequitur_language::lexicon::{PartOfSpeech, Relation, WordNet};
use sequitur_language::logic::{Triple, triples};
use sequitur_types::{Message, Resource, Verdict, message};

use super::phrasing::{listed, read_both};
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

const FOR_NOUNS: &[Relation] = &[Relation::Synonym, Relation::Hypernym, Relation::Holonym];
const FOR_VERBS: &[Relation] =
    &[Relation::Synonym, Relation::Hypernym, Relation::Effect, Relation::Entailment];

pub struct TripleInclusion;

impl Rule for TripleInclusion {
    const PROFILE: Profile = Profile::new("triple-inclusion", "Says yes when a main clause of the hypothesis is one of the premise's, allowing WordNet's synonyms and broader words.")
.needing(&[Resource::Analyser, Resource::WordNet]);

    fn judge(context: &Context<'_>) -> Verdict {
        let wordnet = context.wordnet();
        let [given, claimed] = match read_both(context.analysis.parses(), triples) {
            Ok(sides) => {
                sides.map(|triples| triples.into_iter().filter(Triple::is_main).collect::<Vec<_>>())
            }
            Err(abstention) => return abstention,
        };
        if claimed.is_empty() {
            return Verdict::abstained(message!(
                "no-main-triple",
                "The hypothesis has no triple in its main clause."
            ));
        }
        for (fact, claim) in
            claimed.iter().flat_map(|claim| given.iter().map(move |fact| (fact, claim)))
        {
            if let Some(steps) = inclusion(fact, claim, wordnet) {
                return Verdict::yes(
                    message!(
                        "covers",
                        "The premise's {fact} covers {claim}.",
                        fact = fact.to_string(),
                        claim = claim.to_string()
                    )
                    .then(steps),
                    fact.spans().chain(claim.spans()),
                );
            }
        }
        Verdict::abstained(message!(
            "no-covering-clause",
            "No main clause of the premise covers {claims}.",
            claims = listed(claimed.iter().map(Triple::to_string))
        ))
    }
}

/// If `fact` covers `claim`, the steps in WordNet that it takes, as sentences.
fn inclusion(fact: &Triple<'_>, claim: &Triple<'_>, wordnet: &WordNet) -> Option<Message> {
    if fact.is_negated != claim.is_negated {
        return None;
    }
    let noun = |given: Node<'_>, claimed: Node<'_>| {
        let is_person = given.entity().is_some_and(|entity| entity.kind == "PERSON");
        step(
            wordnet,
            [given.key(), claimed.key()],
            PartOfSpeech::Noun,
            if is_person { &[] } else { FOR_NOUNS },
        )
    };
    let object = match (fact.object, claim.object) {
        (Some(given), Some(claimed)) => noun(given, claimed)?,
        (None, None) => Message::default(),
        _ => return None,
    };
    let verb = step(wordnet, [&fact.predicate, &claim.predicate], PartOfSpeech::Verb, FOR_VERBS)?;
    Some(noun(fact.subject, claim.subject)?.then(verb).then(object))
}

fn step(
    wordnet: &WordNet,
    words @ [from, to]: [&str; 2],
    part: PartOfSpeech,
    relations: &[Relation],
) -> Option<Message> {
    if from == to {
        return Some(Message::default());
    }
    let step = wordnet.step(words, part, relations)?;
    let link = match step.relation {
        Relation::Synonym => message!("means", "means"),
        Relation::Hypernym => message!("is-kind-of", "is a kind of"),
        Relation::Holonym => message!("is-part-of", "is part of"),
        Relation::Effect => message!("causes", "causes"),
        Relation::Entailment => message!("entails", "entails"),
    };
    Some(match step.is_rare {
        true => message!(
            "rare-wordnet-step",
            "In WordNet “{from}” {link} “{to}”, in a rare sense.",
            from,
            link,
            to
        ),
        false => message!("wordnet-step", "In WordNet “{from}” {link} “{to}”.", from, link, to),
    })
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    fn clause(verb: &str, object: &str) -> String {
        format!("Thieves:NNS:nsubj:{verb} {verb}:VBP {object}:NNS:dobj:{verb}")
    }

    #[test]
    fn fires_through_a_synonym_and_a_broader_word() {
        let outcome = judged::<TripleInclusion>(
            &clause("abduct", "dogs=dog"),
            &clause("kidnap", "animals=animal"),
        );
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert!(
            outcome
                .notes
                .contains("“abduct” means “kidnap”. In WordNet “dog” is a kind of “animal”")
        );
    }

    #[test]
    fn fires_on_a_dropped_adjunct() {
        let falls = "Oil:NN:nsubj:falls falls=fall:VBZ";
        let outcome =
            judged::<TripleInclusion>(&format!("{falls} in:IN:prep:falls May:NNP:pobj:in"), falls);
        assert_eq!(outcome.label, Some(Label::Entailment));
    }

    #[test]
    fn abstains_on_a_narrower_word_or_a_denial() {
        assert_eq!(
            judged::<TripleInclusion>(&clause("abduct", "animal"), &clause("abduct", "dog")).label,
            None
        );
        let denied = format!("never:RB:neg:abduct {}", clause("abduct", "dog"));
        assert_eq!(judged::<TripleInclusion>(&denied, &clause("abduct", "dog")).label, None);
    }
}
