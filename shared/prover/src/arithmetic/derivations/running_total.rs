//! "Ana had three apples and bought two more." "The coat cost $80, and fell by a quarter."

use num_traits::Signed;

use crate::arithmetic::amount::Amount;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::piece::{CHANGED, Piece, VALUE, has, words};
use crate::arithmetic::statement::{Statement, TOTAL};
use crate::arithmetic::sum::{Operator, Sum, in_base};
use crate::arithmetic::unit::Dimension;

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
        let (operator, mut size) = effect(event, first).filter(|_| comes_after(event, first))?;
        let unit = total.amount.as_ref()?.unit.clone();
        if *size.dimension()? == Dimension::Share {
            // Five percent more than 10% is 15% to some and 10.5% to others.
            let is_plain = !matches!(unit.dimension, Dimension::Share | Dimension::Degrees)
                && unit == unit.of_differences();
            sums.push(Sum::new(&total, Operator::Times, &size, &unit).filter(|_| is_plain)?);
            size = sums.last()?.result.clone();
        }
        sums.push(Sum::adding(&total, operator, &size)?);
        total = sums.last()?.result.clone();
    }
    let is_count = matches!(total.dimension()?, Dimension::Count(_));
    if is_count && in_base(&total)?.is_negative() {
        return None;
    }
    // Who has used two cars still has them. Only "left" says that they are gone.
    let is_lent = |event: &Clause| event.does("used uses") && !has(&event.rest, "up");
    if is_count && events.iter().any(is_lent) && !has(hypothesis, "left remaining") {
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
    // Whatever else follows the number may be what it counts: "and ate two pears".
    let after = event.rest.iter().skip_while(|it| !it.is_measure()).nth(1);
    let is_known =
        |word: &Piece| word.is(IDLE) || first.rest.iter().any(|own| own.key.starts_with(&word.key));
    let is_gain = is_gain(event, is_own)?;
    // "Two of them" can only go, and "two of the pears" are something else.
    let is_of_others = has(&event.rest, "of")
        && size.dimension() == Some(&Dimension::Number)
        && (is_gain || !has(&event.rest, "them"));
    let is_same_stuff =
        after.is_none_or(is_known) && !is_of_others && !has(&event.rest, "each every per");
    (size.key == VALUE && is_same_stuff)
        .then(|| (if is_gain { Operator::Plus } else { Operator::Minus }, size.clone()))
}

/// "Has nine books and bought three" may have counted those.
fn comes_after(event: &Clause, first: &Clause) -> bool {
    let opens_with =
        |clause: &Clause, words| clause.verb.first().is_some_and(|verb| verb.is(words));
    let is_present = |clause: &Clause| {
        opens_with(clause, "have are")
            || !opens_with(clause, "was")
                && clause.verb.first().is_some_and(|verb| verb.key.ends_with('s'))
    };
    !is_present(first)
        || is_present(event) && !opens_with(event, "has have")
        || has(&event.pieces(), "more another")
}

/// Whether an event is a gain or a loss, if it is known to be either. It `is_own` if the owner is its subject.
fn is_gain(event: &Clause, is_own: bool) -> Option<bool> {
    let by_verb =
        |gaining, losing| (event.does(gaining) || event.does(losing)).then(|| event.does(gaining));
    let by_particle = |gaining, losing| {
        (has(&event.rest, gaining) || has(&event.rest, losing)).then(|| !has(&event.rest, losing))
    };
    let is_passive = event.verb.len() > 1 && has(&event.verb, "was were is are");
    if event.subject.iter().any(Piece::is_measure) {
        match event.does("flew ran got went dropped") {
            true => by_particle("on in", "away off out home"),
            false => by_verb(COMING, GOING),
        }
    } else if !is_own && event.does("gave gives") {
        event.rest.first()?.is("her him them").then_some(true)
    } else if !is_own {
        by_verb("added", "took removed stole borrowed ate")
            .filter(|&is_gain| is_gain || has(&event.rest, "them away out"))
    } else if is_passive {
        by_verb("given raised", "reduced cut discounted")
    } else if event.does("is was") {
        has(&event.rest, "off").then_some(false)
    } else {
        by_verb(GAINING, LOSING)
    }
}
