//! A prover in natural logic: it edits the premise, one sound step at a time, until it has the
//! hypothesis or its denial.
//!
//! `translation` turns parses into terms, `search` strings `rules` into a proof, `checker` verifies the
//! proof without the search, and `english` says each line of it. `arithmetic` does the same for quantities.
//! Where there is no proof, `assumption` looks for one that lacks a single small step, and
//! `counterexample` for a case that shows why there is none.

mod abstention;
mod arithmetic;
mod assumption;
mod checker;
mod conjecture;
mod counterexample;
mod english;
mod evidence;
mod glossary;
mod knowledge;
mod lines;
mod monotonicity;
mod objections;
mod plain_nouns;
mod proof;
#[cfg(test)]
mod properties;
mod quantifier;
mod reading;
mod rules;
mod safe;
mod search;
mod site;
mod tense;
mod term;
mod translation;
mod vocabulary;
mod word;

use std::cell::OnceCell;

pub use conjecture::Conjecture;
use reading::Outcome;
use sequitur_language::Analysis;
use sequitur_language::lexicon::{Idf, WordNet};
use sequitur_types::{Label, Verdict};

/// The search for a proof of one pair. Its readers each need another share of it.
pub struct Attempt {
    outcome: Outcome,
    abstention: OnceCell<Verdict>,
}

impl Attempt {
    /// Searches for a proof. The counts of words tell whether the pair is in English.
    pub fn new(analysis: &Analysis<'_>, wordnet: &WordNet, idf: &Idf) -> Self {
        let outcome = reading::attempt(analysis, wordnet, idf);
        Self { outcome, abstention: OnceCell::new() }
    }

    /// What it proves, without the work of saying why it proves nothing.
    pub fn label(&self) -> Option<Label> {
        match &self.outcome {
            Outcome::Proved(proof) => proof.label.clone(),
            _ => None,
        }
    }

    /// The proof, or an abstention that says what stood in its way.
    pub fn verdict(&self, wordnet: &WordNet) -> Verdict {
        match &self.outcome {
            Outcome::Proved(proof) => proof.clone(),
            Outcome::Unproved(unproved) => {
                self.abstention.get_or_init(|| unproved.verdict(wordnet)).clone()
            }
            Outcome::Unread(cause) => Verdict::abstained(cause.clone()),
        }
    }

    /// What would be a proof, if an encoder confirmed one step of it.
    pub fn conjecture(&self, wordnet: &WordNet) -> Option<Conjecture> {
        match &self.outcome {
            Outcome::Unproved(unproved) => unproved.conjecture(wordnet),
            _ => None,
        }
    }
}

/// The rules that join one premise to another.
const JOINING: &[&str] = &[
    "contraposition", "contrast", "degree", "detachment", "only", "sequence", "syllogism", "tally",
    "transitivity",
];

/// Whether a proof does a sum, or puts two premises together.
pub fn sums_or_joins(proof: &Verdict) -> bool {
    let mut rules = proof.evidence.iter().flat_map(|step| &step.line).map(|line| &*line.rule);
    rules.any(|rule| arithmetic::RULES.contains(&rule) || JOINING.contains(&rule))
}
