//! Finds the statement that settles a hypothesis.

use num_traits::Zero;

use super::amount::{Amount, Relation};
use super::frame::{self, Slot, fits, is_alike};
use super::piece::{Piece, VALUE, has};
use super::position::position;
use super::proof::Proof;
use super::range::probes;
use super::statement::{Statement, may_bear_on};
use super::sum::in_base;
use super::unit::Dimension;
use crate::language::Parse;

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

    /// Where the ranges overlap: two figures that the premise allows, of which the hypothesis allows
    /// only the first. With them comes the hypothesis's quantity.
    pub fn open_figures(&self) -> Option<([String; 2], &'a Piece)> {
        let [statement] = self.statements else { return None };
        let slots = frame::slots(&statement.pieces, self.hypothesis, "")?;
        let [slot @ [given, claim]] =
            Vec::from_iter(slots.iter().copied().filter(|slot| !is_same(*slot)))[..]
        else {
            return None;
        };
        let [ours, theirs] = [given.amount.as_ref()?, claim.amount.as_ref()?];
        let is_sharp = |amount: &Amount| {
            amount.has_figure && amount.possible == amount.certain && !amount.is_time()
        };
        let is_open = is_sharp(ours)
            && is_sharp(theirs)
            && ours.dimension() == theirs.dimension()
            && given.key == VALUE
            && statement.quantities().count() == slots.len()
            && relation(slot).is_none();
        position(claim, self.hypothesis, self.parse).filter(|_| is_open)?;
        let range = ours.in_unit_of(theirs)?;
        let mut figures = probes([&range, &theirs.possible, &theirs.certain]);
        figures.retain(|figure| {
            range.contains(figure)
                && (figure.is_integer() || !matches!(ours.dimension(), Dimension::Count(_)))
        });
        figures.sort_by_key(|figure| !figure.is_integer());
        let allowed = |is_claimed| {
            Some(
                theirs
                    .unit
                    .show(figures.iter().find(|it| theirs.possible.contains(it) == is_claimed)?),
            )
        };
        Some(([allowed(true)?, allowed(false)?], claim))
    }

    /// From the statement whose words are closest. It holds only if the premise says of that
    /// statement's quantities what the hypothesis says of its own.
    pub fn conjecture(&self) -> Option<Proof<'a>> {
        let claims = Vec::from_iter(self.hypothesis.iter().filter(|it| it.amount.is_some()));
        let is_per_item = has(self.hypothesis, "each every per apiece");
        let slots = |statement: &'a Statement| {
            let slot = |claim: &&'a Piece| {
                let [given] =
                    Vec::from_iter(statement.quantities().filter(|own| fits(own, claim)))[..]
                else {
                    return None;
                };
                // Without the same words around it, a bare 2015 may be anything.
                let is_bare = |it: &Piece| {
                    it.amount.as_ref().is_some_and(|it| *it.dimension() == Dimension::Number)
                };
                (!is_bare(given) || is_bare(claim)).then_some([given, *claim])
            };
            let is_apt = match &statement.derivation {
                Some(derivation) => !is_per_item || derivation.rule != "product",
                None => is_per_item || !has(&statement.pieces, "each apiece"),
            };
            claims.iter().map(slot).collect::<Option<Vec<_>>>().filter(|_| is_apt)
        };
        let closeness = |statement: &Statement| {
            let words = self
                .hypothesis
                .iter()
                .filter(|it| it.amount.is_none() && it.key.len() > 1 && !it.is("the"));
            words
                .filter(|word| {
                    statement.pieces.iter().any(|own| {
                        is_alike(own, word) && own.is_verb == word.is_verb || own.key == word.key
                    })
                })
                .count()
        };
        let candidates = Vec::from_iter(
            self.statements.iter().filter_map(|it| Some((closeness(it), it, slots(it)?))),
        );
        let is_asked = |statement: &Statement| {
            statement.derivation.as_ref().is_some_and(|it| it.is_in_own_words)
        };
        let (_, statement, slots) =
            candidates.iter().rev().max_by_key(|(closeness, it, _)| (is_asked(it), *closeness))?;
        let proof = self.settle(statement, slots.clone())?;
        let is_doubtful = proof.refutes
            && proof
                .slots
                .iter()
                .any(|slot| !is_same(*slot) && self.may_be_meant(slot[1], statement));
        (!is_doubtful).then_some(proof)
    }

    /// Whether a `claim` fits a figure beside those of `chosen`, or a sum of two that was not understood.
    fn may_be_meant(&self, claim: &Piece, chosen: &Statement) -> bool {
        let others = self.statements.iter().filter(|it| !std::ptr::eq(*it, chosen));
        let is_rival = |other: &&Statement| {
            chosen.derivation.is_none()
                || other.derivation.is_some()
                || claim.amount.as_ref().is_some_and(|it| it.value().is_some())
        };
        let fits_other = others
            .filter(is_rival)
            .flat_map(Statement::quantities)
            .any(|own| fits(own, claim) && relation([own, claim]) != Some(Relation::Excludes));
        let stated = self
            .statements
            .iter()
            .filter(|it| it.derivation.is_none())
            .flat_map(Statement::quantities);
        let figures = Vec::from_iter(stated.filter_map(in_base));
        let is_sum = chosen.derivation.is_none()
            && in_base(claim).is_some_and(|claimed| {
                let pairs = figures.iter().enumerate().flat_map(|(at, one)| {
                    figures[..at].iter().map(move |other| [[one, other], [other, one]])
                });
                pairs.flatten().any(|[one, other]| {
                    [one + other, one - other, one * other].contains(&claimed)
                        || !other.is_zero() && one / other == claimed
                })
            });
        let measures = Vec::from_iter(chosen.quantities().filter(|it| it.is_measure()));
        let is_part = chosen.derivation.is_none()
            && measures.iter().filter(|own| may_bear_on(own, claim)).count() > 1;
        fits_other || is_sum || is_part
    }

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
