//! A checked proof, as evidence: a sentence, a rule and a source for each step.

use super::english::{self, Said};
use super::knowledge::Knowledge;
use super::lines::Lines;
use super::proof::Proof;
use super::rules::{REWRITES, Rule};
use super::site::Site;
use super::term::{Form, Term};
use crate::lexicon::Kinship;
use crate::types::{Polarity, ProofLine, ProofWord, Span};

pub fn lines(proof: &Proof, sites: &[Vec<Site>], knowledge: &Knowledge) -> Lines {
    let words = |sentence: &Term| {
        let word = |Said { text, polarity }| ProofWord { text, polarity };
        english::sentence(sentence).into_iter().map(word).collect()
    };
    let mut lines = Lines::new(proof.refutes);
    for (chain, sites) in proof.chains.iter().zip(sites) {
        let given = format!("{}, as it was read.", premise(chain.premise, knowledge));
        lines.push("premise", words(&knowledge.premises[chain.premise]), given, []);
        for (step, site) in chain.steps.iter().zip(sites) {
            let (rule, note, spans) = explain(step.rule, site, knowledge);
            lines.push(rule, words(&step.result), note, spans);
        }
    }
    lines
}

fn premise(index: usize, knowledge: &Knowledge) -> String {
    match knowledge.premises.len() {
        1 => "The premise".to_owned(),
        _ => format!("Sentence {} of the premise", index + 1),
    }
}

/// The name of a step's rule, its source, and the words of the pair that it touches.
fn explain(rule: Rule, site: &Site, knowledge: &Knowledge) -> (&'static str, String, Vec<Span>) {
    let Site { before, after, polarity, .. } = site;
    let [narrow, wide] = site.narrow_and_wide();
    let heads = || [before, after].iter().filter_map(|term| term.word().span).collect();
    let plain = |name, note: &str| (name, note.to_owned(), Vec::new());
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
                String::new(),
                [own(before, after), own(after, before)].concat(),
            )
        }
        Rule::Word => ("substitution", substitution([narrow, wide], *polarity, knowledge), heads()),
        Rule::Quantifier => {
            let [from, to] = [narrow, wide].map(|term| match english::quantifier(term) {
                text if text.is_empty() => "some".to_owned(),
                text => text,
            });
            ("quantifier", format!("“{from}” implies “{to}”."), heads())
        }
        Rule::Containment => {
            let [from, to] = [narrow, wide].map(english::text);
            let source = if narrow.form() == Form::Link { "WordNet" } else { "The calendar" };
            ("containment", format!("{source}: whatever is {from} is {to}."), heads())
        }
        Rule::Exclusion => {
            let opposite = wide.negated();
            let note =
                match knowledge.fact([narrow, &opposite]).filter(|_| narrow.form().is_lexical()) {
                    Some(fact) if fact.kinship == Kinship::Antonym => {
                        format!(
                            "{}: “{}” and “{}” are opposites.",
                            fact.source,
                            narrow.word().lemma,
                            opposite.word().lemma
                        )
                    }
                    Some(fact) if fact.kinship == Kinship::Alternative => {
                        format!(
                            "{}: nothing is both “{}” and “{}”.",
                            fact.source,
                            narrow.word().lemma,
                            opposite.word().lemma
                        )
                    }
                    _ => "The two cannot both hold.".to_owned(),
                };
            (
                "exclusion",
                note,
                [narrow, &opposite].iter().filter_map(|term| term.word().span).collect(),
            )
        }
        Rule::Converse => {
            ("converse", "The opposite comparison holds the other way round.".into(), heads())
        }
        Rule::Connective if narrow.form() == Form::And || wide.form() == Form::And => {
            plain("conjunction", "A conjunction holds just when each of its parts does.")
        }
        Rule::Connective => plain("disjunction", "A disjunction holds when one of its parts does."),
        Rule::SameScene => {
            plain("same scene", "The two texts are taken to speak of the same things.")
        }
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
            (name, format!("{} says that {said}.", premise(index, knowledge)), Vec::new())
        }
        Rule::Rewrite(index) => plain(REWRITES[index].name, REWRITES[index].reason),
    }
}

fn part(site: &Site) -> (&'static str, String, Vec<Span>) {
    let is_deletion = site.before.parts().len() > site.after.parts().len();
    let [long, short] =
        if is_deletion { [&site.before, &site.after] } else { [&site.after, &site.before] };
    let [extra, _] = long.difference(short);
    let parts: Vec<&Term> = extra.into_iter().map(|index| &long.parts()[index]).collect();
    let words = Vec::from_iter(parts.iter().map(|part| english::text(part))).join(" ");
    let spans = parts.iter().flat_map(|part| part.subterms()).filter_map(|term| term.word().span);
    let (name, note) = match (is_deletion, long.form()) {
        (_, Form::Or) => ("disjunction", format!("“{words}” is one alternative more.")),
        (true, _) => ("deletion", format!("In an upward place, “{words}” can be left out.")),
        (false, _) => ("insertion", format!("In a downward place, “{words}” can be put in.")),
    };
    (name, note, spans.collect())
}

fn substitution(terms: [&Term; 2], polarity: Polarity, knowledge: &Knowledge) -> String {
    let Some(fact) = knowledge.fact(terms) else { return String::new() };
    let [narrow, wide] = terms.map(|term| &term.word().lemma);
    let relation = match fact.kinship {
        Kinship::Synonym => {
            return format!("{}: “{narrow}” and “{wide}” mean the same.", fact.source);
        }
        Kinship::Hypernym if terms[0].form() == Form::Kind => "is a kind of",
        _ => "implies",
    };
    let direction = match polarity {
        Polarity::Down => "a downward place takes the narrower word",
        _ => "an upward place takes the wider word",
    };
    format!("{}: “{narrow}” {relation} “{wide}”, and {direction}.", fact.source)
}
