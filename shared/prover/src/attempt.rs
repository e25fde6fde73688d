//! The order in which the prover tries its means on a pair.

use std::cell::OnceCell;
use std::iter::once;

use sequitur_language::lexicon::{Idf, WordNet};
use sequitur_language::logic::check_length;
use sequitur_language::{Analysis, Parse, is_foreign};
use sequitur_types::{Evidence, Label, Message, Side, Verdict, message};

use super::abstention::abstention;
use super::arithmetic::Problem;
use super::assumption::conjecture;
use super::counterexample::counterexample;
use super::objections;
use super::reading::Reading;
use super::review::Review;
use super::search::{Failure, Search};
use super::translation::{parallel, repaired};

/// The search for a proof of one pair. Its readers each need another share of it.
#[derive(Default)]
pub struct Attempt {
    proof: Option<Review>,
    verdict: OnceCell<Verdict>,
    /// What kept it from searching.
    objection: Option<Evidence>,
    problem: Option<Problem>,
    /// Each reading in which the searches for a proof and for a refutation failed: by the texts' own
    /// parses, and then by any that make the two alike.
    failures: Vec<(Reading, [Failure; 2])>,
}

impl Attempt {
    /// Searches for a proof. The counts of words tell whether the pair is in English.
    pub fn new(analysis: &Analysis<'_>, wordnet: &WordNet, idf: &Idf) -> Self {
        if let Err(cause) = check_readable(analysis, idf) {
            return Self { verdict: Verdict::abstained(cause).into(), ..Self::default() };
        }
        let parses =
            analysis.parses().each_ref().map(|it| repaired(it, analysis.parser(), wordnet));
        let objection = objections::to_any_proof(parses.each_ref(), wordnet);
        if objection.is_some() {
            return Self { objection, ..Self::default() };
        }
        let problem = Problem::new(analysis.pair, parses.each_ref(), wordnet);
        let mut attempt = Self { problem, ..Self::default() };
        let texts = Side::BOTH.map(|side| analysis.pair.text(side).to_owned());
        attempt.proof = (attempt.problem.as_ref().and_then(Problem::prove)).or_else(|| {
            alike(&parses)
                .find_map(|it| attempt.prove(Reading::new(texts.clone(), it, wordnet), wordnet))
        });
        attempt
    }

    fn prove(&mut self, reading: Reading, wordnet: &WordNet) -> Option<Review> {
        if let Some(objection) = objections::to_logic(reading.parses.each_ref(), &reading.premises)
        {
            self.objection.get_or_insert(objection);
            return None;
        }
        let knowledge = reading.knowledge(wordnet);
        let mut searches = [Search::new(&knowledge), Search::new(&knowledge)];
        let mut both = searches.iter_mut().zip([false, true]);
        let proof = both.find_map(|(search, refutes)| {
            reading.review(&search.prove(&reading.hypothesis, refutes)?, &knowledge)
        });
        self.failures.push((reading, searches.map(|search| search.failure)));
        proof
    }

    /// What it proves, without the work of saying why it proves nothing.
    pub fn label(&self) -> Option<Label> {
        self.proof.as_ref()?.proof.label.clone()
    }

    /// The proof, or an abstention with its obstacle and any counter-example.
    pub fn verdict(&self, wordnet: &WordNet) -> Verdict {
        let unproved = || {
            let obstacle = self.objection.clone().or_else(|| {
                let (reading, [failure, _]) = self.failures.first()?;
                Some(abstention(&reading.hypothesis, failure, &reading.knowledge(wordnet)))
            });
            let case = self.problem.as_ref().and_then(Problem::counterexample).or_else(|| {
                let mut readings = self.failures.iter().rev();
                readings.find_map(|(it, _)| counterexample(&it.hypothesis, &it.knowledge(wordnet)))
            });
            Verdict::abstained("").with_evidence(obstacle.into_iter().chain(case).collect())
        };
        self.proof
            .as_ref()
            .map_or_else(|| self.verdict.get_or_init(unproved), |it| &it.proof)
            .clone()
    }

    /// The proof with what to ask an encoder about it, or else one that lacks only an encoder's word.
    pub fn review(&self, wordnet: &WordNet) -> Option<Review> {
        self.proof.clone().or_else(|| match &self.problem {
            Some(problem) if problem.has_other_figures() => problem.conjecture(),
            _ => self
                .failures
                .iter()
                .rev()
                .find_map(|(reading, failures)| conjecture(reading, failures, wordnet)),
        })
    }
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

/// The two parses, and then each with the other's tree.
fn alike(parses: &[Parse; 2]) -> impl Iterator<Item = [Parse; 2]> {
    let changed = [1, 0].into_iter().filter_map(|side| {
        let mut alike = parses.clone();
        alike[side] = parallel(&parses[side], &parses[1 - side])?;
        Some(alike)
    });
    once(parses.clone()).chain(changed)
}
