//! The numbers that a quantity may be.

use std::cmp::Ordering;

use super::exact::{Exact, whole};

/// A number, or the place just below or just above it.
pub type End = (Exact, Ordering);

/// An end that is missing is infinitely far.
#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    pub low: Option<End>,
    pub high: Option<End>,
}

impl Range {
    pub fn between(low: Exact, high: Exact) -> Self {
        Self { low: Some((low, Ordering::Equal)), high: Some((high, Ordering::Equal)) }
    }

    pub fn at(number: Exact) -> Self {
        Self::between(number.clone(), number)
    }

    /// With its start and without its end, as a day is.
    pub fn period(start: Exact, end: Exact) -> Self {
        Self { low: Some((start, Ordering::Equal)), high: Some((end, Ordering::Less)) }
    }

    /// All that is more than the whole of it.
    pub fn above(&self) -> Self {
        let step = |side| if side == Ordering::Less { Ordering::Equal } else { Ordering::Greater };
        Self { low: self.high.clone().map(|(number, side)| (number, step(side))), high: None }
    }

    pub fn below(&self) -> Self {
        self.negated().above().negated()
    }

    pub fn or_above(&self) -> Self {
        Self { high: None, ..self.clone() }
    }

    pub fn or_below(&self) -> Self {
        Self { low: None, ..self.clone() }
    }

    /// From its own start to the end of `other`.
    pub fn until(&self, other: &Self) -> Self {
        Self { low: self.low.clone(), high: other.high.clone() }
    }

    pub fn negated(&self) -> Self {
        let negated =
            |end: &Option<End>| end.as_ref().map(|(number, side)| (-number, side.reverse()));
        Self { low: negated(&self.high), high: negated(&self.low) }
    }

    /// Under a function that never falls.
    pub fn map(&self, function: impl Fn(&Exact) -> Exact) -> Self {
        let map = |end: &Option<End>| end.as_ref().map(|(number, side)| (function(number), *side));
        Self { low: map(&self.low), high: map(&self.high) }
    }

    /// The least range that holds both.
    pub fn hull(&self, other: &Self) -> Self {
        let low = self.low.clone().zip(other.low.clone()).map(|(ours, theirs)| ours.min(theirs));
        let high = self.high.clone().zip(other.high.clone()).map(|(ours, theirs)| ours.max(theirs));
        Self { low, high }
    }

    pub fn start(&self) -> Option<&Exact> {
        self.low.as_ref().map(|(number, _)| number)
    }

    pub fn end(&self) -> Option<&Exact> {
        self.high.as_ref().map(|(number, _)| number)
    }

    /// Its number, if it has just one.
    pub fn point(&self) -> Option<&Exact> {
        self.start().filter(|_| self.low == self.high)
    }

    pub fn is_bounded(&self) -> bool {
        self.low.is_some() && self.high.is_some()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.hull(other) == *other
    }

    pub fn is_below(&self, other: &Self) -> bool {
        self.high.as_ref().zip(other.low.as_ref()).is_some_and(|(high, low)| high < low)
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.is_below(other) || other.is_below(self)
    }

    pub fn contains(&self, number: &Exact) -> bool {
        let place = (number.clone(), Ordering::Equal);
        self.low.iter().all(|low| *low <= place) && self.high.iter().all(|high| place <= *high)
    }
}

/// Every end, a number between each two, and one beyond on either side.
pub fn probes(ranges: [&Range; 3]) -> Vec<Exact> {
    let mut ends =
        Vec::from_iter(ranges.iter().flat_map(|it| [it.start(), it.end()]).flatten().cloned());
    ends.sort();
    let between = ends.windows(2).map(|pair| (&pair[0] + &pair[1]) / whole(2));
    let beyond = [ends.first().map(|it| it - whole(1)), ends.last().map(|it| it + whole(1))];
    between.chain(beyond.into_iter().flatten()).chain(ends.iter().cloned()).collect()
}
