//! One operation on two exact quantities.

use std::fmt;

use num_traits::Zero;

use crate::quantity::{Amount, Dimension, Exact, Piece, Unit, VALUE};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

#[derive(Debug, Clone)]
pub struct Sum {
    pub operands: [Piece; 2],
    pub operator: Operator,
    pub result: Piece,
}

impl Sum {
    /// With its result in `unit`.
    pub fn new(left: &Piece, operator: Operator, right: &Piece, unit: &Unit) -> Option<Self> {
        let [first, second] = [in_base(left)?, in_base(right)?];
        let number = unit.of_base(&match operator {
            Operator::Plus => first + second,
            Operator::Minus => first - second,
            Operator::Times => first * second,
            Operator::Over if second.is_zero() => return None,
            Operator::Over => first / second,
        });
        let result =
            Piece::quantity(unit.show(&number), VALUE, Amount::exactly(number, unit.clone()));
        Some(Self { operands: [left.clone(), right.clone()], operator, result })
    }

    /// `left` with more or less of the same, in its own unit. A bare number takes that unit.
    pub fn adding(left: &Piece, operator: Operator, right: &Piece) -> Option<Self> {
        let unit = &left.amount.as_ref()?.unit;
        let mut right = like(right, unit)?;
        right.amount.as_mut()?.unit.offset.set_zero();
        Self::new(left, operator, &right, unit)
    }

    /// How much more `left` is than `right`.
    pub fn difference(left: &Piece, right: &Piece) -> Option<Self> {
        let left = like(left, &right.amount.as_ref()?.unit)?;
        let unit = &left.amount.as_ref()?.unit;
        let of_differences =
            if unit.dimension == Dimension::Share { Unit::points() } else { unit.of_differences() };
        Self::new(&left, Operator::Minus, &like(right, unit)?, &of_differences)
    }
}

/// A quantity's number in its base unit, if it is exact.
pub fn in_base(piece: &Piece) -> Option<Exact> {
    let amount = piece.amount.as_ref()?;
    Some(amount.unit.to_base(amount.value()?))
}

/// A quantity that can be added to one in `unit`.
fn like(piece: &Piece, unit: &Unit) -> Option<Piece> {
    let mut piece = piece.clone();
    let own = &mut piece.amount.as_mut()?.unit;
    match (&own.dimension, &unit.dimension) {
        (ours, theirs) if ours == theirs => {}
        (_, Dimension::Number) | (Dimension::Points, Dimension::Share) => {}
        (Dimension::Number, _) | (Dimension::Degrees, &crate::quantity::KELVINS) => {
            *own = unit.clone()
        }
        _ => return None,
    }
    Some(piece)
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.operator {
            Operator::Plus => '+',
            Operator::Minus => '−',
            Operator::Times => '×',
            Operator::Over => '÷',
        };
        let shown = |piece: &Piece| {
            let figure =
                piece.amount.as_ref().and_then(|amount| Some(amount.unit.show(amount.value()?)));
            let figure = figure.unwrap_or_default();
            let figure = figure.trim_start_matches("at ").trim_start_matches("on ");
            if figure.starts_with('−') { format!("({figure})") } else { figure.to_owned() }
        };
        let [left, right] = self.operands.each_ref().map(shown);
        write!(f, "{left} {sign} {right} = {}", shown(&self.result).trim_matches(['(', ')']))
    }
}
