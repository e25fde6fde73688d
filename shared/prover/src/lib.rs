//! A prover in natural logic: it edits the premise, one sound step at a time, until it has the
//! hypothesis or its denial.
//!
//! `translation` turns parses into terms, `search` strings `rules` into a proof, `checker` verifies the
//! proof without the search, and `english` says each line of it. `arithmetic` does the same for what
//! `quantity` reads. A checked proof may still rest on a wrong reading, so `review` words the steps that
//! an encoder can confirm. Where there is no proof, `assumption` looks for one that lacks a single small
//! step, and `counterexample` for a case that shows why there is none.

mod abstention;
mod arithmetic;
mod assumption;
mod attempt;
mod checker;
mod counterexample;
mod english;
mod evidence;
mod idioms;
mod knowledge;
mod laws;
mod lexicon;
mod lines;
mod monotonicity;
mod objections;
mod proof;
#[cfg(test)]
mod properties;
mod quantifier;
mod quantity;
mod reading;
mod review;
mod rules;
mod search;
mod signature;
mod site;
mod tense;
mod term;
mod translation;
mod word;

pub use attempt::Attempt;
pub use review::{Doubt, Review};
