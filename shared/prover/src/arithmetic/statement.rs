//! What a proof can start from: a clause of the premise, or what a sum makes of several.

use sequitur_types::{Message, message};

use super::clause::{Clause, clauses, sentences};
use super::frame::fits;
use super::sum::Sum;
use crate::quantity::{Dimension, Piece};

/// They mark a sentence as one about a total.
pub const TOTAL: &str = "total altogether together combined overall all";

#[derive(Clone)]
pub struct Statement {
    pub pieces: Vec<Piece>,
    pub derivation: Option<Derivation>,
    /// Whether nothing else in the premise may add to its quantities, or replace them.
    pub is_final: bool,
}

#[derive(Clone)]
pub struct Derivation {
    pub rule: &'static str,
    pub sums: Vec<Sum>,
    /// Why it holds, as a sentence.
    pub note: Message,
    /// Words that a hypothesis may add to the statement, and still say the same.
    pub idle: &'static str,
    /// Whether it has none of the premise's words, and was made since the hypothesis asks for it.
    pub is_in_own_words: bool,
}

impl Statement {
    pub fn derived(rule: &'static str, sums: &[Sum], parts: &[&[Piece]]) -> Self {
        let note = match Vec::from_iter(sums.iter().map(Sum::to_string)).join("; ") {
            sums if sums.is_empty() => {
                message!("same-figure", "The same figure, said another way.")
            }
            sums => shown(sums),
        };
        let is_in_own_words = parts[0].iter().all(|piece| piece.span.is_none());
        let derivation = Derivation { rule, sums: sums.to_vec(), note, idle: "", is_in_own_words };
        Self { pieces: parts.concat(), derivation: Some(derivation), is_final: true }
    }

    /// With the result of a `sum` between some words.
    pub fn of_sum(rule: &'static str, sum: Sum, before: &[&[Piece]], after: &[Piece]) -> Self {
        let rest = [std::slice::from_ref(&sum.result), after];
        Self::derived(rule, std::slice::from_ref(&sum), &[before, &rest].concat())
    }

    pub fn allowing(mut self, idle: &'static str) -> Self {
        self.derivation.iter_mut().for_each(|derivation| derivation.idle = idle);
        self
    }

    pub fn idle(&self) -> &'static str {
        self.derivation.as_ref().map_or("", |derivation| derivation.idle)
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.amount.is_some())
    }
}

/// The note of a step that is a sum, or a conversion of units.
pub fn shown(sum: String) -> Message {
    message!("sum", "Arithmetic: {sum}.", sum)
}

/// Each sentence of the premise that has a quantity, or its clauses where it can be cut.
pub fn stated(premise: &[Piece]) -> Vec<Statement> {
    let parts = Vec::from_iter(sentences(premise).into_iter().flat_map(|sentence| {
        match clauses(sentence) {
            Some(clauses) if clauses.len() > 1 => {
                clauses.into_iter().map(|it| (it.pieces(), Some(it))).collect()
            }
            clauses => vec![(sentence.to_vec(), clauses.and_then(|mut clauses| clauses.pop()))],
        }
    }));
    let statement = |(index, (pieces, clause)): (usize, &(Vec<Piece>, Option<Clause>))| {
        let mut others =
            parts.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, part)| part);
        let is_final = others.all(|(theirs, other)| {
            let are_parallel = clause
                .as_ref()
                .zip(other.as_ref())
                .is_some_and(|(one, other)| are_parallel(one, other));
            are_parallel || !pieces.iter().any(|own| theirs.iter().any(|it| may_bear_on(it, own)))
        });
        Statement { pieces: pieces.clone(), derivation: None, is_final }
    };
    parts.iter().enumerate().map(statement).filter(|it| it.quantities().next().is_some()).collect()
}

/// "The coat costs $80 and the hat $25."
pub fn are_parallel(one: &Clause, other: &Clause) -> bool {
    let is_named = |clause: &Clause| {
        !clause.subject.iter().any(|it| it.is("he she it they another") || it.amount.is_some())
    };
    one.has_verb_of(other) && !one.has_subject_of(other) && is_named(one) && is_named(other)
}

/// Whether one quantity may be a part of another, a change to it, or a later value of it.
pub fn may_bear_on(other: &Piece, own: &Piece) -> bool {
    let is_relative = other
        .amount
        .as_ref()
        .is_some_and(|it| matches!(it.dimension(), Dimension::Share | Dimension::Number));
    let as_value = Piece { key: own.key.clone(), ..other.clone() };
    fits(&as_value, own) || is_relative && own.is_measure()
}
