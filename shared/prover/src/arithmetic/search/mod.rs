//! Finds the statement that settles a hypothesis.

mod overlap;
mod rewording;

use sequitur_language::Parse;

use super::amount::{Amount, Relation};
use super::frame::{self, Slot};
use super::piece::{Piece, VALUE};
use super::position::position;
use super::proof::Proof;
use super::statement::Statement;
use super::unit::Dimension;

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

    /// The proof that some `slots` give, if each of them may be compared where it stands.
    fn settle(&self, statement: &'a Statement, slots: Vec<Slot<'a>>) -> Option<Proof<'a>> {
        let is_derived = statement.derivation.is_some();
        let is_reworded = |[given, claim]: &Slot<'_>| !given.text.eq_ignore_ascii_case(&claim.text);
        let mut refutes = false;
        for &slot in slots.iter().filter(|slot| is_derived || is_reworded(slot)) {
            let [given, claim] = [slot[0].amount.as_ref()?, slot[1].amount.as_ref()?];
            let relation = relation(slot).filter(|_| given.has_figure)?;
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
            if !statement.is_final
                || are_counts
                || is_part
                || (is_open_time || relation == Relation::Excludes) && !position.is_unique
            {
                return None;
            }
        }
        let differing = slots.iter().filter(|slot| !is_same(**slot)).count();
        let is_needed = is_derived || slots.iter().any(is_reworded);
        (is_needed && !slots.is_empty() && (!refutes || differing == 1)).then_some(Proof {
            statement,
            slots,
            refutes,
        })
    }
}

fn relation([given, claim]: Slot<'_>) -> Option<Relation> {
    given.amount.as_ref()?.relation(claim.amount.as_ref()?)
}

pub fn is_same([given, claim]: Slot<'_>) -> bool {
    given
        .amount
        .as_ref()
        .zip(claim.amount.as_ref())
        .is_some_and(|(given, claim)| given.says_the_same_as(claim))
}

fn is_count(amount: &Amount) -> bool {
    matches!(amount.dimension(), Dimension::Count(_)) && amount.value().is_some()
}
