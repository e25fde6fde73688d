//! "The talk started at 2 pm and ended at 3:30 pm." "The film starts at 7 pm and lasts two hours."

use chrono::Datelike;
use num_traits::Signed;

use crate::arithmetic::amount::Amount;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::exact::whole;
use crate::arithmetic::piece::{Piece, has, words};
use crate::arithmetic::range::Range;
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum};
use crate::arithmetic::unit::{DAY, Dimension, SECONDS, Unit, date_of};

const STARTING: &str = "started starts began begins left leaves departed departs";
const ENDING: &str = "ended ends finished finishes arrived arrives landed lands";
const LASTING: &str = "lasted lasts took takes ran runs";
/// Their subject does not last, but takes so long.
const TRAVELLING: &str = "left leaves departed departs";

pub fn period(story: &[Clause]) -> Option<Vec<Statement>> {
    let first = story.first()?;
    let is_present = first.verb.last()?.key.ends_with('s') && !first.does("was");
    let verb = |[present, past]: [&str; 2]| words(if is_present { present } else { past });
    let is_journey = first.does(TRAVELLING);
    let lasted = |start, end, verb: &[Piece], rest: &[Piece]| {
        let (sum, length) = length(start, end)?;
        Some(vec![Statement::derived("duration", &[sum], &[&first.subject, verb, rest, &[length]])])
    };
    match story {
        [clause] => {
            let ([start, end], [rest @ .., from, to]) = (&clause.times[..], &clause.rest[..])
            else {
                return None;
            };
            if !from.is("from") || !to.is("to until till") || clause.measure().is_some() {
                return None;
            }
            match clause.does(LASTING) && rest.is_empty() {
                true => lasted(start, end, &verb(["lasts", "lasted"]), &[]),
                // A meeting that "moved from 2 to 4" did not move for two hours.
                false if clause.does("moved changed postponed rescheduled shifted") => None,
                false => lasted(start, end, &clause.verb, &[rest, &words("for")].concat()),
            }
        }
        [_, second] if first.measure().is_none() && second.has_subject_of(first) => {
            let [start] = &first.times[..] else { return None };
            match (&second.times[..], second.measure()) {
                ([], Some(length)) if matches!(&second.rest[..], [_, word] if word.is("later")) => {
                    let sum = later(start, length)?;
                    let end = [sum.result.clone()];
                    Some(vec![Statement::derived(
                        "duration",
                        &[sum],
                        &[&first.subject, &second.verb, &end],
                    )])
                }
                _ if !first.does(STARTING) => None,
                ([end], None)
                    if second.does(ENDING)
                        || second.does(LASTING) && has(&second.rest, "until") =>
                {
                    lasted(
                        start,
                        end,
                        &verb(if is_journey { ["takes", "took"] } else { ["lasts", "lasted"] }),
                        &[],
                    )
                }
                ([], Some(length)) if second.does(LASTING) => {
                    let sum = later(start, length)?;
                    let end = [sum.result.clone()];
                    let verb =
                        verb(if is_journey { ["arrives", "arrived"] } else { ["ends", "ended"] });
                    Some(vec![Statement::derived(
                        "duration",
                        &[sum],
                        &[&first.subject, &verb, &end],
                    )])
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
    let unit = |name, base| Unit::physical(name, base, format!("{{}} {name}s"));
    let sum = match (first.dimension(), year(start).zip(year(end))) {
        (dimension, _) if dimension != last.dimension() => return None,
        (_, Some((start, end))) => {
            Sum::new(&end, Operator::Minus, &start, &unit("year", "month")?)?
        }
        (Dimension::Clock, _) => {
            let hours = Sum::new(end, Operator::Minus, start, &unit("hour", "s")?)?;
            let is_round = (hours.result.amount.as_ref()?.value()? * whole(2)).is_integer();
            if is_round {
                hours
            } else {
                Sum::new(end, Operator::Minus, start, &unit("minute", "s")?)?
            }
        }
        (Dimension::Date | Dimension::DayOfYear, _) if !may_have_leap_day(first, last) => {
            Sum::new(end, Operator::Minus, start, &unit("day", "s")?)?
        }
        _ => return None,
    };
    let mut length = sum.result.clone();
    let amount = length.amount.as_mut()?;
    let value = amount.value().filter(|value| value.is_positive())?.clone();
    if amount.unit.dimension == SECONDS && *first.dimension() != Dimension::Clock {
        // The last day may be counted too.
        *amount =
            Amount::new(Range::between(value.clone(), &value + whole(1)), amount.unit.clone());
        length.text = format!("{value} or {}", amount.unit.show(&(&value + whole(1))));
    }
    Some((sum, length))
}

/// A whole year, as so many years.
fn year(piece: &Piece) -> Option<Piece> {
    let days = &piece.amount.as_ref().filter(|it| *it.dimension() == Dimension::Date)?.possible;
    let [first, next] = [date_of(days.start()?)?, date_of(days.end()?)?];
    let amount = Amount::exactly(
        whole(first.year().into()),
        Unit::physical("year", "month", first.year().to_string())?,
    );
    (first.with_year(first.year() + 1) == Some(next))
        .then(|| Piece { amount: Some(amount), ..piece.clone() })
}

fn later(start: &Piece, length: &Piece) -> Option<Sum> {
    let first = start.amount.as_ref()?;
    let sum = Sum::new(start, Operator::Plus, length, &first.unit)
        .filter(|_| length.amount.as_ref().is_some_and(|it| *it.dimension() == SECONDS))?;
    let last = sum.result.amount.as_ref()?;
    let is_clear = match first.dimension() {
        Dimension::Clock => *last.value()? < whole(DAY),
        Dimension::Date | Dimension::DayOfYear => {
            last.value()?.is_integer() && !may_have_leap_day(first, last)
        }
        _ => false,
    };
    is_clear.then_some(sum)
}

/// Whether the days between two dates depend on a year that is not given.
fn may_have_leap_day(first: &Amount, last: &Amount) -> bool {
    let dates = first.value().and_then(date_of).zip(last.value().and_then(date_of));
    *first.dimension() == Dimension::DayOfYear
        && dates.is_none_or(|(first, last)| {
            first.year() != last.year() || first.month() <= 2 && last.month() > 2
        })
}
