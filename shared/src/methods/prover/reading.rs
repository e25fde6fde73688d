//! A pair as the prover reads it, and the order in which it tries its means.

use std::borrow::Cow;

use super::arithmetic::Problem;
use super::conjecture::Conjecture;
use super::knowledge::Knowledge;
use super::search::Search;
use super::term::Term;
use super::translation::{parallel, read, repaired, spelt_out};
use super::{abstention, assumption, checker, counterexample, evidence, objections};
use crate::language::logic::check_length;
use crate::language::{Parse, Parser, is_foreign};
use crate::lexicon::WordNet;
use crate::methods::context::Context;
use crate::types::{Evidence, Pair, Side, Verdict};

pub struct Reading<'a> {
    pair: &'a Pair,
    wordnet: &'a WordNet,
    /// Of the texts as they are written.
    parses: [Cow<'a, Parse>; 2],
    /// By each text's own parse, and then by any that makes the two alike.
    terms: Vec<Terms<'a>>,
}

struct Terms<'a> {
    knowledge: Knowledge<'a>,
    hypothesis: Term,
    /// What they leave out, and a proof over them would miss.
    objection: Option<Evidence>,
}

impl<'a> Reading<'a> {
    /// Or why the pair cannot be read.
    pub fn of(context: &Context<'a>) -> Result<Self, String> {
        let wordnet = context.wordnet();
        let analysis = context.analysis;
        let pair = analysis.pair;
        if let Some(side) =
            Side::BOTH.into_iter().find(|&side| is_foreign(pair.text(side), &context.resources.idf))
        {
            return Err(format!("The {side} is not in English."));
        }
        for (side, parse) in Side::BOTH.iter().zip(analysis.parses()) {
            check_length(parse).map_err(|cause| format!("The {side} {cause}."))?;
        }
        let parser = analysis.parser();
        let parses = analysis.parses().each_ref().map(|parse| repaired(parse, parser, wordnet));
        let [premise, hypothesis] =
            [0, 1].map(|side| spelt_out(&parses[side], &parses[1 - side], parser, wordnet));
        let read = |parses| Terms::new(parses, parser, wordnet);
        let mut terms = vec![read([&premise, &hypothesis])];
        let alike = [parallel(&hypothesis, &premise), parallel(&premise, &hypothesis)];
        terms.extend(alike[0].iter().map(|hypothesis| read([&premise, hypothesis])));
        terms.extend(alike[1].iter().map(|premise| read([premise, &hypothesis])));
        Ok(Self { pair, wordnet, parses, terms })
    }

    fn problem(&self) -> Option<Problem<'_>> {
        Problem::new(self.pair, [&self.parses[0], &self.parses[1]], self.wordnet)
            .filter(|_| objections::comment(&self.parses[0]).is_none())
    }

    pub fn prove(&self) -> Verdict {
        let problem = self.problem();
        if let Some(proof) = problem.as_ref().and_then(Problem::prove) {
            return proof;
        }
        let mut obstacle = None;
        for terms in &self.terms {
            match terms.prove() {
                Ok(proof) => return proof,
                Err(cause) => _ = obstacle.get_or_insert(*cause),
            }
        }
        let of_words = || {
            self.unobjected()
                .next()
                .and_then(|it| counterexample::counterexample(&it.hypothesis, &it.knowledge))
        };
        let case = problem.as_ref().and_then(Problem::counterexample).or_else(of_words);
        Verdict { evidence: obstacle.into_iter().chain(case).collect(), ..Verdict::abstained("") }
    }

    pub fn conjecture(&self) -> Option<Conjecture> {
        match self.problem() {
            Some(problem) if problem.has_other_figures() => problem.conjecture(),
            _ => self
                .unobjected()
                .find_map(|it| assumption::conjecture(&it.hypothesis, &it.knowledge)),
        }
    }

    /// The most alike first.
    fn unobjected(&self) -> impl Iterator<Item = &Terms<'a>> {
        self.terms.iter().rev().filter(|terms| terms.objection.is_none())
    }
}

impl<'a> Terms<'a> {
    fn new(parses: [&Parse; 2], parser: &Parser, wordnet: &'a WordNet) -> Self {
        let [premises, hypotheses] = parses.map(|parse| read(parse, parser, wordnet));
        let objection = objections::objection(parses, &premises);
        Self {
            knowledge: Knowledge::new(premises, wordnet),
            hypothesis: Term::all(hypotheses),
            objection,
        }
    }

    /// Or why there is no proof.
    fn prove(&self) -> Result<Verdict, Box<Evidence>> {
        let Self { knowledge, hypothesis, objection } = self;
        if let Some(objection) = objection {
            return Err(Box::new(objection.clone()));
        }
        let mut searches = [Search::new(knowledge), Search::new(knowledge)];
        for (search, refutes) in searches.iter_mut().zip([false, true]) {
            if let Some(proof) = search.prove(hypothesis, refutes)
                && let Some(sites) = checker::check(&proof, hypothesis, knowledge)
            {
                return Ok(evidence::lines(&proof, &sites, knowledge).verdict());
            }
        }
        Err(Box::new(abstention::abstention(hypothesis, &searches[0], knowledge)))
    }
}
