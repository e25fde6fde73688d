//! "Ana had three apples and bought two more." "The coat cost $80, and fell by a quarter."

use num_traits::Signed;

use crate::methods::prover::arithmetic::amount::Amount;
use crate::methods::prover::arithmetic::clause::Clause;
use crate::methods::prover::arithmetic::piece::{CHANGED, Piece, VALUE, has, words};
use crate::methods::prover::arithmetic::statement::{Statement, TOTAL};
use crate::methods::prover::arithmetic::sum::{Operator, Sum, in_base};
use crate::methods::prover::arithmetic::unit::Dimension;

/// The verbs that a story may open with, and how each says what is so at its end.
const OPENING: &[(&str, [&str; 2])] = &[
    ("had has have bought baked picked collected received ordered", ["has", "had"]),
    ("was is", ["is", "was"]),
    ("were are", ["are", "were"]),
    ("cost costs", ["costs", "cost"]),
    ("weighed weighs", ["weighs", "weighed"]),
    ("held holds", ["holds", "held"]),
    ("contained contains", ["contains", "contained"]),
    ("owned owns", ["owns", "owned"]),
    ("employed employs", ["employs", "employed"]),
];

/// Said of the owner.
const GAINING: &str = "bought buys got gets found finds received receives won wins earned earns added adds \
    hired hires picked gained gains deposited deposits adopted collected baked given";
const LOSING: &str = "ate eats sold sells lost loses spent spends used uses broke breaks paid pays drank drinks \
    withdrew withdraws donated donates fired gave gives";
/// Said of the things that are counted.
const COMING: &str = "arrived arrive joined join came boarded board added hired deposited";
const GOING: &str = "left leave died broke escaped quit resigned sold eaten removed stolen cancelled canceled withdrawn spent used";

/// Words that leave a gain or a loss what it is.
const IDLE: &str =
    "more another extra of them it away up out off on in from to for her him later now";

pub fn outcome(story: &[Clause], hypothesis: &[Piece]) -> Option<Vec<Statement>> {
    let (first, events) = story.split_first().filter(|(_, events)| !events.is_empty())?;
    let (_, [present, past]) = OPENING.iter().find(|(verbs, _)| first.does(verbs))?;
    let mut total = first
        .measure()
        .filter(|it| it.key == VALUE && first.rest.iter().any(Piece::is_measure))?
        .clone();
    let mut sums = Vec::new();
    for event in events {
        // "Has nine books and bought three" may have counted those.
        let is_present = |clause: &Clause| {
            clause.verb.first().is_some_and(|verb| {
                verb.is("have are") || verb.key.ends_with('s') && !verb.is("was")
            })
        };
        let is_next = !is_present(first)
            || is_present(event) && !event.verb[0].is("has have")
            || has(&event.pieces(), "more another");
        let (operator, mut size) = effect(event, first).filter(|_| is_next)?;
        let unit = total.amount.as_ref()?.unit.clone();
        if *size.amount.as_ref()?.dimension() == Dimension::Share {
            // Five percent more than 10% is 15% to some and 10.5% to others.
            let is_plain = !matches!(unit.dimension, Dimension::Share | Dimension::Degrees)
                && unit == unit.of_differences();
            sums.push(Sum::new(&total, Operator::Times, &size, &unit).filter(|_| is_plain)?);
            size = sums.last()?.result.clone();
        }
        sums.push(Sum::adding(&total, operator, &size)?);
        total = sums.last()?.result.clone();
    }
    let is_count = matches!(total.amount.as_ref()?.dimension(), Dimension::Count(_));
    if is_count && in_base(&total)?.is_negative() {
        return None;
    }
    // "Ana had three apples" is still true.
    let looks_back =
        has(hypothesis, TOTAL) || has(hypothesis, "left remaining then afterwards end");
    let said = |verb: &&str| {
        Statement::derived(
            "running total",
            &sums,
            &[&first.subject, &words(verb), &first.rest_with(&total)],
        )
        .allowing("now left remaining then afterwards in the end total altogether all still")
    };
    let kept = (*present == "has" && has(hypothesis, "kept")).then_some(&"kept");
    Some(
        [kept, Some(present), looks_back.then_some(past)].into_iter().flatten().map(said).collect(),
    )
}

/// Whether an event adds to what `first` counts or takes from it, and how much.
fn effect(event: &Clause, first: &Clause) -> Option<(Operator, Piece)> {
    let size = event.measure()?;
    let is_own = event.has_subject_of(first);
    if size.key == CHANGED && is_own {
        let amount = size.amount.as_ref()?;
        let operator = if amount.value()?.is_negative() { Operator::Minus } else { Operator::Plus };
        let amount = Amount::exactly(amount.value()?.abs(), amount.unit.clone());
        return Some((operator, Piece { amount: Some(amount), ..size.clone() }));
    }
    let is_passive = event.verb.len() > 1 && has(&event.verb, "was were is are");
    let is_counted = event.subject.iter().any(Piece::is_measure);
    let is_to_owner = !is_own && event.does("gave gives") && event.rest.first()?.is("her him them");
    let is_gain = match () {
        () if is_counted && event.does("flew ran got went dropped") => match () {
            () if has(&event.rest, "away off out home") => false,
            () => has(&event.rest, "on in").then_some(true)?,
        },
        () if is_counted => {
            [(COMING, true), (GOING, false)].iter().find(|(verbs, _)| event.does(verbs))?.1
        }
        () if is_to_owner => true,
        () if !is_own
            && event.does("took removed stole borrowed ate")
            && has(&event.rest, "them away out") =>
        {
            false
        }
        () if !is_own && event.does("added") => true,
        () if !is_own => return None,
        () if has(&event.rest, "off") && event.does("is was")
            || is_passive && event.does("reduced cut discounted") =>
        {
            false
        }
        () if is_passive => event.does("given raised").then_some(true)?,
        () => [(GAINING, true), (LOSING, false)].iter().find(|(verbs, _)| event.does(verbs))?.1,
    };
    // Whatever else follows the number may be what it counts: "and ate two for lunch", "two pears".
    let after = event.rest.iter().skip_while(|it| !it.is_measure()).nth(1);
    let is_known =
        |word: &Piece| word.is(IDLE) || first.rest.iter().any(|own| own.key.starts_with(&word.key));
    let is_of_others = has(&event.rest, "of")
        && size.amount.as_ref()?.dimension() == &Dimension::Number
        && !has(&event.rest, "them");
    let is_same_stuff =
        after.is_none_or(is_known) && !is_of_others && !has(&event.rest, "each every per");
    (size.key == VALUE && is_same_stuff)
        .then(|| (if is_gain { Operator::Plus } else { Operator::Minus }, size.clone()))
}
