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

pub use conjecture::Conjecture;

use std::cell::OnceCell;

use super::context::Context;
use super::method::Rule;
use super::profile::Profile;
use crate::types::{Label, Resource, Verdict};
use reading::Outcome;

pub struct Prover;

impl Rule for Prover {
    const PROFILE: Profile = Profile::new("prover", "Natural logic and arithmetic. Edits the premise step by step into the hypothesis or its denial, or abstains.")
.needing(&[Resource::Analyser, Resource::WordNet]);

    fn judge(context: &Context<'_>) -> Verdict {
        verdict(context)
    }
}

/// What has been worked out for one pair. Three methods read it, and each needs another share.
struct Memo {
    outcome: Outcome,
    abstention: OnceCell<Verdict>,
}

fn memo<'a>(context: &Context<'a>) -> &'a Memo {
    let attempt = || Memo { outcome: reading::attempt(context), abstention: OnceCell::new() };
    let memo = context.analysis.proving.get_or_init(|| Box::new(attempt()));
    memo.downcast_ref().expect("only the prover fills it")
}

/// What it proves, without the work of saying why it proves nothing.
pub fn label(context: &Context<'_>) -> Option<Label> {
    match &memo(context).outcome {
        Outcome::Proved(proof) => proof.label.clone(),
        _ => None,
    }
}

pub fn verdict(context: &Context<'_>) -> Verdict {
    match &memo(context).outcome {
        Outcome::Proved(proof) => proof.clone(),
        Outcome::Unproved(unproved) => {
            memo(context).abstention.get_or_init(|| unproved.verdict(context.wordnet())).clone()
        }
        Outcome::Unread(cause) => Verdict::abstained(cause),
    }
}

/// What would be a proof, if an encoder vouched for one step of it.
pub fn conjecture(context: &Context<'_>) -> Option<Conjecture> {
    match &memo(context).outcome {
        Outcome::Unproved(unproved) => unproved.conjecture(context.wordnet()),
        _ => None,
    }
}

/// The rules that join one premise to another.
const JOINING: &[&str] = &[
    "contraposition", "contrast", "degree", "detachment", "only", "sequence", "syllogism", "tally",
    "transitivity",
];

/// Whether a proof does a sum, or puts two premises together.
pub fn reckons(proof: &Verdict) -> bool {
    let mut rules = proof.evidence.iter().flat_map(|step| &step.line).map(|line| &*line.rule);
    rules.any(|rule| arithmetic::RULES.contains(&rule) || JOINING.contains(&rule))
}
