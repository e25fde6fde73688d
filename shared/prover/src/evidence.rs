//! A checked proof, as evidence: a sentence, a rule and a source for each step.

use sequitur_language::lexicon::Kinship;
use sequitur_types::{Message, Polarity, ProofLine, ProofWord, Span, message};

use super::english::{self, Said};
use super::knowledge::Knowledge;
use super::lines::Lines;
use super::proof::Proof;
use super::rules::{REWRITES, Rule};
use super::site::Site;
use super::term::{Form, Term};

pub fn lines(proof: &Proof, sites: &[Vec<Site>], knowledge: &Knowledge) -> Lines {
    let words = |sentence: &Term| {
        let word = |Said { text, polarity }| ProofWord { text, polarity };
        english::sentence(sentence).into_iter().map(word).collect()
    };
    let mut lines = Lines::new(proof.refutes);
    for (chain, sites) in proof.chains.iter().zip(sites) {
        let given = crate::lines::as_read(premise(chain.premise, knowledge));
        lines.push("premise", words(&knowledge.premises[chain.premise]), given, []);
        for (step, site) in chain.steps.iter().zip(sites) {
            let (rule, note, spans) = explain(step.rule, site, knowledge);
            lines.push(rule, words(&step.result), note, spans);
        }
    }
    lines
}

fn premise(index: usize, knowledge: &Knowledge) -> Message {
    match knowledge.premises.len() {
        1 => message!("whole-premise", "The premise"),
        _ => message!("nth-sentence", "Sentence {number} of the premise", number = index + 1),
    }
}

/// The name of a step's rule, its source, and the words of the pair that it touches.
fn explain(rule: Rule, site: &Site, knowledge: &Knowledge) -> (&'static str, Message, Vec<Span>) {
    let Site { before, after, polarity, .. } = site;
    let [narrow, wide] = site.narrow_and_wide();
    let heads = || [before, after].iter().filter_map(|term| term.word().span).collect();
    let plain = |name, note| (name, note, Vec::new());
    match rule {
        Rule::Part => part(site),
        // Its note is written once an encoder has spoken.
        Rule::Assumption => {
            let own = |one: &Term, other: &Term| {
                let is_new = |term: &&Term| other.subterms().iter().all(|it| !it.has_head_of(term));
                Vec::from_iter(
                    one.subterms().into_iter().filter(is_new).filter_map(|term| term.word().span),
                )
            };
            (
                ProofLine::ASSUMPTION,
                Message::default(),
                [own(before, after), own(after, before)].concat(),
            )
        }
        Rule::Word => ("substitution", substitution([narrow, wide], *polarity, knowledge), heads()),
        Rule::Quantifier => {
            let [from, to] = [narrow, wide].map(|term| match english::quantifier(term) {
                text if text.is_empty() => "some".to_owned(),
                text => text,
            });
            (
                "quantifier",
                message!(
                    "word-link",
                    "“{from}” {link} “{to}”.",
                    from,
                    to,
                    link = message!("implies", "implies")
                ),
                heads(),
            )
        }
        Rule::Containment => {
            let [from, to] = [narrow, wide].map(english::text);
            let source = if narrow.form() == Form::Link {
                "WordNet".into()
            } else {
                message!("calendar", "The calendar")
            };
            (
                "containment",
                message!("containment", "{source}: whatever is {from} is {to}.", source, from, to),
                heads(),
            )
        }
        Rule::Exclusion => {
            let opposite = wide.negated();
            let note =
                match knowledge.fact([narrow, &opposite]).filter(|_| narrow.form().is_lexical()) {
                    Some(fact) if fact.kinship == Kinship::Antonym => {
                        message!(
                            "opposites",
                            "{source}: “{one}” and “{other}” are opposites.",
                            source = fact.source,
                            one = narrow.word().lemma,
                            other = opposite.word().lemma
                        )
                    }
                    Some(fact) if fact.kinship == Kinship::Alternative => {
                        message!(
                            "exclude-each-other",
                            "{source}: nothing is both “{one}” and “{other}”.",
                            source = fact.source,
                            one = narrow.word().lemma,
                            other = opposite.word().lemma
                        )
                    }
                    _ => message!("exclusion", "The two cannot both hold."),
                };
            (
                "exclusion",
                note,
                [narrow, &opposite].iter().filter_map(|term| term.word().span).collect(),
            )
        }
        Rule::Converse => (
            "converse",
            message!("converse", "The opposite comparison holds the other way round."),
            heads(),
        ),
        Rule::Connective if narrow.form() == Form::And || wide.form() == Form::And => plain(
            "conjunction",
            message!("conjunction", "A conjunction holds just when each of its parts does."),
        ),
        Rule::Connective => plain(
            "disjunction",
            message!("disjunction", "A disjunction holds when one of its parts does."),
        ),
        Rule::SameScene => plain(
            "same scene",
            message!("same-scene", "The two texts are taken to speak of the same things."),
        ),
        Rule::Law(index)
        | Rule::Instance(index)
        | Rule::Conclusion(index)
        | Rule::Adjunction(index)
        | Rule::Detachment(index) => {
            let name = match rule {
                Rule::Adjunction(_) => "conjunction",
                Rule::Detachment(_) => "detachment",
                _ => "syllogism",
            };
            let said = english::text(&knowledge.premises[index]);
            (
                name,
                message!(
                    "says-that",
                    "{premise} says that {said}.",
                    premise = premise(index, knowledge),
                    said
                ),
                Vec::new(),
            )
        }
        Rule::Rewrite(index) => plain(REWRITES[index].name, REWRITES[index].reason.clone()),
    }
}

fn part(site: &Site) -> (&'static str, Message, Vec<Span>) {
    let is_deletion = site.before.parts().len() > site.after.parts().len();
    let [long, short] =
        if is_deletion { [&site.before, &site.after] } else { [&site.after, &site.before] };
    let [extra, _] = long.difference(short);
    let parts: Vec<&Term> = extra.into_iter().map(|index| &long.parts()[index]).collect();
    let words = Vec::from_iter(parts.iter().map(|part| english::text(part))).join(" ");
    let spans = parts.iter().flat_map(|part| part.subterms()).filter_map(|term| term.word().span);
    let (name, note) = match (is_deletion, long.form()) {
        (_, Form::Or) => (
            "disjunction",
            message!("further-alternative", "“{words}” is one alternative more.", words),
        ),
        (true, _) => (
            "deletion",
            message!("deletion", "In an upward place, “{words}” can be left out.", words),
        ),
        (false, _) => (
            "insertion",
            message!("insertion", "In a downward place, “{words}” can be put in.", words),
        ),
    };
    (name, note, spans.collect())
}

fn substitution(terms: [&Term; 2], polarity: Polarity, knowledge: &Knowledge) -> Message {
    let Some(fact) = knowledge.fact(terms) else { return Message::default() };
    let [narrow, wide] = terms.map(|term| &term.word().lemma);
    let link = match fact.kinship {
        Kinship::Synonym => {
            return message!(
                "synonyms",
                "{source}: “{one}” and “{other}” mean the same.",
                source = fact.source,
                one = narrow,
                other = wide
            );
        }
        Kinship::Hypernym if terms[0].form() == Form::Kind => {
            message!("is-kind-of", "is a kind of")
        }
        _ => message!("implies", "implies"),
    };
    let place = match polarity {
        Polarity::Down => message!("downward-place", "a downward place takes the narrower word"),
        _ => message!("upward-place", "an upward place takes the wider word"),
    };
    message!(
        "substitution",
        "{source}: “{narrow}” {link} “{wide}”, and {place}.",
        source = fact.source,
        narrow,
        link,
        wide,
        place
    )
}
