//! A pair as the prover reads it, and the order in which it tries its means.

use std::borrow::Cow;
use std::iter::once;

use sequitur_language::lexicon::{Idf, WordNet};
use sequitur_language::logic::check_length;
use sequitur_language::{Analysis, Parse, is_foreign};
use sequitur_types::{Evidence, Message, Side, Verdict, message};

use super::arithmetic::Problem;
use super::conjecture::Conjecture;
use super::knowledge::Knowledge;
use super::search::{Failure, Search};
use super::term::Term;
use super::translation::{parallel, read, repaired, spelt_out};
use super::{abstention, assumption, checker, counterexample, evidence, objections};

pub enum Outcome {
    Proved(Verdict),
    Unproved(Unproved),
    /// With the reason.
    Unread(Message),
}

/// What the search leaves behind, for a counter-example or an assumed step to start from.
pub struct Unproved {
    problem: Option<Problem>,
    /// By each text's own parse, and then by any that makes the two alike.
    readings: Vec<Reading>,
}

struct Reading {
    premises: Vec<Term>,
    hypothesis: Term,
    /// Of the searches for a proof and for a refutation, or what kept them from being made.
    failures: Result<[Failure; 2], Evidence>,
}

pub fn attempt(analysis: &Analysis<'_>, wordnet: &WordNet, idf: &Idf) -> Outcome {
    if let Err(cause) = check_readable(analysis, idf) {
        return Outcome::Unread(cause);
    }
    let parser = analysis.parser();
    let parses = analysis.parses().each_ref().map(|parse| repaired(parse, parser, wordnet));
    let problem = match objections::comment(&parses[0]) {
        None => Problem::new(analysis.pair, [&parses[0], &parses[1]], wordnet),
        Some(_) => None,
    };
    if let Some(proof) = problem.as_ref().and_then(Problem::prove) {
        return Outcome::Proved(proof);
    }

    let own = [0, 1].map(|side| spelt_out(&parses[side], &parses[1 - side], parser, wordnet));
    let terms = own.each_ref().map(|parse| read(parse, parser, wordnet));
    let as_written = || ([0, 1].map(|side| Cow::Borrowed(&*own[side])), terms.clone());
    let alike = [1, 0].into_iter().filter_map(|side| {
        let parse = parallel(&own[side], &own[1 - side])?;
        let (mut parses, mut terms) = as_written();
        terms[side] = read(&parse, parser, wordnet);
        parses[side] = Cow::Owned(parse);
        Some((parses, terms))
    });
    let mut readings = Vec::new();
    for ([premise, hypothesis], terms) in once(as_written()).chain(alike) {
        match prove([&premise, &hypothesis], terms, wordnet) {
            Ok(proof) => return Outcome::Proved(proof),
            Err(reading) => readings.push(*reading),
        }
    }
    Outcome::Unproved(Unproved { problem, readings })
}

fn check_readable(analysis: &Analysis<'_>, idf: &Idf) -> Result<(), Message> {
    let is_foreign = |&side: &Side| is_foreign(analysis.pair.text(side), idf);
    if let Some(side) = Side::BOTH.into_iter().find(is_foreign) {
        return Err(message!("side-not-english", "The {side} is not in English.", side));
    }
    for (side, parse) in Side::BOTH.iter().zip(analysis.parses()) {
        check_length(parse).map_err(|cause| cause.of(*side))?;
    }
    Ok(())
}

fn prove(
    parses: [&Parse; 2],
    [premises, hypotheses]: [Vec<Term>; 2],
    wordnet: &WordNet,
) -> Result<Verdict, Box<Reading>> {
    let hypothesis = Term::all(hypotheses);
    if let Some(objection) = objections::objection(parses, &premises) {
        return Err(Box::new(Reading { premises, hypothesis, failures: Err(objection) }));
    }
    let knowledge = Knowledge::new(premises, wordnet);
    let mut searches = [Search::new(&knowledge), Search::new(&knowledge)];
    for (search, refutes) in searches.iter_mut().zip([false, true]) {
        if let Some(proof) = search.prove(&hypothesis, refutes)
            && let Some(sites) = checker::check(&proof, &hypothesis, &knowledge)
        {
            return Ok(evidence::lines(&proof, &sites, &knowledge).verdict());
        }
    }
    let failures = Ok(searches.map(Search::into_failure));
    Err(Box::new(Reading { premises: knowledge.premises, hypothesis, failures }))
}

impl Unproved {
    /// The abstention, with its obstacle and any counter-example.
    pub fn verdict(&self, wordnet: &WordNet) -> Verdict {
        let obstacle = self.readings.first().map(|reading| match &reading.failures {
            Ok([failure, _]) => {
                abstention::abstention(&reading.hypothesis, failure, &reading.knowledge(wordnet))
            }
            Err(objection) => objection.clone(),
        });
        let of_words = || {
            let (reading, _) = self.searched().next()?;
            counterexample::counterexample(&reading.hypothesis, &reading.knowledge(wordnet))
        };
        let case = self.problem.as_ref().and_then(Problem::counterexample).or_else(of_words);
        Verdict::abstained("").with_evidence(obstacle.into_iter().chain(case).collect())
    }

    pub fn conjecture(&self, wordnet: &WordNet) -> Option<Conjecture> {
        match &self.problem {
            Some(problem) if problem.has_other_figures() => problem.conjecture(),
            _ => self.searched().find_map(|(reading, failures)| {
                assumption::conjecture(&reading.hypothesis, failures, &reading.knowledge(wordnet))
            }),
        }
    }

    /// The most alike first.
    fn searched(&self) -> impl Iterator<Item = (&Reading, &[Failure; 2])> {
        self.readings.iter().rev().filter_map(|it| Some((it, it.failures.as_ref().ok()?)))
    }
}

impl Reading {
    fn knowledge<'a>(&self, wordnet: &'a WordNet) -> Knowledge<'a> {
        Knowledge::new(self.premises.clone(), wordnet)
    }
}
