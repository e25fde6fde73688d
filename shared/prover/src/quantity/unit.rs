//! What a quantity is measured in, and what that is in another unit.

use chrono::{Datelike, Month, NaiveDate};
use num_traits::ToPrimitive;

use super::exact::{self, Exact, ratio, whole};
use super::range::Range;

pub const DAY: i64 = 24 * 60 * 60;
/// The year in which a date without one is placed. It has a 29 February.
pub const ANY_YEAR: i32 = 2000;

#[derive(Debug, Clone, PartialEq)]
pub enum Dimension {
    /// A bare number, which takes the unit of what it is compared with.
    Number,
    /// Of the things with this noun.
    Count(String),
    Share,
    /// The difference between two shares.
    Points,
    /// In this currency. No rate of exchange is known.
    Money(&'static str),
    /// With this base unit. Months are their own, since they differ in length.
    Physical(&'static str),
    /// Of no stated scale.
    Degrees,
    /// Seconds since midnight.
    Clock,
    /// The same, where the text does not say which half of the day.
    Dial,
    /// Days of the calendar.
    Date,
    /// Days of [`ANY_YEAR`].
    DayOfYear,
    DayOfMonth,
    /// Days since Monday.
    Weekday,
}

pub const SECONDS: Dimension = Dimension::Physical("s");
pub const MONTHS: Dimension = Dimension::Physical("month");
pub const KELVINS: Dimension = Dimension::Physical("K");

#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    pub dimension: Dimension,
    /// A number in this unit is `scale * number + offset` in the base unit.
    pub scale: Exact,
    pub offset: Exact,
    /// How it is written, with `{}` for the number.
    pub pattern: String,
}

impl Dimension {
    pub fn is_time(&self) -> bool {
        *self == Self::Date || self.cycle().is_some()
    }

    /// After how much it starts again.
    pub fn cycle(&self) -> Option<Exact> {
        Some(whole(match self {
            Self::Clock => DAY,
            Self::Dial => DAY / 2,
            Self::DayOfYear => 366,
            Self::DayOfMonth => 31,
            Self::Weekday => 7,
            _ => return None,
        }))
    }
}

impl Unit {
    pub fn base(dimension: Dimension) -> Self {
        let scale =
            if dimension.is_time() && ![Dimension::Clock, Dimension::Dial].contains(&dimension) {
                whole(DAY)
            } else {
                whole(1)
            };
        Self { dimension, scale, offset: whole(0), pattern: "{}".into() }
    }

    pub fn percent() -> Self {
        Self { scale: ratio(1, 100), pattern: "{}%".into(), ..Self::base(Dimension::Share) }
    }

    pub fn points() -> Self {
        Self {
            dimension: Dimension::Points,
            pattern: "{} percentage points".into(),
            ..Self::percent()
        }
    }

    /// The unit that fend knows by `name`, and whose base unit it knows by `base`.
    pub fn physical(name: &str, base: &'static str, pattern: String) -> Option<Self> {
        let in_base = |number: u8| {
            let question = format!("({number} {name} to {base}) to fraction");
            let answer = fend_core::evaluate(&question, &mut fend_core::Context::new()).ok()?;
            exact::parse(answer.get_main_result().split(' ').next()?)
        };
        let offset = if Dimension::Physical(base) == KELVINS { in_base(0)? } else { whole(0) };
        let scale = in_base(1)? - &offset;
        Some(Self { dimension: Dimension::Physical(base), scale, offset, pattern })
    }

    /// The same for a difference, which has no zero of its own.
    pub fn of_differences(&self) -> Self {
        Self { offset: whole(0), ..self.clone() }
    }

    pub fn show(&self, number: &Exact) -> String {
        let minutes = (number / whole(60)).to_i64().unwrap_or_default();
        let day = date_of(number).map(|date| (date, Month::try_from(date.month() as u8)));
        match (&self.dimension, day) {
            (Dimension::Clock, _) => format!("at {:02}:{:02}", minutes / 60, minutes % 60),
            (Dimension::Date, Some((date, Ok(month)))) => {
                format!("on {} {} {}", date.day(), month.name(), date.year())
            }
            (Dimension::DayOfYear, Some((date, Ok(month)))) => {
                format!("on {} {}", date.day(), month.name())
            }
            _ => self.pattern.replace("{}", &exact::show(number)),
        }
    }

    pub fn to_base(&self, number: &Exact) -> Exact {
        number * &self.scale + &self.offset
    }

    pub fn of_base(&self, number: &Exact) -> Exact {
        (number - &self.offset) / &self.scale
    }

    /// All that `range` may be in `other`. That is wider where the units have no fixed ratio.
    pub fn convert(&self, range: &Range, other: &Self) -> Option<Range> {
        let times = |factor: &Exact| range.map(|it| other.of_base(&(self.to_base(it) * factor)));
        // A year is a surer length than twelve months that might each be February.
        let is_in_years = |unit: &Self| unit.scale >= whole(12);
        let month = |unit| match is_in_years(unit) {
            true => [365, 366].map(|days| ratio(days * DAY, 12)),
            false => [28, 31].map(|days| whole(days * DAY)),
        };
        let hull = |[least, most]: [Exact; 2]| times(&least).hull(&times(&most));
        match (&self.dimension, &other.dimension) {
            (ours, theirs) if ours == theirs => Some(times(&whole(1))),
            (Dimension::Number, theirs) | (theirs, Dimension::Number) => {
                (!theirs.is_time()).then(|| range.clone())
            }
            (&MONTHS, &SECONDS) => Some(hull(month(self))),
            (&SECONDS, &MONTHS) => Some(hull(month(other).map(|seconds| seconds.recip()))),
            (&KELVINS, Dimension::Degrees) => Some(range.clone()),
            (Dimension::Degrees, &KELVINS) => {
                let read_as =
                    |name| Self::physical(name, "K", String::new())?.convert(range, other);
                Some(read_as("°C")?.hull(&read_as("°F")?))
            }
            (Dimension::Date | Dimension::DayOfYear, part) => {
                let has_year = self.dimension == Dimension::Date;
                in_calendar(range, part).filter(|_| has_year || *part != Dimension::Weekday)
            }
            _ => None,
        }
    }
}

pub fn day_number(date: NaiveDate) -> Exact {
    whole(date.num_days_from_ce().into())
}

pub fn date_of(day: &Exact) -> Option<NaiveDate> {
    NaiveDate::from_num_days_from_ce_opt(day.to_i32()?)
}

/// Where some days of the calendar lie in their year, month or week.
fn in_calendar(days: &Range, part: &Dimension) -> Option<Range> {
    let first = date_of(days.start()?)?;
    let last = date_of(days.end()?)?.pred_opt()?;
    let place = |date: NaiveDate| match part {
        Dimension::DayOfYear if first.year() == last.year() => {
            date.with_year(ANY_YEAR).map(day_number)
        }
        Dimension::DayOfMonth if first == last => Some(whole(date.day().into())),
        Dimension::Weekday if first == last => {
            Some(whole(date.weekday().num_days_from_monday().into()))
        }
        _ => None,
    };
    Some(Range::period(place(first)?, place(last)? + whole(1)))
}
