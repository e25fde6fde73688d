//! A quantity's meaning, and how two of them stand to each other.

use num_traits::{Signed, Zero};

use super::exact::{Exact, ratio, whole};
use super::range::Range;
use super::unit::{DAY, Dimension, Unit};

#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    pub unit: Unit,
    /// All that its words allow.
    pub possible: Range,
    /// What its words are surely true of. For "about 100" that is less than they allow.
    pub certain: Range,
    /// Whether a figure was given. "Most" and "rose" have none, and are the business of logic.
    pub has_figure: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    Implies,
    Excludes,
}

impl Amount {
    pub fn new(range: Range, unit: Unit) -> Self {
        Self { unit, possible: range.clone(), certain: range, has_figure: true }
    }

    pub fn exactly(number: Exact, unit: Unit) -> Self {
        let is_day = unit.dimension.is_time() && unit.scale == whole(DAY);
        Self::new(
            if is_day {
                Range::period(number.clone(), number + whole(1))
            } else {
                Range::at(number)
            },
            unit,
        )
    }

    /// More than nothing, in any unit.
    pub fn positive() -> Self {
        let range = Range::at(whole(0)).above();
        Self::new(range, Unit::base(Dimension::Number)).without_figure()
    }

    pub fn without_figure(self) -> Self {
        Self { has_figure: false, ..self }
    }

    pub fn map(&self, change: impl Fn(&Range) -> Range) -> Self {
        Self { possible: change(&self.possible), certain: change(&self.certain), ..self.clone() }
    }

    pub fn dimension(&self) -> &Dimension {
        &self.unit.dimension
    }

    pub fn is_time(&self) -> bool {
        self.dimension().is_time()
    }

    /// Its number, if it is exact, or that of its day.
    pub fn value(&self) -> Option<&Exact> {
        self.possible.start().filter(|start| {
            Self::exactly((*start).clone(), self.unit.clone()).possible == self.possible
        })
    }

    /// All that it may be in the unit of `other`.
    pub fn in_unit_of(&self, other: &Self) -> Option<Range> {
        // Three is no percentage, though zero is.
        let is_figure = |it: &Self| {
            let mut ends = [it.possible.start(), it.possible.end()].into_iter().flatten();
            *it.dimension() == Dimension::Number && ends.any(|end| !end.is_zero())
        };
        let is_mixed =
            |bare, share: &Self| is_figure(bare) && *share.dimension() == Dimension::Share;
        self.unit
            .convert(&self.possible, &other.unit)
            .filter(|_| !is_mixed(self, other) && !is_mixed(other, self))
    }

    /// What it settles of a `claim` about the same thing.
    pub fn relation(&self, claim: &Self) -> Option<Relation> {
        let given = self.in_unit_of(claim)?;
        if is_order_unknown(&given, claim) {
            return None;
        }
        if given.is_within(&claim.certain) || self.says_the_same_as(claim) {
            return Some(Relation::Implies);
        }
        let is_doubtful = match claim.dimension().cycle() {
            Some(cycle) => may_wrap(&given, &claim.possible, &cycle),
            None => !claim.is_time() && may_be_rounded(&given, &claim.possible),
        };
        (given.is_apart_from(&claim.possible) && !is_doubtful).then_some(Relation::Excludes)
    }

    /// "About 2 km" is "about 2,000 m", however far "about" reaches.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let certain = self.unit.convert(&self.certain, &other.unit);
        self.in_unit_of(other).as_ref() == Some(&other.possible)
            && certain.as_ref() == Some(&other.certain)
    }
}

/// Five miles are 8 km to anyone but a surveyor.
fn may_be_rounded(one: &Range, other: &Range) -> bool {
    one.point().zip(other.point()).is_some_and(|(one, other)| {
        !other.is_zero() && ((one - other) / other).abs() < ratio(3, 100)
    })
}

/// A week starts on Sunday or ends on it, and eleven o'clock may be before two or after.
fn is_order_unknown(given: &Range, claim: &Amount) -> bool {
    let ends =
        || [given, &claim.possible].into_iter().flat_map(|it| [it.start(), it.end()]).flatten();
    let is_ordering = !given.is_bounded() || !claim.possible.is_bounded();
    is_ordering
        && match claim.dimension() {
            Dimension::Weekday => {
                ends().any(|day| *day == whole(7)) || claim.possible.end() == Some(&whole(6))
            }
            Dimension::Dial => ends()
                .max()
                .zip(ends().min())
                .is_some_and(|(last, first)| last - first >= whole(DAY / 4)),
            _ => false,
        }
}

/// December is after February, and yet may be before the February that is meant.
fn may_wrap(one: &Range, other: &Range, cycle: &Exact) -> bool {
    let gap =
        |low: &Range, high: &Range| Some(high.start()? - low.end()?).filter(|_| low.is_below(high));
    let is_far = gap(one, other).or(gap(other, one)).is_some_and(|gap| gap * whole(2) >= *cycle);
    is_far && !(one.is_bounded() && other.is_bounded())
}
