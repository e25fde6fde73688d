//! A prover in natural logic: it edits the premise, one sound step at a time, until it has the
//! hypothesis or its denial.
//!
//! `translation` turns parses into terms, `search` strings `rules` into a proof, `checker` verifies the
//! proof without the search, and `english` says each line of it.

mod abstention;
mod checker;
mod english;
mod evidence;
mod knowledge;
mod monotonicity;
mod objections;
mod proof;
#[cfg(test)]
mod properties;
mod quantifier;
mod rules;
mod safe;
mod search;
mod tense;
mod term;
mod translation;
mod vocabulary;
mod word;

use super::context::Context;
use super::method::Rule;
use super::profile::Profile;
use crate::language::logic::check_length;
use crate::language::{Parse, Parser, is_foreign};
use crate::lexicon::WordNet;
use crate::types::{Label, Resource, Side, Verdict};
use knowledge::Knowledge;
use search::Search;
use term::Term;

pub struct Prover;

impl Rule for Prover {
    const PROFILE: Profile = Profile::new("prover", "Natural logic. Edits the premise step by step into the hypothesis or its denial, or abstains.")
.needing(&[Resource::Analyser, Resource::WordNet]);

    fn judge(context: &Context<'_>) -> Verdict {
        verdict(context)
    }
}

pub fn verdict(context: &Context<'_>) -> Verdict {
    let wordnet = context.wordnet();
    let analysis = context.analysis;
    let foreign = || {
        Side::BOTH
            .into_iter()
            .find(|&side| is_foreign(analysis.pair.text(side), &context.resources.idf))
    };
    let verdict = analysis.proof.get_or_init(|| match foreign() {
        Some(side) => Verdict::abstained(format!("The {side} is not in English.")),
        None => prove(analysis.parses(), analysis.parser(), wordnet),
    });
    verdict.clone()
}

pub fn prove(parses: &[Parse; 2], parser: &Parser, wordnet: &WordNet) -> Verdict {
    for (side, parse) in Side::BOTH.iter().zip(parses) {
        if let Err(cause) = check_length(parse) {
            return Verdict::abstained(format!("The {side} {cause}."));
        }
    }
    let abstained = |evidence| Verdict { evidence: vec![evidence], ..Verdict::abstained("") };
    let parses = parses.each_ref().map(|parse| translation::repaired(parse, parser, wordnet));
    let [premises, hypotheses] = parses.each_ref().map(|parse| translation::read(parse, wordnet));
    if let Some(objection) = objections::objection([&parses[0], &parses[1]], &premises) {
        return abstained(objection);
    }
    let knowledge = Knowledge::new(premises, wordnet);
    let hypothesis = Term::all(hypotheses);

    let mut searches = [Search::new(&knowledge), Search::new(&knowledge)];
    for (search, label) in searches.iter_mut().zip([Label::Entailment, Label::Contradiction]) {
        let Some(proof) = search.prove(&hypothesis, label == Label::Contradiction) else {
            continue;
        };
        if let Some(sites) = checker::check(&proof, &hypothesis, &knowledge) {
            return Verdict::decided(label, evidence::evidence(&proof, &sites, &knowledge));
        }
    }
    abstained(abstention::abstention(&hypothesis, &searches[0], &knowledge))
}
