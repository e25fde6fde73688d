//! "Ana bought three tickets at $12 each." "The crate holds 4 packs of 6 cans." "She drove at 60 km/h for 2 hours."

use crate::arithmetic::clause::Clause;
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum};
use crate::quantity::{Dimension, Piece, SECONDS, Unit, VALUE, has, words};

const IDLE: &str = "in a of total altogether overall all";

pub fn product(story: &[Clause]) -> Option<Vec<Statement>> {
    let measures = Vec::from_iter(story.iter().flat_map(Clause::measures));
    let [first, second] = measures[..] else { return None };
    let [ours, theirs] = [first.unit()?, second.unit()?];
    if first.key != VALUE || second.key != VALUE {
        return None;
    }
    let [clause] = story else { return per_item(story) };
    let start = clause.rest.iter().position(Piece::is_measure)?;
    let end = clause.rest.iter().rposition(Piece::is_measure).filter(|&end| end > start)?;
    let link = &clause.rest[end - 1];
    let after = clause.rest[end + 1..].split(|it| it.is("each apiece in on")).next()?;
    let is_each = clause.says("each apiece");
    let said = |unit: &Unit, before: &[&[Piece]], after: &[Piece]| {
        let sum = Sum::new(first, Operator::Times, second, unit)?;
        Some(Statement::of_sum("product", sum, before, after).allowing(IDLE))
    };
    let (subject, verb) = (&clause.subject[..], &clause.verb[..]);
    let is_priced = is_each && link.is("at for") && clause.does("bought ordered");
    // "Three of 12 eggs" is no product, and "3 boxes of 2020 calendars" none either.
    let is_year = second.text.len() == 4 && second.text.starts_with("20");
    let is_packed = link.is("of") && end == start + 3 && !is_year || is_each && link.is("with of");
    let speed = Dimension::Physical("m/s");
    match [&ours.dimension, &theirs.dimension] {
        [Dimension::Count(_), Dimension::Money(_)] if is_priced => {
            let things = [&words("The"), &clause.rest[start + 1..end - 1], &words("cost")].concat();
            let paid = ["paid", "spent"].map(|verb| said(theirs, &[subject, &words(verb)], &[]));
            paid.into_iter().chain([said(theirs, &[&things], &words("in total"))]).collect()
        }
        [_, Dimension::Number | Dimension::Share] => None,
        [one @ Dimension::Count(_), other] if is_packed && one != other => {
            Some(vec![said(theirs, &[subject, verb, &clause.rest[..start]], after)?])
        }
        both if both.contains(&&speed) && both.contains(&&SECONDS) && clause.says("for") => {
            let is_in_miles =
                measures.iter().any(|it| it.text.contains("mph") || it.text.contains("mile"));
            let (name, pattern) = if is_in_miles { ("mile", "{} miles") } else { ("km", "{} km") };
            let unit = Unit::physical(name, "m", pattern.into()).filter(|_| after.is_empty())?;
            Some(vec![said(&unit, &[subject, verb], &[])?])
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
    let sum = Sum::new(count, Operator::Times, size, size.unit()?)?;
    let mut counted = rate.after_measure().to_vec();
    counted.retain(|it| !it.is(IDLE) && !it.is("each apiece"));
    let is_priced = owner.does("bought ordered") && rate.does("cost costs is was are were");
    let holds = rate.does("holds hold contains contain has have had held contained");
    let verb = match size.dimension()? {
        Dimension::Money(_) if is_priced => &words("paid"),
        Dimension::Count(_) if holds => &owner.verb,
        _ => return None,
    };
    Some(vec![Statement::of_sum("product", sum, &[&owner.subject, verb], &counted).allowing(IDLE)])
}
