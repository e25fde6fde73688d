//! A statement with other words than the hypothesis. The proof from it holds only if the premise says
//! of its quantities what the hypothesis says of its own.

use num_traits::Zero;

use super::{Search, is_same, relation};
use crate::arithmetic::frame::{Slot, fits, is_alike};
use crate::arithmetic::proof::Proof;
use crate::arithmetic::statement::{Statement, may_bear_on};
use crate::arithmetic::sum::in_base;
use crate::quantity::{Dimension, Piece, Relation, has};

impl<'a> Search<'a> {
    /// From the statement that was made for the hypothesis, or else the first whose words are closest.
    pub fn conjecture(&self) -> Option<Proof<'a>> {
        let candidates =
            self.statements.iter().filter_map(|it| Some((it, self.slots_by_kind(it)?)));
        let (statement, slots) = candidates.rev().max_by_key(|(statement, _)| {
            let is_asked = statement.derivation.as_ref().is_some_and(|it| it.is_in_own_words);
            (is_asked, self.shared_words(statement))
        })?;
        let proof = self.settle(statement, slots)?;
        let may_be_true =
            |slot: &Slot<'_>| !is_same(*slot) && self.may_mean_another(slot[1], statement);
        (!proof.refutes || !proof.slots.iter().any(may_be_true)).then_some(proof)
    }

    /// For each quantity of the hypothesis, the statement's only one of that kind.
    fn slots_by_kind(&self, statement: &'a Statement) -> Option<Vec<Slot<'a>>> {
        let is_per_item = has(self.hypothesis, "each every per apiece");
        let is_apt = match &statement.derivation {
            Some(derivation) => !is_per_item || derivation.rule != "product",
            // What a night costs, or a shirt and a tie, is not what a stay costs, or a shirt.
            None => {
                let rest = statement.pieces.splitn(2, Piece::is_measure).nth(1).unwrap_or_default();
                is_per_item
                    || ["each apiece per a an", "and"]
                        .iter()
                        .all(|&it| !has(rest, it) || has(self.hypothesis, it))
            }
        };
        // Without the same words around it, a bare 2015 may be anything.
        let is_bare = |piece: &Piece| piece.dimension() == Some(&Dimension::Number);
        let slot = |claim: &'a Piece| {
            let mut fitting = statement.quantities().filter(|own| fits(own, claim));
            let given = fitting.next().filter(|_| fitting.next().is_none())?;
            (is_apt && (!is_bare(given) || is_bare(claim))).then_some([given, claim])
        };
        self.hypothesis.iter().filter(|it| it.amount.is_some()).map(slot).collect()
    }

    fn shared_words(&self, statement: &Statement) -> usize {
        let is_telling =
            |word: &&Piece| word.amount.is_none() && word.key.len() > 1 && !word.is("the");
        let is_shared = |word: &&Piece| statement.pieces.iter().any(|own| is_alike(own, word));
        self.hypothesis.iter().filter(is_telling).filter(is_shared).count()
    }

    /// Whether a `claim` may be about another figure than that of the `chosen` statement.
    fn may_mean_another(&self, claim: &Piece, chosen: &Statement) -> bool {
        let is_stated = chosen.derivation.is_none();
        // A part of a total is no rival for a claim of "less than" that total.
        let is_rival = |other: &&Statement| {
            !std::ptr::eq(*other, chosen)
                && (is_stated || other.derivation.is_some() || in_base(claim).is_some())
        };
        let allows =
            |own: &Piece| fits(own, claim) && relation([own, claim]) != Some(Relation::Excludes);
        let has_parts = || {
            chosen.quantities().filter(|own| own.is_measure() && may_bear_on(own, claim)).count()
                > 1
        };
        self.statements.iter().filter(is_rival).flat_map(Statement::quantities).any(allows)
            || is_stated && (has_parts() || self.is_some_sum(claim))
    }

    /// Whether two of the premise's figures make a `claim`, in a story that was not understood.
    fn is_some_sum(&self, claim: &Piece) -> bool {
        let Some(claimed) = in_base(claim) else { return false };
        let stated = self.statements.iter().filter(|it| it.derivation.is_none());
        let figures = Vec::from_iter(stated.flat_map(Statement::quantities).filter_map(in_base));
        figures.iter().enumerate().any(|(index, one)| {
            let mut others = figures[..index].iter().chain(&figures[index + 1..]);
            others.any(|other| {
                [one + other, one - other, one * other].contains(&claimed)
                    || !other.is_zero() && one / other == claimed
            })
        })
    }
}
