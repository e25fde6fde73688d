//! A proof, as the search writes it and the checker reads it.

use super::rules::Rule;
use super::term::Term;

#[derive(Debug, Clone)]
pub struct Proof {
    /// Whether it proves the hypothesis false.
    pub refutes: bool,
    /// One for each conjunct of what it proves.
    pub chains: Vec<Chain>,
}

/// Sentences of which each follows from the one before.
#[derive(Debug, Clone)]
pub struct Chain {
    /// The index of the premise that it starts from.
    pub premise: usize,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub rule: Rule,
    pub result: Term,
}

impl Chain {
    pub fn last<'a>(&'a self, premises: &'a [Term]) -> &'a Term {
        self.steps.last().map_or(&premises[self.premise], |step| &step.result)
    }
}

impl Rule {
    pub fn giving(self, result: &Term) -> Step {
        Step { rule: self, result: result.clone() }
    }
}

/// What a proof must arrive at: all of these for an entailment, and the one for a refutation.
pub fn goals(hypothesis: &Term, refutes: bool) -> Vec<Term> {
    if refutes { vec![hypothesis.negated()] } else { hypothesis.conjuncts() }
}
