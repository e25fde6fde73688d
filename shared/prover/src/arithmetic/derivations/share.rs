//! "Of the 200 voters, 120 chose the mayor." "A quarter of the 80 students failed."

use num_traits::Signed;

use crate::arithmetic::clause::is_unsettling;
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum, in_base};
use crate::quantity::{Amount, Dimension, Piece, Unit, VALUE, has, words};

pub fn shares(sentence: &[Piece]) -> Option<Vec<Statement>> {
    let places = Vec::from_iter((0..sentence.len()).filter(|&at| sentence[at].is_measure()));
    let [first, second] = places[..] else { return None };
    let is_link = |pieces: &[Piece]| {
        has(pieces, "of among")
            && pieces.iter().all(|it| it.is("out of among the its her his their our my"))
    };
    let (before, between, after) =
        (&sentence[..first], &sentence[first + 1..second], &sentence[second + 1..]);
    // The part, the whole, and the words on either side of them.
    let (part, all, before, after) = match between.iter().position(|it| it.is(",")) {
        Some(comma) if is_link(before) => {
            let after = after.iter().skip_while(|it| {
                it.is("of them") || between[..comma].iter().any(|noun| noun.key == it.key)
            });
            let after = Vec::from_iter(between[..comma].iter().chain(after).cloned());
            (&sentence[second], &sentence[first], &between[comma + 1..], after)
        }
        None if is_link(between) => (&sentence[first], &sentence[second], before, after.to_vec()),
        _ => return None,
    };
    let unit = all.unit()?;
    let is_plain = part.key == VALUE && all.key == VALUE && !sentence.iter().any(is_unsettling);
    if !is_plain || !matches!(unit.dimension, Dimension::Count(_)) || in_base(part)?.is_negative() {
        return None;
    }
    let of_the = words("of the");
    let said = |sums: &[Sum], quantity: &Piece, link: &[Piece]| {
        Statement::derived("share", sums, &[before, std::slice::from_ref(quantity), link, &after])
    };
    match part.dimension()? {
        Dimension::Share => {
            let sum = Sum::new(all, Operator::Times, part, unit)
                .filter(|sum| in_base(&sum.result).is_some_and(|it| it.is_integer()))?;
            Some(vec![said(&[], part, &of_the), said(std::slice::from_ref(&sum), &sum.result, &[])])
        }
        Dimension::Number | Dimension::Count(_) if in_base(part)? <= in_base(all)? => {
            let sum = Sum::new(part, Operator::Over, all, &Unit::percent())?;
            let count = Piece {
                amount: Some(Amount::exactly(in_base(part)?, unit.clone())),
                ..part.clone()
            };
            Some(vec![
                said(std::slice::from_ref(&sum), &sum.result, &of_the),
                said(&[], &count, &[]),
            ])
        }
        _ => None,
    }
}
