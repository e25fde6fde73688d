//! Ranges that overlap, so that the hypothesis may be true and may be false.

use sequitur_types::{Evidence, EvidenceKind, message};

use super::{Search, is_same, relation};
use crate::arithmetic::frame;
use crate::arithmetic::position::position;
use crate::quantity::{Amount, Dimension, VALUE, probes};

impl Search<'_> {
    /// Two figures that the premise allows, of which the hypothesis allows only the first.
    pub fn counterexample(&self) -> Option<Evidence> {
        let [statement] = self.statements else { return None };
        let slots = frame::slots(&statement.pieces, self.hypothesis, "")?;
        let mut differing = slots.iter().copied().filter(|slot| !is_same(*slot));
        let slot @ [given, claim] = differing.next().filter(|_| differing.next().is_none())?;
        let [ours, theirs] = [given.amount.as_ref()?, claim.amount.as_ref()?];
        let is_sharp = |it: &Amount| it.has_figure && it.possible == it.certain && !it.is_time();
        let is_open = is_sharp(ours)
            && is_sharp(theirs)
            && ours.dimension() == theirs.dimension()
            && given.key == VALUE
            && statement.quantities().count() == slots.len()
            && relation(slot).is_none();
        position(claim, self.hypothesis, self.parse).filter(|_| is_open)?;

        let range = ours.in_unit_of(theirs)?;
        let is_count = matches!(ours.dimension(), Dimension::Count(_));
        let mut figures = probes([&range, &theirs.possible, &theirs.certain]);
        figures.retain(|figure| range.contains(figure) && (figure.is_integer() || !is_count));
        figures.sort_by_key(|figure| !figure.is_integer());
        let [fitting, other] = [true, false].map(|is_claimed| {
            let figure = figures.iter().find(|it| theirs.possible.contains(it) == is_claimed);
            figure.map(|figure| theirs.unit.show(figure))
        });
        let note = message!(
            "range-is-open",
            "The premise allows {one}, and also {other}.",
            one = fitting?,
            other = other?
        );
        Some(Evidence::new(EvidenceKind::Counterexample, note, claim.span))
    }
}
