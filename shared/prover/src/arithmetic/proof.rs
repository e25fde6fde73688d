//! A proof by arithmetic, and its check.

use num_traits::Zero;

use super::frame::Slot;
use super::statement::Statement;
use super::sum::{Operator, Sum, in_base};
use crate::quantity::{Amount, Piece, probes};

pub struct Proof<'a> {
    pub statement: &'a Statement,
    pub slots: Vec<Slot<'a>>,
    pub refutes: bool,
}

impl Proof<'_> {
    /// Checks by other means than those that found it: each sum backwards, and each comparison by
    /// trying the numbers at and around the ends of its ranges.
    pub fn holds(&self, premise: &[Piece]) -> bool {
        let sums = self.statement.derivation.iter().flat_map(|it| &it.sums);
        let mut results: Vec<&Piece> = Vec::new();
        for sum in sums {
            let is_given = |operand: &Piece| match operand.span {
                Some(_) => {
                    premise.iter().any(|own| own.amount.is_some() && own.span == operand.span)
                }
                None => results.iter().any(|result| result.text == operand.text),
            };
            if !sum.operands.iter().all(is_given) || is_undone(sum) != Some(true) {
                return false;
            }
            results.push(&sum.result);
        }
        let states_result = results.last().is_none_or(|result| {
            let value = result.amount.as_ref().and_then(Amount::value);
            let mut amounts = self.statement.quantities().flat_map(|it| &it.amount);
            amounts.any(|amount| value.is_some_and(|value| amount.possible.contains(value)))
        });
        let amounts = self
            .slots
            .iter()
            .filter_map(|[given, claim]| given.amount.as_ref().zip(claim.amount.as_ref()));
        let (same, differing): (Vec<_>, Vec<_>) =
            amounts.partition(|(given, claim)| given.says_the_same_as(claim));
        let is_settled = |&(given, claim): &(&Amount, &Amount)| {
            let Some(given) = given.in_unit_of(claim) else { return false };
            let mut possible = probes([&given, &claim.possible, &claim.certain])
                .into_iter()
                .filter(|it| given.contains(it))
                .peekable();
            possible.peek().is_some()
                && possible.all(|it| {
                    if self.refutes {
                        !claim.possible.contains(&it)
                    } else {
                        claim.certain.contains(&it)
                    }
                })
        };
        // One figure that is wrong refutes, if the others show that the same thing is meant.
        let is_enough = !self.refutes || differing.len() == 1;
        states_result
            && same.len() + differing.len() == self.slots.len()
            && is_enough
            && differing.iter().all(is_settled)
    }
}

/// Whether the opposite operation leads back from a sum's result.
fn is_undone(sum: &Sum) -> Option<bool> {
    let [left, right] = [in_base(&sum.operands[0])?, in_base(&sum.operands[1])?];
    let result = in_base(&sum.result)?;
    Some(match sum.operator {
        Operator::Plus => result - right == left,
        Operator::Minus => result + right == left,
        Operator::Times if right.is_zero() => result.is_zero(),
        Operator::Times => result / right == left,
        Operator::Over => result * right == left,
    })
}
