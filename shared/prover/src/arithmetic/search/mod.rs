//! Finds the statement that settles a hypothesis.

mod overlap;
mod rewording;

use sequitur_language::Parse;

use super::frame::{self, Slot};
use super::position::position;
use super::proof::Proof;
use super::statement::Statement;
use crate::lexicon::{OF_PASSING_TIME, OF_WORKING_TIME};
use crate::quantity::{
    Amount, DAY, Dimension, MONTHS, Piece, Relation, SECONDS, VALUE, has, whole,
};

pub struct Search<'a> {
    /// Those that were derived come first.
    pub statements: &'a [Statement],
    pub hypothesis: &'a [Piece],
    pub parse: &'a Parse,
}

impl<'a> Search<'a> {
    /// From a statement with the hypothesis's own words. Two that disagree prove nothing.
    pub fn prove(&self) -> Option<Proof<'a>> {
        let mut proofs = self.statements.iter().filter_map(|statement| {
            let slots = frame::slots(&statement.pieces, self.hypothesis, statement.idle())?;
            let drops_time = statement.quantities().count() > slots.len();
            // Who ran 5 km on Monday ran more than 3 km, but may have run more than 6.
            let is_safe = |[given, claim]: &Slot<'_>| {
                let is_floor = claim.amount.as_ref().is_some_and(|it| it.possible.high.is_none());
                claim.is_time() || claim.key != VALUE || is_floor || is_same([given, claim])
            };
            let is_all_time = statement.quantities().all(Piece::is_time);
            let keeps_truth = slots.iter().all(is_safe);
            self.settle(statement, slots)
                .filter(|proof| !drops_time || is_all_time || keeps_truth && !proof.refutes)
        });
        let first = proofs.next()?;
        proofs.all(|proof| proof.refutes == first.refutes).then_some(first)
    }

    /// Three days of work are not 72 hours, two weeks of leave are not 14 days, and neither the minutes of
    /// a meeting nor the degrees of a scholar measure anything.
    fn may_convert(&self, amounts @ [given, claim]: [&Amount; 2]) -> bool {
        let says = |words| has(self.hypothesis, words);
        let is_in_days =
            amounts.map(|it| *it.dimension() != SECONDS || it.unit.scale >= whole(DAY));
        let is_spent = is_in_days[0] == is_in_days[1] && has(self.hypothesis, "for in spend spent");
        match [given.dimension(), claim.dimension()] {
            [one, other] if one == other && given.unit.scale == claim.unit.scale => true,
            [Dimension::Degrees, _] | [_, Dimension::Degrees] => {
                has(self.hypothesis, "is was temperature")
            }
            [&SECONDS, &SECONDS] if is_in_days.contains(&true) && says(&OF_WORKING_TIME) => false,
            [&SECONDS | &MONTHS, &SECONDS | &MONTHS] => says(&OF_PASSING_TIME) || is_spent,
            _ => true,
        }
    }

    /// The proof that some `slots` give, if each of them may be compared where it stands.
    fn settle(&self, statement: &'a Statement, slots: Vec<Slot<'a>>) -> Option<Proof<'a>> {
        let is_derived = statement.derivation.is_some();
        let is_reworded = |[given, claim]: &Slot<'_>| !given.text.eq_ignore_ascii_case(&claim.text);
        let mut refutes = false;
        for &slot in slots.iter().filter(|slot| is_derived || is_reworded(slot)) {
            let [given, claim] = [slot[0].amount.as_ref()?, slot[1].amount.as_ref()?];
            let relation =
                relation(slot).filter(|_| given.has_figure && self.may_convert([given, claim]))?;
            // Two ways to say one measure may change places anywhere. Bare figures may be names.
            let has_unit = *given.dimension() != Dimension::Number;
            if is_same(slot) && (!is_derived && has_unit || !is_reworded(&slot) && slots.len() > 1)
            {
                continue;
            }
            let position = position(slot[1], self.hypothesis, self.parse)?;
            // "Closed after five" holds of every later hour, and not of some.
            let is_open_time = given.is_time() && !given.possible.is_bounded();
            // Forty cars are not four hundred, but a text that counts some need not have counted all.
            let are_counts = !is_derived && is_count(given) && is_count(claim);
            let is_part = (position.has_parts || is_count(claim))
                && !is_derived
                && claim.value().is_some()
                && given.in_unit_of(claim).is_some_and(|it| claim.possible.is_below(&it));
            refutes |= relation == Relation::Excludes;
            let needs_one = is_open_time || relation == Relation::Excludes;
            if !statement.is_final || are_counts || is_part || needs_one && !position.is_unique {
                return None;
            }
        }
        let differing = slots.iter().filter(|slot| !is_same(**slot)).count();
        let is_needed = is_derived || slots.iter().any(is_reworded);
        let is_enough = is_needed && !slots.is_empty() && (!refutes || differing == 1);
        is_enough.then_some(Proof { statement, slots, refutes })
    }
}

fn relation([given, claim]: Slot<'_>) -> Option<Relation> {
    given.amount.as_ref()?.relation(claim.amount.as_ref()?)
}

pub fn is_same([given, claim]: Slot<'_>) -> bool {
    let amounts = given.amount.as_ref().zip(claim.amount.as_ref());
    amounts.is_some_and(|(given, claim)| given.says_the_same_as(claim))
}

fn is_count(amount: &Amount) -> bool {
    matches!(amount.dimension(), Dimension::Count(_)) && amount.value().is_some()
}
