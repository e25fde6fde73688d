//! The ways in which a few figures may give another.

use super::figures::{Figure, Kind};
use super::units::Unit;
use super::{Operand, are_lined_up};

/// Among more figures than this, three of them add up to nearly anything.
const MOST_FOR_THREE: usize = 8;
/// The highest count in a [`Operation::Bill`], for the same reason.
const MOST_BOUGHT: f64 = 20.0;
/// A rounded result counts only if the claim gives it to about this many parts, or is a conversion that is as near.
const LEAST_DETAIL: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Conversion,
    Total,
    Mean,
    Difference,
    Product,
    /// A count times a price, and one more amount.
    Bill,
    Quotient,
    /// The first as a percentage of the second.
    Share,
    /// The first as a percentage of all the others.
    ShareOfAll,
    /// From the first to the second, in percent.
    Change,
    /// The first, raised by the percentage that is the second.
    Raised,
    Lowered,
}

/// An operation on some operands, whose result is the figure that was looked for.
pub struct Derivation<'a> {
    pub operation: Operation,
    pub operands: Vec<&'a Operand<'a>>,
    pub is_rounded: bool,
    /// Whether its operands are all of a column, a row or a list.
    pub is_of_group: bool,
}

impl Operation {
    /// Its result in the unit of the `target`, if it makes sense of such operands.
    fn result(self, operands: &[&Operand<'_>], target: &Figure) -> Option<f64> {
        use Kind::{Amount, Clock, Percent, Year};
        let figures = Vec::from_iter(operands.iter().map(|operand| &operand.figure));
        let [first, last] = [figures[0], figures[figures.len() - 1]];
        let measure = if target.unit.is_some() { target } else { first };
        let values = Vec::from_iter(figures.iter().map(|figure| figure.as_for(measure)));
        let [a, b] = [values[0], values[values.len() - 1]];
        let total: f64 = values.iter().sum();
        let are_alike =
            figures.iter().all(|it| (it.kind, it.dimension()) == (first.kind, first.dimension()));
        let fits = |it: &Figure| {
            it.unit.is_none() || target.unit.is_none() || it.dimension() == target.dimension()
        };
        let is_same = are_alike && fits(first) && first.kind == target.kind && first.kind != Clock;
        let is_later = first.dimension() == last.dimension();
        // Hours multiply only what is given by the hour.
        let is_multiplier = first.unit.is_none_or(|unit| {
            operands
                .get(1)
                .is_some_and(|it| it.per.contains(&unit) || it.figure.unit.is_none() && fits(first))
        });
        let is_bill = figures.get(1).is_some_and(|price| {
            (price.kind, price.dimension()) == (last.kind, last.dimension())
                && fits(last)
                && is_multiplier
                && first.value.fract() == 0.0
                && (2.0..=MOST_BOUGHT.min(price.value)).contains(&first.value)
        });
        let kinds = [first.kind, last.kind, target.kind];
        Some(match (self, kinds) {
            (Self::Conversion, [Amount, _, Amount]) if a != first.value => a,
            (Self::Total, _) if is_same => total,
            (Self::Total, [Clock, Amount, Clock]) if is_later && figures.len() == 2 => total,
            (Self::Mean, _) if is_same => total / values.len() as f64,
            (Self::Difference, _) if is_same => a - b,
            (Self::Difference, [Clock, Amount, Clock]) if is_later => a - b,
            (Self::Difference, [Clock, Clock, Amount])
                if target.dimension() == first.dimension() =>
            {
                a - b
            }
            (Self::Difference, [Year, Year, Amount])
                if target.unit.is_none() || target.unit == Unit::named("years") =>
            {
                a - b
            }
            (Self::Difference, [Percent, Percent, Amount]) if target.unit.is_none() => a - b,
            (Self::Product, [Amount, Amount, Amount])
                if fits(last) && is_multiplier && (!are_alike || first.unit.is_none()) =>
            {
                first.value * b
            }
            (Self::Bill, [Amount, Amount, Amount]) if is_bill => first.value * values[1] + b,
            (Self::Product, [Percent, Amount, Amount]) if fits(last) => a * b / 100.0,
            (Self::Quotient, [Amount, Amount, Amount]) if are_alike && target.unit.is_none() => {
                first.as_for(last) / last.value
            }
            (Self::Quotient, [Amount, Amount, Amount]) if !are_alike && fits(first) => {
                a / last.value
            }
            (Self::Share, [Amount, Amount, Percent])
                if are_alike && first.as_for(last) < last.value =>
            {
                100.0 * first.as_for(last) / last.value
            }
            (Self::ShareOfAll, [Amount, Amount, Percent]) if are_alike => 100.0 * a / (total - a),
            (Self::Change, [Amount, Amount, Percent]) if are_alike => {
                100.0 * (last.as_for(first) / first.value - 1.0).abs()
            }
            (Self::Raised, [Amount, Percent, Amount]) if fits(first) => a * (1.0 + b / 100.0),
            (Self::Lowered, [Amount, Percent, Amount]) if fits(first) => a * (1.0 - b / 100.0),
            _ => return None,
        })
    }

    /// With its `operands` in their places.
    pub fn written(self, operands: &[String]) -> String {
        let [first, last] = [&operands[0], &operands[operands.len() - 1]];
        let added = |all: &[String]| match all {
            [first, second, _, _, _, .., last] => format!("{first} + {second} + … + {last}"),
            _ => all.join(" + "),
        };
        match self {
            Self::Conversion => first.clone(),
            Self::Total => added(operands),
            Self::Mean => format!("({}) ÷ {}", added(operands), operands.len()),
            Self::Difference => format!("{first} − {last}"),
            Self::Product => format!("{first} × {last}"),
            Self::Bill => format!("{first} × {} + {last}", operands[1]),
            Self::Quotient | Self::Share => format!("{first} ÷ {last}"),
            Self::ShareOfAll => format!("{first} ÷ ({})", added(&operands[1..])),
            Self::Change => format!("{first} → {last}"),
            Self::Raised => format!("{first} + {last}"),
            Self::Lowered => format!("{first} − {last}"),
        }
    }
}

/// All that give a `target`: from one, two or three figures of a `pool`, or from a whole one of the `groups`.
pub fn derivations<'a>(
    target: &Figure,
    pool: &[&'a Operand<'a>],
    groups: &[Vec<&'a Operand<'a>>],
) -> Vec<Derivation<'a>> {
    use Operation::*;
    let mut found = Vec::new();
    let mut attempt = |operation: Operation, operands: &[&'a Operand<'a>], is_of_group| {
        // What the user believes is no evidence.
        let has_source = operation == Conversion || operands.iter().any(|it| it.entry.is_some());
        let result = operation.result(operands, target).filter(|it| it.is_finite() && has_source);
        let Some(result) = result else { return };
        let size = target.value.abs();
        let error = (result - target.value).abs();
        let is_rounded = error > 1e-9 * size;
        let detail = if operation == Conversion { 2.0 * error } else { target.step };
        let is_detailed = size >= LEAST_DETAIL * detail;
        if !is_rounded || is_detailed && error <= target.step / 2.0 {
            found.push(Derivation {
                operation,
                operands: operands.to_vec(),
                is_rounded,
                is_of_group,
            });
        }
    };
    for group in groups {
        attempt(Total, group, true);
        attempt(Mean, group, true);
        for &member in group.iter().filter(|it| pool.iter().any(|other| other.is(it))) {
            attempt(ShareOfAll, &[&[member], &group[..]].concat(), true);
        }
    }
    for (at, &first) in pool.iter().enumerate() {
        if !first.is_only_count {
            attempt(Conversion, &[first], false);
        }
        for (next, &second) in pool.iter().enumerate().filter(|&(next, _)| next != at) {
            let both = [first, second];
            if both.iter().all(|it| it.figure.value != 1.0) && !second.is_only_count {
                attempt(Product, &both, false);
                let extras = pool.iter().take(MOST_FOR_THREE).filter(|it| !it.is_only_count);
                for &extra in
                    extras.filter(|it| !it.is(first) && !it.is(second) && next < MOST_FOR_THREE)
                {
                    attempt(Bill, &[first, second, extra], false);
                }
            }
            if first.is_only_count || second.is_only_count {
                continue;
            }
            for operation in [Total, Difference, Quotient, Share, Change, Raised, Lowered] {
                attempt(operation, &both, false);
            }
            let thirds = pool.iter().take(MOST_FOR_THREE).skip(next + 1).filter(|_| at < next);
            for &third in thirds.filter(|third| !third.is_only_count) {
                let three = [first, second, third];
                // Nobody means three cells from all over a table.
                if are_lined_up(&three) || three.iter().any(|it| it.column.is_none()) {
                    attempt(Total, &three, false);
                }
            }
        }
    }
    found
}
