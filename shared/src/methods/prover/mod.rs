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
mod knowledge;
mod lines;
mod monotonicity;
mod objections;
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

use super::context::Context;
use super::method::Rule;
use super::profile::Profile;
use crate::types::{ProofLine, Resource, Verdict};
use reading::Reading;

pub struct Prover;

impl Rule for Prover {
    const PROFILE: Profile = Profile::new("prover", "Natural logic and arithmetic. Edits the premise step by step into the hypothesis or its denial, or abstains.")
.needing(&[Resource::Analyser, Resource::WordNet]);

    fn judge(context: &Context<'_>) -> Verdict {
        verdict(context)
    }
}

pub fn verdict(context: &Context<'_>) -> Verdict {
    let prove = || Reading::of(context).map_or_else(Verdict::abstained, |reading| reading.prove());
    context.analysis.proof.get_or_init(prove).clone()
}

/// What would be a proof, if an encoder vouched for one step of it.
pub fn conjecture(context: &Context<'_>) -> Option<Conjecture> {
    verdict(context).label.is_none().then(|| Reading::of(context).ok()?.conjecture())?
}

/// The rules that join one premise to another.
const JOINING: &[&str] =
    &["contraposition", "degree", "detachment", "only", "sequence", "syllogism", "transitivity"];

/// Whether a proof does a sum, or puts two premises together.
pub fn reckons(proof: &Verdict) -> bool {
    uses(proof, arithmetic::RULES) || uses(proof, JOINING)
}

/// Whether a proof rests on an encoder's word.
pub fn is_conditional(proof: &Verdict) -> bool {
    uses(proof, &[ProofLine::ASSUMPTION])
}

fn uses(proof: &Verdict, rules: &[&str]) -> bool {
    proof.evidence.iter().flat_map(|step| &step.line).any(|line| rules.contains(&&*line.rule))
}
