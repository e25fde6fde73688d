//! "Ana is 1.8 m tall and Bo is 175 cm tall." "Ana is 5 cm taller than Bo."

use num_traits::Signed;

use crate::arithmetic::amount::Amount;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::frame::are_alike;
use crate::arithmetic::piece::{CHANGED, CHANGES, LATER, Piece, VALUE, words};
use crate::arithmetic::range::Range;
use crate::arithmetic::reading::{AFTER_MEASURE, SCALES};
use crate::arithmetic::statement::{Statement, are_parallel};
use crate::arithmetic::sum::{Operator, Sum};
use crate::arithmetic::unit::{Dimension, KELVINS, MONTHS};

/// A clause that says how much more one thing has than another.
struct Lead<'a> {
    clause: &'a Clause,
    size: &'a Piece,
    /// The noun of "two more cats than".
    counted: &'a [Piece],
    other: &'a [Piece],
}

pub fn comparisons(story: &[Clause]) -> Option<Vec<Statement>> {
    match story {
        [clause] => Some(vec![Lead::of(clause)?.converse()?]),
        [one, other] => match (Lead::of(one), Lead::of(other)) {
            (None, None) => match multiple(one, other).or_else(|| multiple(other, one)) {
                Some(statement) => Some(vec![statement]),
                None => Some(vec![difference(one, other)?, difference(other, one)?]),
            },
            (Some(lead), None) => Some(vec![lead.added_to(other)?, lead.converse()?]),
            (None, Some(lead)) => Some(vec![lead.added_to(one)?, lead.converse()?]),
            (Some(first), Some(second)) => {
                Some(vec![first.chained(&second).or_else(|| second.chained(&first))?])
            }
        },
        _ => None,
    }
}

impl<'a> Lead<'a> {
    fn of(clause: &'a Clause) -> Option<Self> {
        let (size, rest) = clause.rest.split_first()?;
        let than = rest.iter().position(|it| it.is("than"))?;
        let other = &rest[than + 1..];
        let is_lead = size.is_measure() && ![VALUE, CHANGED, CHANGES, LATER].contains(&&*size.key);
        (is_lead && is_one_thing(&clause.subject) && is_one_thing(other)).then(|| Self {
            clause,
            size,
            counted: &rest[..than],
            other,
        })
    }

    fn said(
        &self,
        sums: &[Sum],
        subject: &[Piece],
        amount: &Amount,
        other: &[Piece],
    ) -> Option<Statement> {
        let size = [lead(amount, &self.size.key)?];
        Some(Statement::derived(
            "difference",
            sums,
            &[subject, &self.clause.verb, &size, self.counted, &words("than"), other],
        ))
    }

    fn converse(&self) -> Option<Statement> {
        self.said(
            &[],
            self.other,
            &self.size.amount.as_ref()?.map(Range::negated),
            &self.clause.subject,
        )
    }

    fn chained(&self, next: &Self) -> Option<Statement> {
        let is_chain = are_alike(self.other, &next.clause.subject)
            && self.size.key == next.size.key
            && self.clause.has_verb_of(next.clause)
            && are_alike(self.counted, next.counted);
        let sum = Sum::adding(self.size, Operator::Plus, next.size).filter(|_| is_chain)?;
        self.said(
            std::slice::from_ref(&sum),
            &self.clause.subject,
            sum.result.amount.as_ref()?,
            next.other,
        )
    }

    /// How much one of the two has, where `known` says that of the other.
    fn added_to(&self, known: &Clause) -> Option<Statement> {
        let (subject, operator) = match () {
            () if are_alike(&known.subject, self.other) => {
                (&self.clause.subject[..], Operator::Plus)
            }
            () if known.has_subject_of(self.clause) => (self.other, Operator::Minus),
            () => return None,
        };
        let (scale, counted) = scale(known)?;
        let is_same = self.size.key == scale
            && known.has_verb_of(self.clause)
            && are_alike(counted, self.counted);
        let measure = known.measure().filter(|_| is_same)?;
        let said = |sums: &[Sum], result| {
            Statement::derived(
                "difference",
                sums,
                &[subject, &known.verb, &known.rest_with(result)],
            )
        };
        if let Some(sum) = Sum::adding(measure, operator, self.size) {
            return Some(said(std::slice::from_ref(&sum), &sum.result));
        }
        // With no size, all that is known is on which side it lies.
        let size = self.size.amount.as_ref().filter(|size| !size.has_figure)?;
        let is_more = size.possible.high.is_none() == (operator == Operator::Plus);
        let (bound, side): (_, fn(&Range) -> Range) =
            if is_more { ("more than", Range::above) } else { ("less than", Range::below) };
        let amount = measure.amount.as_ref().filter(|it| it.value().is_some())?;
        Some(said(
            &[],
            &Piece::quantity(
                format!("{bound} {}", amount.unit.show(amount.value()?)),
                VALUE,
                amount.map(side),
            ),
        ))
    }
}

/// A name or a definite phrase. To be taller than everyone is not for everyone to be shorter.
fn is_one_thing(phrase: &[Piece]) -> bool {
    let is_name = phrase.iter().all(|it| {
        it.text.starts_with(char::is_uppercase)
            && !it.key.ends_with("one")
            && !it.key.ends_with("body")
    });
    let is_definite = phrase
        .first()
        .is_some_and(|first| first.is("the my his her our their") || first.key.ends_with("'s"));
    !phrase.is_empty()
        && !phrase.iter().any(|it| it.amount.is_some() || it.is("and a an"))
        && (is_name || is_definite)
}

/// "Pat has twice as many stamps as Lee", where `known` says how many one of them has.
fn multiple(clause: &Clause, known: &Clause) -> Option<Statement> {
    let mut halves = clause.rest.split(|it| it.is("as than"));
    let ([factor, times @ ..], [degree, counted @ ..], other) =
        (halves.next()?, halves.next()?, halves.next()?)
    else {
        return None;
    };
    let (subject, operator) = match () {
        () if are_alike(&known.subject, other) => (&clause.subject[..], Operator::Times),
        () if known.has_subject_of(clause) => (other, Operator::Over),
        () => return None,
    };
    let (scale, known_counted) = scale(known)?;
    let is_same = (degree.is("many much") || scale.strip_prefix(VALUE) == Some(&degree.key))
        && scale != "#warm"
        && times.iter().all(|it| it.is("times"))
        && known.has_verb_of(clause)
        && are_alike(counted, known_counted);
    let measure = known.measure().filter(|_| is_same)?;
    let sum = Sum::new(measure, operator, factor, &measure.amount.as_ref()?.unit)?;
    let rest = known.rest_with(&sum.result);
    Some(Statement::derived("product", &[sum], &[subject, &known.verb, &rest]))
}

fn difference(one: &Clause, other: &Clause) -> Option<Statement> {
    let ((key, counted), (other_key, other_counted)) = (scale(one)?, scale(other)?);
    // The second may leave out the noun or the adjective.
    let is_same = other.rest.len() == 1
        || one.rest.len() == 1 && counted.is_empty()
        || key == other_key && are_alike(counted, other_counted);
    if !are_parallel(one, other) || !is_same || one.times.len() + other.times.len() > 0 {
        return None;
    }
    let (key, counted) =
        if one.rest.len() == 1 { (other_key, other_counted) } else { (key, counted) };
    let sum = Sum::difference(one.measure()?, other.measure()?)?;
    let size = [lead(sum.result.amount.as_ref()?, &key)?];
    Some(Statement::derived(
        "difference",
        &[sum],
        &[&one.subject, &one.verb, &size, counted, &words("than"), &other.subject],
    ))
}

/// The key of the scale that a clause measures on, and the words for what it counts.
fn scale(clause: &Clause) -> Option<(String, &[Piece])> {
    let (measure, rest) = clause.rest.split_first().filter(|(measure, _)| measure.key == VALUE)?;
    let is_state = clause.does("is was are were weighs weighed weigh costs cost");
    let (scale, counted) = match (rest, measure.dimension()?) {
        ([adjective], _) if adjective.is(AFTER_MEASURE) => (&*adjective.key, &[][..]),
        ([], Dimension::Physical("kg")) if is_state => ("heavy", rest),
        ([], Dimension::Money(_)) if is_state => ("expensive", rest),
        ([], &KELVINS | Dimension::Degrees) if is_state => ("warm", rest),
        ([], &MONTHS) if is_state => ("old", rest),
        _ => ("much", rest),
    };
    Some((format!("{VALUE}{scale}"), counted))
}

/// "5 cm taller", or "5 cm shorter" for less than nothing.
fn lead(amount: &Amount, key: &str) -> Option<Piece> {
    let [_, more, less] =
        SCALES.iter().find(|[scale, ..]| key.strip_prefix(VALUE) == Some(scale))?;
    let value = amount.value()?;
    let comparative = if value.is_negative() { less } else { more };
    let text = format!("{} {}", amount.unit.show(&value.abs()), comparative.split('|').next()?);
    Some(Piece::quantity(text, key, amount.clone()))
}
