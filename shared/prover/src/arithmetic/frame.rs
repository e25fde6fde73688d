//! What two sentences say apart from their quantities. Arithmetic compares only those that say the same.

use crate::lexicon::ALIKE;
use crate::quantity::{Piece, VALUE};

/// A quantity of the premise, and the one of the hypothesis that stands in its place.
pub type Slot<'a> = [&'a Piece; 2];

/// The quantities that stand in each other's places, if all other words but `idle` ones are alike.
/// A time may stand anywhere, and `given` may have more of them.
pub fn slots<'a>(given: &'a [Piece], claim: &'a [Piece], idle: &str) -> Option<Vec<Slot<'a>>> {
    let [ours, theirs] = [given, claim].map(|pieces| frame(pieces, idle));
    if ours.len() != theirs.len()
        || !ours.iter().zip(&theirs).all(|(one, other)| is_alike(one, other))
    {
        return None;
    }
    let measures = ours.into_iter().zip(theirs).filter(|(one, _)| one.is_measure());
    let times = claim.iter().filter(|piece| piece.is_time()).map(|time| {
        let fitting = Vec::from_iter(given.iter().filter(|own| fits(own, time)));
        let [own] = fitting[..] else { return None };
        Some([own, time])
    });
    measures.map(|(one, other)| Some([one, other])).chain(times).collect()
}

/// Whether the first quantity is of a kind that can be compared with the second.
pub fn fits(given: &Piece, claim: &Piece) -> bool {
    let amounts = given.amount.as_ref().zip(claim.amount.as_ref());
    given.key == claim.key
        && amounts.is_some_and(|(given, claim)| given.in_unit_of(claim).is_some())
}

pub fn are_alike(one: &[Piece], other: &[Piece]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_alike(one, other))
}

pub fn is_alike(one: &Piece, other: &Piece) -> bool {
    let are_listed =
        |it: &Vec<&str>| one.is(it[0]) && other.is(it[1]) || one.is(it[1]) && other.is(it[0]);
    let is_plural_of = |long: &Piece, short: &Piece| {
        long.amount.is_none()
            && !long.text.starts_with(char::is_uppercase)
            && long.key.strip_suffix('s') == Some(&short.key)
    };
    one.key == other.key
        || is_plural_of(one, other)
        || is_plural_of(other, one)
        || ALIKE.iter().any(are_listed)
}

fn frame<'a>(pieces: &'a [Piece], idle: &str) -> Vec<&'a Piece> {
    let mut frame: Vec<&Piece> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        // "Most voters" are "most of the voters", and to last two days is to last "for two days".
        let is_partitive = piece.is("of the") && frame.last().is_some_and(|last| last.key == VALUE);
        let follows = |verbs: &str| frame.last().is_some_and(|last| last.is(verbs));
        let is_extent = (piece.is("for") && follows("lasts last lasted")
            || piece.is("at") && follows("is was are were"))
            && pieces.get(index + 1).is_some_and(Piece::is_measure);
        if !(piece.is_time() || piece.is(". , ; !") || piece.is(idle) || is_partitive || is_extent)
        {
            frame.push(piece);
        }
    }
    frame
}
