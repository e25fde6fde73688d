//! "Ana bought three tickets at $12 each." "The crate holds 4 packs of 6 cans." "She drove at 60 km/h for 2 hours."

use crate::arithmetic::clause::Clause;
use crate::arithmetic::piece::{Piece, VALUE, has, words};
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum};
use crate::arithmetic::unit::{Dimension, SECONDS, Unit};

const IDLE: &str = "in a of total altogether overall all";

pub fn product(story: &[Clause]) -> Option<Vec<Statement>> {
    let measures = Vec::from_iter(story.iter().flat_map(Clause::measures));
    let [first, second] = measures[..] else { return None };
    let [ours, theirs] = [&first.amount.as_ref()?.unit, &second.amount.as_ref()?.unit];
    if first.key != VALUE || second.key != VALUE {
        return None;
    }
    let [clause] = story else { return per_item(story) };
    let start = clause.rest.iter().position(Piece::is_measure)?;
    let end = clause.rest.iter().rposition(Piece::is_measure).filter(|&end| end > start)?;
    let link = &clause.rest[end - 1];
    let after = Vec::from_iter(
        clause.rest[end + 1..].iter().take_while(|it| !it.is("each apiece in on")).cloned(),
    );
    let is_each = has(&clause.rest, "each apiece");
    let said = |unit: &Unit, verb: &[Piece], before: &[Piece], after: &[Piece]| {
        let sum = Sum::new(first, Operator::Times, second, unit)?;
        let total = [sum.result.clone()];
        Some(
            Statement::derived("product", &[sum], &[&clause.subject, verb, before, &total, after])
                .allowing(IDLE),
        )
    };
    let speed = Dimension::Physical("m/s");
    match (&ours.dimension, &theirs.dimension) {
        (Dimension::Count(_), Dimension::Money(_))
            if is_each && link.is("at for") && clause.does("bought ordered") =>
        {
            let mut found: Vec<_> = ["paid", "spent"]
                .iter()
                .map(|verb| said(theirs, &words(verb), &[], &[]))
                .collect::<Option<_>>()?;
            let sum = Sum::new(first, Operator::Times, second, theirs)?;
            let cost = [
                words("The"),
                clause.rest[start + 1..end - 1].to_vec(),
                words("cost"),
                vec![sum.result.clone()],
                words("in total"),
            ];
            found.push(Statement::derived("product", &[sum], &[&cost.concat()]).allowing(IDLE));
            Some(found)
        }
        (Dimension::Count(one), other)
            if link.is("of") && end == start + 3 || is_each && link.is("with of") =>
        {
            // "Three of 12 eggs" is no product, and "3 boxes of 2019" none either.
            let is_content = !matches!(other, Dimension::Number | Dimension::Share)
                && *other != Dimension::Count(one.clone());
            Some(vec![
                said(theirs, &clause.verb, &clause.rest[..start], &after).filter(|_| is_content)?,
            ])
        }
        (one, other)
            if [one, other] == [&speed, &SECONDS] || [other, one] == [&speed, &SECONDS] =>
        {
            let is_in_miles = [first, second]
                .iter()
                .any(|it| it.text.contains("mph") || it.text.contains("mile"));
            let (name, pattern) = if is_in_miles { ("mile", "{} miles") } else { ("km", "{} km") };
            let is_journey = has(&clause.rest, "for") && after.is_empty();
            Some(vec![
                said(&Unit::physical(name, "m", pattern.into())?, &clause.verb, &[], &[])
                    .filter(|_| is_journey)?,
            ])
        }
        _ => None,
    }
}

/// "Each box holds 12 eggs. We have three boxes."
fn per_item(story: &[Clause]) -> Option<Vec<Statement>> {
    let [one, other] = story else { return None };
    let is_rate = |clause: &Clause| has(&clause.pieces(), "each every apiece");
    let (rate, owner) = if is_rate(one) { (one, other) } else { (other, one) };
    let (count, size) = (owner.measure()?, rate.measure()?);
    let Dimension::Count(noun) = count.dimension()? else { return None };
    let is_about_those =
        rate.subject.last().is_some_and(|it| it.key.starts_with(noun) || it.is("each"));
    if !is_rate(rate) || is_rate(owner) || !is_about_those || has(&owner.subject, VALUE) {
        return None;
    }
    let unit = &size.amount.as_ref()?.unit;
    let sum = Sum::new(count, Operator::Times, size, unit)?;
    let total = [sum.result.clone()];
    let counted = Vec::from_iter(
        rate.rest
            .iter()
            .skip_while(|it| !it.is_measure())
            .skip(1)
            .filter(|it| !it.is(IDLE) && !it.is("each apiece"))
            .cloned(),
    );
    let verb = match unit.dimension {
        Dimension::Money(_)
            if owner.does("bought ordered") && rate.does("cost costs is was are were") =>
        {
            words("paid")
        }
        Dimension::Count(_)
            if rate.does("holds hold contains contain has have had held contained") =>
        {
            owner.verb.clone()
        }
        _ => return None,
    };
    Some(vec![
        Statement::derived("product", &[sum], &[&owner.subject, &verb, &total, &counted])
            .allowing(IDLE),
    ])
}
