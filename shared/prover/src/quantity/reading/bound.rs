//! The words that make a range of a number: "at least", "about", "or more".

use super::cursor::Cursor;
use crate::quantity::amount::Amount;
use crate::quantity::exact::{Exact, ratio};
use crate::quantity::range::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Exactly,
    Above,
    AtLeast,
    Below,
    AtMost,
    /// What "holds up to 50" does not hold up to 60.
    UpTo,
    About,
    JustAbove,
    JustBelow,
}

const BEFORE: &[(&str, Bound)] = &[
    ("just over|just above|slightly over|a little over|slightly more than", Bound::JustAbove),
    (
        "just under|just below|slightly under|a little under|slightly less than|nearly|almost",
        Bound::JustBelow,
    ),
    ("at least|no less than|no fewer than|not less than|a minimum of|≥", Bound::AtLeast),
    ("at most|no more than|not more than|no longer than|≤", Bound::AtMost),
    ("up to|a maximum of", Bound::UpTo),
    ("more than|greater than|over|above|in excess of|>", Bound::Above),
    ("less than|fewer than|under|below|<", Bound::Below),
    ("about|around|roughly|approximately|~", Bound::About),
    ("exactly|precisely|just|only", Bound::Exactly),
];

const AFTER: &[(&str, Bound)] = &[
    ("or more|or over|or above|or higher|or longer|or older", Bound::AtLeast),
    ("or less|or fewer|or under|or below|or lower|or younger|at most", Bound::AtMost),
    ("or so", Bound::About),
];

impl Cursor<'_> {
    pub fn bound_before(&mut self) -> Option<Bound> {
        self.choose(BEFORE)
    }

    pub fn bound_after(&mut self) -> Option<Bound> {
        self.choose(AFTER)
    }
}

impl Bound {
    /// "About" is surely true within a twentieth of its number, and surely false beyond a third.
    pub fn apply(self, amount: &Amount) -> Amount {
        let near = |range: &Range, share: Exact| {
            let [less, more] =
                [-&share, share].map(|share| range.map(|number| number + number * &share));
            let around = less.hull(&more);
            match self {
                Self::JustAbove => range.above().until(&around),
                Self::JustBelow => around.until(&range.below()),
                _ => around,
            }
        };
        match self {
            Self::Exactly => amount.clone(),
            Self::Above => amount.map(Range::above),
            Self::AtLeast => amount.map(Range::or_above),
            Self::Below => amount.map(Range::below),
            Self::AtMost => amount.map(Range::or_below),
            Self::UpTo => Amount { possible: amount.possible.or_below(), ..amount.clone() },
            Self::About | Self::JustAbove | Self::JustBelow => Amount {
                possible: near(&amount.possible, ratio(1, 3)),
                certain: near(&amount.certain, ratio(1, 20)),
                ..amount.clone()
            },
        }
    }
}
