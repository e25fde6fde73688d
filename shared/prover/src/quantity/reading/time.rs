//! Dates and times of day, with the preposition that places something by them.

use chrono::{Days, Month, Months, NaiveDate, Weekday};

use super::cursor::Cursor;
use crate::quantity::amount::Amount;
use crate::quantity::exact::whole;
use crate::quantity::piece::Piece;
use crate::quantity::range::Range;
use crate::quantity::unit::{ANY_YEAR, Dimension, Unit, day_number};

const HOUR: i64 = 60 * 60;

/// After these words, four digits are a year.
const BEFORE_YEAR: &str = "in during before after by from to until till since between and than";

/// The hours that are surely in a part of the day, and those that may be.
const PARTS_OF_DAY: &[(&str, [[i64; 2]; 2])] = &[
    ("in the morning", [[5, 12], [0, 12]]),
    ("in the afternoon", [[12, 17], [12, 19]]),
    ("in the evening", [[18, 22], [16, 24]]),
];

const PARTS_OF_WEEK: &[(&str, [i64; 2])] =
    &[("on a weekday", [0, 5]), ("at the weekend|on the weekend|on a weekend", [5, 7])];

impl Cursor<'_> {
    pub fn time(&mut self) -> Option<Amount> {
        if let Some(hours) = self.choose(PARTS_OF_DAY) {
            let [certain, possible] =
                hours.map(|[start, end]| Range::period(whole(start * HOUR), whole(end * HOUR)));
            return Some(Amount {
                unit: Unit::base(Dimension::Clock),
                possible,
                certain,
                has_figure: false,
            });
        }
        if let Some([start, end]) = self.choose(PARTS_OF_WEEK) {
            let days = Range::period(whole(start), whole(end));
            return Some(Amount::new(days, Unit::base(Dimension::Weekday)));
        }
        if self.take("between") {
            let first = self.moment()?;
            self.expect("and")?;
            let last = self.moment().filter(|last| last.unit == first.unit)?;
            return first
                .possible
                .is_below(&last.possible)
                .then(|| last.map(|last| first.possible.until(last)));
        }
        if self.take("before|prior to|earlier than") {
            Some(self.moment()?.map(Range::below))
        } else if self.take("after|later than") {
            Some(self.moment()?.map(Range::above))
        } else if self.take("by|no later than") {
            // "By June" may or may not leave June itself.
            let moment = self.moment()?;
            let is_long = moment.possible.end()? - moment.possible.start()? > whole(1);
            let certain = if is_long { moment.certain.below() } else { moment.certain.or_below() };
            Some(Amount { certain, ..moment.map(Range::or_below) })
        } else {
            self.take("on a|in|on|at|during");
            self.moment()
        }
    }

    fn moment(&mut self) -> Option<Amount> {
        if self.follows("last next this every each early late mid -") {
            return None;
        }
        let (range, dimension) = (self.attempt(Self::date))
            .or_else(|| self.attempt(Self::years))
            .or_else(|| self.attempt(Self::clock))
            .or_else(|| self.attempt(Self::day))?;
        // Another zone or era would move it.
        let is_moved = self.sees("bc bce utc gmt cet est edt et cst pst pdt pt bst");
        (!is_moved).then(|| Amount::new(range, Unit::base(dimension)))
    }

    /// "3 May 2025", "May 3rd", "May 2025", "May", "2025-05-03".
    fn date(&mut self) -> Option<(Range, Dimension)> {
        let days =
            |first: NaiveDate, end: NaiveDate| Range::period(day_number(first), day_number(end));
        if let Some(date) = self.take_with(|piece| piece.key.parse::<NaiveDate>().ok()) {
            return Some((days(date, date.succ_opt()?), Dimension::Date));
        }
        let is_placed = self.follows(BEFORE_YEAR);
        self.take("the");
        let mut day = self.attempt(Self::day_of_month).inspect(|_| _ = self.take("of"));
        let month =
            self.take_with(|piece| capitalised(piece)?.parse::<Month>().ok())?.number_from_month();
        day = day.or_else(|| self.attempt(Self::day_of_month));
        let year = self.attempt(|cursor| {
            cursor.take(",|of");
            cursor.year()
        });
        let first = NaiveDate::from_ymd_opt(year.unwrap_or(ANY_YEAR), month, day.unwrap_or(1))?;
        let end = if day.is_some() { first + Days::new(1) } else { first + Months::new(1) };
        // May and June are also names.
        let dimension = if year.is_some() { Dimension::Date } else { Dimension::DayOfYear };
        let is_name = !is_placed || self.has_read_a_name();
        (day.is_some() || year.is_some() || !is_name).then(|| (days(first, end), dimension))
    }

    fn has_read_a_name(&self) -> bool {
        let last = Self { at: self.at - 1, ..*self }.node();
        last.and_then(|month| month.entity()).is_some_and(|entity| entity.kind == "PERSON")
    }

    /// "1993", "the 1990s", "the 19th century".
    fn years(&mut self) -> Option<(Range, Dimension)> {
        let is_placed = self.follows(BEFORE_YEAR);
        let [first, count] = if self.take("the") {
            let century = self.attempt(|cursor| {
                let number = cursor.day_of_month()? as i32;
                cursor.expect("century").map(|()| [100 * (number - 1), 100])
            });
            // "The 1900s" may be a decade or a century.
            century.or_else(|| {
                let first = self.year().filter(|year| year % 10 == 0 && year % 100 != 0)?;
                self.expect("s").map(|()| [first, 10])
            })?
        } else {
            let counts = self.node().is_some_and(|it| it.is(&["nummod"]) && it.head > it.index);
            [self.year().filter(|_| is_placed && !counts && self.clone().unit().is_none())?, 1]
        };
        let start = |year| NaiveDate::from_ymd_opt(year, 1, 1).map(day_number);
        Some((Range::period(start(first)?, start(first + count)?), Dimension::Date))
    }

    /// "3.30 pm", "15:30", "noon", "at nine".
    fn clock(&mut self) -> Option<(Range, Dimension)> {
        if self.take("12 noon|noon|midday") {
            return Some((Range::at(whole(12 * HOUR)), Dimension::Clock));
        }
        let is_placed = self.follows("at before after");
        let written = self.next()?.key.as_str();
        let (hour, minutes) = match written.split_once([':', '.']) {
            Some((hour, minutes)) if minutes.len() == 2 => {
                self.at += 1;
                (hour.parse().ok()?, minutes.parse().ok().filter(|minutes| *minutes < 60)?)
            }
            _ => (
                (1..=12).find(|&hour| {
                    self.attempt(|it| it.numeral(false).filter(|it| it.value() == whole(hour)))
                        .is_some()
                })?,
                0,
            ),
        };
        let is_hour = self.take("o'clock") || written.contains(':');
        let half =
            self.choose(&[("am|in the morning", 0), ("pm|in the afternoon|in the evening", 12)]);
        let (hour, dimension) = match half {
            Some(half) if (1..=12).contains(&hour) => (hour % 12 + half, Dimension::Clock),
            None if is_hour && hour < 24 && self.keeps_24_hours() => (hour, Dimension::Clock),
            None if is_hour && hour <= 12 => (hour, Dimension::Dial),
            None if is_placed && !written.contains('.') && self.is_at_pause() => {
                (hour, Dimension::Dial)
            }
            _ => return None,
        };
        Some((Range::at(whole(hour * HOUR + 60 * minutes)), dimension))
    }

    /// Whether either text has a time such as "09:30" or "14:00".
    fn keeps_24_hours(&self) -> bool {
        let hours =
            self.pieces.iter().chain(self.other).filter_map(|it| Some(it.key.split_once(':')?.0));
        hours
            .into_iter()
            .any(|hour| hour.starts_with('0') || hour.parse().is_ok_and(|hour: u8| hour > 12))
    }

    /// "Monday", "the 3rd".
    fn day(&mut self) -> Option<(Range, Dimension)> {
        let weekday = self.take_with(|piece| {
            capitalised(piece).filter(|it| it.len() > 3)?.parse::<Weekday>().ok()
        });
        let (day, dimension) = match weekday {
            Some(weekday) => (weekday.num_days_from_monday(), Dimension::Weekday),
            None => {
                let is_placed = self.follows("on before after by");
                self.take("the");
                let day = self.day_of_month()?;
                let is_date = is_placed && self.follows("st nd rd th") && self.is_at_pause();
                (is_date.then_some(day)?, Dimension::DayOfMonth)
            }
        };
        Some((Range::period(whole(day.into()), whole((day + 1).into())), dimension))
    }

    fn day_of_month(&mut self) -> Option<u32> {
        let day =
            self.take_with(|piece| piece.key.parse().ok().filter(|day| (1..=31).contains(day)))?;
        self.take("st|nd|rd|th");
        Some(day)
    }

    fn year(&mut self) -> Option<i32> {
        self.take_with(|piece| piece.key.parse().ok().filter(|year| (1000..2200).contains(year)))
    }
}

/// The name of a month or a day, unlike "may" and "march".
fn capitalised(piece: &Piece) -> Option<&str> {
    piece.text.starts_with(char::is_uppercase).then_some(&piece.text)
}
