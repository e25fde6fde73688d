//! "The talk started at 2 pm and ended at 3:30 pm." "The film starts at 7 pm and lasts two hours."

use chrono::Datelike;
use num_traits::Signed;

use crate::arithmetic::clause::Clause;
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum};
use crate::lexicon::{ENDING, LASTING, STARTING, TRAVELLING};
use crate::quantity::{Amount, DAY, Dimension, Piece, Range, SECONDS, Unit, date_of, whole, words};

pub fn period(story: &[Clause]) -> Option<Vec<Statement>> {
    let first = story.first().filter(|first| first.measure().is_none())?;
    let is_present = first.verb.last()?.key.ends_with('s') && !first.does("was");
    let verb = |[present, past]: [&str; 2]| words(if is_present { present } else { past });
    let (lasts, ends) = match first.does(&TRAVELLING) {
        true => (verb(["takes", "took"]), verb(["arrives", "arrived"])),
        false => (verb(["lasts", "lasted"]), verb(["ends", "ended"])),
    };
    let said = |(sum, size), verb: &[Piece]| {
        Some(vec![Statement::derived("duration", &[sum], &[&first.subject, verb, &[size]])])
    };
    // Two places may keep two times, and "the next day" moves the end.
    let is_moved = |it: &Piece| it.is_name || it.is("day following local morning next week");
    let starts = first.does(&STARTING) && !story.iter().flat_map(|it| &it.rest).any(is_moved);
    match (story, &first.times[..], &first.rest[..]) {
        // A meeting that "moved from 2 to 4" did not move for two hours.
        _ if first.does("moved changed postponed rescheduled shifted") => None,
        ([_], [start, end], [rest @ .., from, to]) if from.is("from") && to.is("to until till") => {
            let is_length = first.does(&LASTING) && rest.is_empty();
            let verb = if is_length { lasts } else { [&first.verb, rest, &words("for")].concat() };
            said(length(start, end)?, &verb)
        }
        ([_, second], [start], _) if second.has_subject_of(first) => {
            let is_later = matches!(&second.rest[..], [_, word] if word.is("later"));
            let is_end = second.does(&ENDING) || second.does(&LASTING) && second.says("until");
            match (&second.times[..], second.measure()) {
                ([], Some(size)) if is_later => said(later(start, size)?, &second.verb),
                ([end], None) if starts && is_end => said(length(start, end)?, &lasts),
                ([], Some(size)) if starts && second.does(&LASTING) => {
                    said(later(start, size)?, &ends)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// The sum from one time to another, and how long that may be called.
fn length(start: &Piece, end: &Piece) -> Option<(Sum, Piece)> {
    let [first, last] = [start.amount.as_ref()?, end.amount.as_ref()?];
    let less = |end, start, name, base| {
        let unit = Unit::physical(name, base, format!("{{}} {name}s"))?;
        Sum::new(end, Operator::Minus, start, &unit)
    };
    let is_round = |sum: &Sum| sum.result.value().is_some_and(|it| (it * whole(2)).is_integer());
    let years = year(start).zip(year(end));
    let sum = match (first.dimension(), &years) {
        (dimension, _) if dimension != last.dimension() || may_have_leap_day(first, last) => None,
        (_, Some((start, end))) => less(end, start, "year", "month"),
        (Dimension::Clock, _) => {
            less(end, start, "hour", "s").filter(is_round).or(less(end, start, "minute", "s"))
        }
        (Dimension::Date | Dimension::DayOfYear, _) => less(end, start, "day", "s"),
        _ => None,
    }?;
    let mut length = sum.result.clone();
    let amount = length.amount.as_mut()?;
    let value = amount.value().filter(|value| value.is_positive())?.clone();
    if amount.unit.dimension == SECONDS && *first.dimension() != Dimension::Clock {
        // The last day may be counted too.
        let more = &value + whole(1);
        length.text = format!("{value} or {}", amount.unit.show(&more));
        *amount = Amount::new(Range::between(value, more), amount.unit.clone());
    }
    Some((sum, length))
}

/// A whole year, as so many years.
fn year(piece: &Piece) -> Option<Piece> {
    let days = &piece.amount.as_ref().filter(|it| *it.dimension() == Dimension::Date)?.possible;
    let [first, next] = [date_of(days.start()?)?, date_of(days.end()?)?];
    let unit = Unit::physical("year", "month", first.year().to_string())?;
    let amount = Some(Amount::exactly(whole(first.year().into()), unit));
    (first.with_year(first.year() + 1) == Some(next)).then(|| Piece { amount, ..piece.clone() })
}

/// The sum from a time to the one that is so much later, and that time.
fn later(start: &Piece, length: &Piece) -> Option<(Sum, Piece)> {
    let first = start.amount.as_ref().filter(|_| length.dimension() == Some(&SECONDS))?;
    let sum = Sum::new(start, Operator::Plus, length, &first.unit)?;
    let last = sum.result.amount.as_ref().filter(|last| !may_have_leap_day(first, last))?;
    let is_clear = match first.dimension() {
        Dimension::Clock => *last.value()? < whole(DAY),
        Dimension::Date | Dimension::DayOfYear => last.value()?.is_integer(),
        _ => false,
    };
    is_clear.then(|| (sum.clone(), sum.result))
}

/// Whether the days between two dates depend on a year that is not given.
fn may_have_leap_day(first: &Amount, last: &Amount) -> bool {
    let dates = first.value().and_then(date_of).zip(last.value().and_then(date_of));
    *first.dimension() == Dimension::DayOfYear
        && dates.is_none_or(|(first, last)| {
            first.year() != last.year() || first.month() <= 2 && last.month() > 2
        })
}
