//! "The jacket costs $100, and there is a 20% discount." "Three friends split the $90 bill equally."
//!
//! These are told in too many ways to be retold in their own words, so the outcome is said plainly,
//! and it takes an encoder to bring it to the hypothesis.

use crate::arithmetic::clause::is_unsettling;
use crate::arithmetic::statement::{Statement, TOTAL};
use crate::arithmetic::sum::{Operator, Sum};
use crate::quantity::{Dimension, Piece, VALUE, has, words};

pub fn outcome(premise: &[Piece], hypothesis: &[Piece]) -> Option<Vec<Statement>> {
    let places = Vec::from_iter((0..premise.len()).filter(|&at| premise[at].is_measure()));
    let [first, second] = places[..] else { return None };
    if premise.iter().any(is_unsettling)
        || premise[first].key != VALUE
        || premise[second].key != VALUE
    {
        return None;
    }
    let either = |[one, other]: [usize; 2]| {
        let (total, unit) = (&premise[one], premise[one].unit()?);
        match (premise[other].dimension()?, &unit.dimension) {
            (Dimension::Share, Dimension::Money(_)) => {
                // In "$80 after a 20% discount", the sum has been done.
                let is_open = !has(premise, "after including includes included now was paid")
                    || has(premise, "added");
                let is_asked = has(hypothesis, TOTAL)
                    || has(hypothesis, "after discounted final now pay pays paid sale");
                let operator = match &premise[other + 1..] {
                    [word, ..] if word.is("discount off reduction") => Operator::Minus,
                    [word, ..]
                        if word.is("tip tax vat surcharge") && has(premise, "added plus") =>
                    {
                        Operator::Plus
                    }
                    _ => return None,
                };
                let part = Sum::new(total, Operator::Times, &premise[other], unit)
                    .filter(|_| is_open && is_asked)?;
                let sum = Sum::adding(total, operator, &part.result)?;
                let said =
                    [words("The total to pay in the end is"), vec![sum.result.clone()]].concat();
                Some(Statement::derived("running total", &[part, sum], &[&said]))
            }
            (Dimension::Count(noun), dimension) if *dimension != Dimension::Share => {
                let is_even =
                    has(premise, "split shared divided") && has(premise, "equally evenly");
                let shares = premise[other + 1..]
                    .iter()
                    .take(3)
                    .any(|it| it.is("split shared divided equally evenly"))
                    || other > one && has(&premise[one..other], "among between into");
                let sum = Sum::new(total, Operator::Over, &premise[other], unit)
                    .filter(|_| is_even && shares)?;
                let counted =
                    &premise[one + 1..][..usize::from(matches!(dimension, Dimension::Count(_)))];
                let share =
                    [words(&format!("Each {noun}'s share is")), vec![sum.result.clone()]].concat();
                Some(Statement::derived("division", &[sum], &[&share, counted]))
                    .filter(|_| has(hypothesis, "each every"))
            }
            _ => None,
        }
    };
    Some(Vec::from_iter([[first, second], [second, first]].into_iter().find_map(either)))
}
