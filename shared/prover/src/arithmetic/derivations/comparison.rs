//! "Ana is 1.8 m tall and Bo is 175 cm tall." "Ana is 5 cm taller than Bo."

use num_traits::Signed;

use crate::arithmetic::clause::Clause;
use crate::arithmetic::frame::are_alike;
use crate::arithmetic::statement::{Statement, are_parallel};
use crate::arithmetic::sum::{Operator, Sum};
use crate::lexicon::COMPARATIVES;
use crate::quantity::{
    AFTER_MEASURE, Amount, CHANGED, CHANGES, Dimension, KELVINS, MONTHS, Piece, Range, VALUE, words,
};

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
            (Some(_), Some(_)) => None,
        },
        _ => None,
    }
}

impl<'a> Lead<'a> {
    fn of(clause: &'a Clause) -> Option<Self> {
        let (size, rest) = clause.rest.split_first()?;
        let than = rest.iter().position(|it| it.is("than"))?;
        let other = &rest[than + 1..];
        // A quarter more one way is a fifth less the other.
        let is_lead = *size.dimension()? != Dimension::Share
            && ![VALUE, CHANGED, CHANGES].contains(&&*size.key);
        let lead = Self { clause, size, counted: &rest[..than], other };
        (is_lead && is_one_thing(&clause.subject) && is_one_thing(other)).then_some(lead)
    }

    fn converse(&self) -> Option<Statement> {
        let size = [lead(&self.size.amount.as_ref()?.map(Range::negated), &self.size.key)?];
        let Clause { subject, verb, .. } = self.clause;
        let parts = [self.other, verb, &size, self.counted, &words("than"), subject];
        Some(Statement::derived("difference", &[], &parts))
    }

    /// How much one of the two has, where `known` says that of the other.
    fn added_to(&self, known: &Clause) -> Option<Statement> {
        let (subject, is_forward) = unknown(self.clause, self.other, known, self.counted)?;
        let operator = if is_forward { Operator::Plus } else { Operator::Minus };
        let measure =
            known.measure().filter(|_| scale(known).is_some_and(|it| it.0 == self.size.key))?;
        let sum = Sum::adding(measure, operator, self.size)?;
        let rest = known.rest_with(&sum.result);
        Some(Statement::derived("difference", &[sum], &[subject, &known.verb, &rest]))
    }
}

/// Of a clause's subject and the `other` that it is compared with, the one that `known` is not about,
/// and whether that is the subject.
fn unknown<'a>(
    clause: &'a Clause,
    other: &'a [Piece],
    known: &Clause,
    counted: &[Piece],
) -> Option<(&'a [Piece], bool)> {
    let is_forward = are_alike(&known.subject, other);
    let is_same = known.has_verb_of(clause) && are_alike(counted, scale(known)?.1);
    let unknown = if is_forward { &clause.subject } else { other };
    (is_same && (is_forward || known.has_subject_of(clause))).then_some((unknown, is_forward))
}

/// A name or a definite phrase. To be taller than everyone is not for everyone to be shorter.
fn is_one_thing(phrase: &[Piece]) -> bool {
    let is_definite = |it: &Piece| it.is("the my his her our their") || it.key.ends_with("'s");
    let is_name = |it: &Piece| it.text.starts_with(char::is_uppercase);
    let is_many =
        |it: &Piece| it.is("and a an") || it.key.ends_with("one") || it.key.ends_with("body");
    phrase.first().is_some_and(|first| is_definite(first) || phrase.iter().all(is_name))
        && !phrase.iter().any(|it| it.amount.is_some() || is_many(it))
}

/// "Pat has twice as many stamps as Lee", where `known` says how many one of them has.
fn multiple(clause: &Clause, known: &Clause) -> Option<Statement> {
    let mut halves = clause.rest.split(|it| it.is("as than"));
    let ([factor, times @ ..], [degree, counted @ ..], other) =
        (halves.next()?, halves.next()?, halves.next()?)
    else {
        return None;
    };
    let (subject, is_forward) = unknown(clause, other, known, counted)?;
    let operator = if is_forward { Operator::Times } else { Operator::Over };
    let (scale, _) = scale(known).filter(|(scale, _)| scale != "#warm")?;
    let is_on_scale = degree.is("many much") || scale.strip_prefix(VALUE) == Some(&degree.key);
    let is_same = is_on_scale && times.iter().all(|it| it.is("times"));
    let measure = known.measure().filter(|_| is_same)?;
    let sum = Sum::new(measure, operator, factor, measure.unit()?)?;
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
    let parts = [&one.subject, &one.verb, &size[..], counted, &words("than"), &other.subject];
    Some(Statement::derived("difference", &[sum], &parts))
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
    let scale = COMPARATIVES.iter().find(|it| key.strip_prefix(VALUE) == Some(it[0]))?;
    let value = amount.value()?;
    let comparative = scale[if value.is_negative() { 2 } else { 1 }];
    let text = format!("{} {}", amount.unit.show(&value.abs()), comparative.split('|').next()?);
    Some(Piece::quantity(text, key, amount.clone()))
}
