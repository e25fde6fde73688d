//! Counts, measures, money and shares, with their bounds and ranges.

use num_traits::{One, Signed};

use super::bound::Bound;
use super::cursor::Cursor;
use super::number::Numeral;
use crate::quantity::amount::Amount;
use crate::quantity::exact::{Exact, ratio, whole};
use crate::quantity::range::Range;
use crate::quantity::unit::{Dimension, Unit};

/// A number with any unit that was written beside it.
#[derive(Clone)]
struct Figure {
    numeral: Numeral,
    unit: Option<Unit>,
}

impl Figure {
    fn of(number: Exact, unit: Unit) -> Self {
        Self { numeral: Numeral { digits: number, scale: whole(1) }, unit: Some(unit) }
    }

    /// The 4.1 of "4.1 to 5.3 million tonnes". That of "900 to 1.2 million" could be either.
    fn like(mut self, later: &Self) -> Option<Self> {
        if self.unit.is_none() || self.unit == later.unit {
            let is_unscaled = self.numeral.scale.is_one() && !later.numeral.scale.is_one();
            let times = |factor| later.numeral.digits.abs() * whole(factor);
            if is_unscaled && self.numeral.digits.abs() < times(20) {
                self.numeral.scale = later.numeral.scale.clone();
            } else if is_unscaled && self.numeral.digits.abs() < whole(1000) {
                return None;
            }
            self.unit.clone_from(&later.unit);
        }
        Some(self)
    }
}

impl Cursor<'_> {
    pub fn measure(&mut self) -> Option<Amount> {
        self.attempt(Self::range)
            .or_else(|| self.attempt(Self::bounded))
            .or_else(|| self.attempt(Self::worded))
    }

    fn bounded(&mut self) -> Option<Amount> {
        let before = self.bound_before();
        let is_start = self.follows("from");
        let mut figure = self.figure()?;
        let mut ahead = *self;
        if is_start
            && ahead.take("to")
            && let Some(later) = ahead.figure()
        {
            figure = figure.like(&later)?;
        }
        let amount = self.amount_of(figure);
        Some(before.or_else(|| self.bound_after()).unwrap_or(Bound::Exactly).apply(&amount))
    }

    /// "Between two and four days", "2-4 days". "From 2 to 4" may be a change, and "3-1" is a score.
    fn range(&mut self) -> Option<Amount> {
        let is_between = self.take("between");
        let is_start = self.follows("from");
        let first = self.figure()?;
        self.expect(if is_between { "and" } else { "to|-|–" })?;
        let last = self.figure()?;
        let [low, high] = [first.like(&last)?, last].map(|figure| self.amount_of(figure));
        let is_range = is_between || !is_start && *high.dimension() != Dimension::Number;
        let low = low.in_unit_of(&high).filter(|low| is_range && low.is_below(&high.possible))?;
        Some(high.map(|high| low.until(high)))
    }

    /// What is said without a figure.
    fn worded(&mut self) -> Option<Amount> {
        if let Some(bound) = self.bound_before() {
            self.expect("freezing")?;
            let celsius = Unit::physical("°C", "K", "{} °C".into())?;
            return Some(bound.apply(&Amount::exactly(whole(0), celsius)));
        }
        let [none, half, all] = [0, 50, 100].map(|percent| Range::at(whole(percent)));
        let is_first = self.previous().is_none_or(|piece| piece.is(". , ;"));
        let has_members =
            self.pieces.get(self.at + 1).is_some_and(|next| next.is("of") || is_first);
        let phrases = [
            ("the majority|a majority", half.above()),
            ("a minority", half.below()),
            ("not all", all.below()),
        ];
        let words = [("most", half.above()), ("all", all), ("none", none)];
        let share =
            self.choose(&phrases).or_else(|| self.choose(&words).filter(|_| has_members))?;
        Some(Amount::new(share, Unit::percent()).without_figure())
    }

    fn figure(&mut self) -> Option<Figure> {
        self.attempt(Self::odds)
            .or_else(|| self.attempt(Self::part))
            .or_else(|| self.attempt(Self::compound))
            .or_else(|| {
                let times = self
                    .choose(&[("once", 1), ("twice", 2)])
                    .filter(|_| self.sees("a an as per"))?;
                Some(Figure::of(whole(times), Unit::base(Dimension::Count("time".into()))))
            })
    }

    /// "One in four", "nine out of ten".
    fn odds(&mut self) -> Option<Figure> {
        let part = self.numeral(false)?.value();
        self.expect("in|out of")?;
        let all = self.numeral(false)?.value();
        let is_idiom =
            part.is_positive() && part < all && all <= whole(10) && self.clone().unit().is_none();
        is_idiom.then(|| Figure::of(part / all * whole(100), Unit::percent()))
    }

    /// "Half an hour", "a third of them". "A third goal" is an ordinal.
    fn part(&mut self) -> Option<Figure> {
        let is_amount = self.follows("by than");
        let is_period = self.follows("first second");
        let part = self.fraction().filter(|_| !is_period)?;
        let mut ahead = *self;
        ahead.take("of");
        if ahead.take("a|an") {
            let unit = ahead.unit()?;
            *self = ahead;
            return Some(Figure::of(part, unit));
        }
        let is_share =
            is_amount || self.sees("as of the his her its their our my off") || self.is_at_pause();
        is_share.then(|| Figure::of(part * whole(100), Unit::percent()))
    }

    /// "2 hours and 30 minutes", "an hour and a half", "5 degrees below zero".
    fn compound(&mut self) -> Option<Figure> {
        let mut figure = self.simple()?;
        let Some(unit) = figure.unit.clone() else { return Some(figure) };
        if self.take("below zero") {
            figure.numeral.digits = -figure.numeral.digits;
        } else if self.take("and a half") {
            figure.numeral.digits += ratio(1, 2);
        }
        self.take("above zero");
        let rest = self.attempt(|cursor| {
            let is_usual = !cursor.take("and") || !matches!(unit.dimension, Dimension::Money(_));
            let Figure { numeral, unit: smaller } = cursor.simple()?;
            let smaller = smaller.filter(|it| is_usual && it.dimension == unit.dimension)?;
            Some(unit.of_base(&smaller.to_base(&numeral.value())))
                .filter(|rest| smaller.scale < unit.scale && *rest < whole(1))
        });
        Some(rest.map_or(figure.clone(), |rest| Figure::of(figure.numeral.value() + rest, unit)))
    }

    fn simple(&mut self) -> Option<Figure> {
        let with_sign = self.attempt(|cursor| {
            let sign = cursor.sign();
            let unit = cursor.currency()?;
            let numeral = cursor.numeral(true)?;
            Some(Figure {
                numeral: Numeral { digits: sign * numeral.digits, ..numeral },
                unit: Some(unit),
            })
        });
        let with_article = |cursor: &mut Self| {
            // "A second" is as often an ordinal, and "an hour" after a quantity makes a rate.
            let is_rate =
                cursor.pieces[cursor.at.saturating_sub(3)..cursor.at].iter().any(|piece| {
                    piece.is("once twice times")
                        || piece.key.starts_with(|it: char| it.is_ascii_digit())
                });
            cursor.expect("a|an").filter(|()| !is_rate && !cursor.sees("second degree"))?;
            Some(Figure::of(whole(1), cursor.unit()?))
        };
        with_sign.or_else(|| self.attempt(with_article)).or_else(|| {
            let is_difference = self.follows("by");
            let is_ratio = self.next()?.key.contains('/');
            let is_date = self.follows("on");
            let numeral = self.numeral(false)?;
            let unit = self.unit();
            let is_difference =
                is_difference || self.sees("colder cooler higher hotter lower warmer");
            let unit = unit.map(|it| if is_difference { it.of_differences() } else { it });
            let is_part = numeral.value() < whole(1)
                && (self.sees("of the")
                    || is_ratio
                        && !is_date
                        && (is_difference
                            || self.node().is_some_and(|it| it.tag.starts_with(['J', 'R', 'V']))));
            match unit {
                None if is_part => Some(Figure::of(numeral.value() * whole(100), Unit::percent())),
                // "24/7", "rated 4/5".
                None if is_ratio => None,
                unit => Some(Figure { numeral, unit }),
            }
        })
    }

    /// The figure that has just been read, as a count if a noun follows it.
    fn amount_of(&self, figure: Figure) -> Amount {
        let last = Self { at: self.at - 1, ..*self }.node();
        let noun = last.and_then(|last| {
            let noun =
                [last].into_iter().chain(last.ancestors()).find(|it| it.tag.starts_with("NN"))?;
            let between = last.index + 1..noun.index;
            let is_counted = noun.index > last.index
                && between
                    .map(|index| last.parse.node(index))
                    .all(|it| it.tag.starts_with(['J', 'N']));
            is_counted.then(|| noun.key().to_owned())
        });
        let unit = || Unit::base(noun.map_or(Dimension::Number, Dimension::Count));
        Amount::exactly(figure.numeral.value(), figure.unit.unwrap_or_else(unit))
    }
}
