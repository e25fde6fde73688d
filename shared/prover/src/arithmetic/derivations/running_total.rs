//! "Ana had three apples and bought two more." "The coat cost $80, and fell by a quarter."

use num_traits::Signed;
use sequitur_language::lexicon::WordNet;

use super::total::may_be_shared;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::statement::{Statement, TOTAL};
use crate::arithmetic::sum::{Operator, Sum, in_base};
use crate::lexicon::{COMING, GAINING, GOING, LOSING, OF_THE_SAME, OPENING};
use crate::quantity::{Amount, CHANGED, Dimension, Piece, VALUE, Words, has, words};

pub fn outcome(story: &[Clause], claim: &[Piece], wordnet: &WordNet) -> Option<Vec<Statement>> {
    let (first, events) = story.split_first().filter(|(_, events)| !events.is_empty())?;
    let [_, present, past] = &OPENING.iter().find(|it| first.does(it[0]))?[..] else { return None };
    let mut total = first.measure().filter(|_| first.says(VALUE))?.clone();
    // Much may happen between two dates. And a game that is won is not one more to play.
    let mut times = story.iter().flat_map(|it| &it.times).filter_map(Piece::dimension);
    let is_dated = times.any(|it| matches!(it, Dimension::Date | Dimension::DayOfYear));
    if is_dated || first.says("left remaining to") || may_be_shared(&total, wordnet) {
        return None;
    }
    let mut sums = Vec::new();
    for event in events {
        let (operator, mut size) = effect(event, first).filter(|_| comes_after(event, first))?;
        let unit = total.unit()?.clone();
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
    // Who has used two cars still has them. Only "left" says that they are gone.
    let is_lent = |event: &Clause| event.does("used uses") && !event.says("up");
    let is_open = events.iter().any(is_lent) && !has(claim, "left remaining");
    if matches!(total.dimension()?, Dimension::Count(_))
        && (is_open || in_base(&total)?.is_negative())
    {
        return None;
    }
    // "Ana had three apples" is still true.
    let looks_back = has(claim, TOTAL) || has(claim, "left remaining then afterwards end");
    let kept = (*present == "has" && has(claim, "kept")).then_some(&"kept");
    let verbs = [kept, Some(present), looks_back.then_some(past)].into_iter().flatten();
    let rest = first.rest_with(&total);
    let said = |verb: &&str| {
        Statement::derived("running total", &sums, &[&first.subject, &words(verb), &rest])
            .allowing("now left remaining then afterwards in the end total altogether all still")
    };
    Some(verbs.map(said).collect())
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
    let is_known = |it: &Piece| {
        it.is(&OF_THE_SAME) || first.rest.iter().any(|own| own.key.starts_with(&it.key))
    };
    let is_gain = is_gain(event, is_own)?;
    let is_bare = matches!(size.dimension()?, Dimension::Number | Dimension::Share);
    // What follows the number may be what it counts: "and ate two pears", "spent $5 of company money".
    let counted = event.after_measure().split(|it| it.is("at for from in on to")).next()?;
    let mut of = counted.iter().take(1).chain(counted.iter().skip_while(|it| !it.is("of")));
    let is_same = of.all(|it| is_known(it) || it.is("his the their"));
    // "Two of them" can only go. And "sold two for her clients" need not be of her own.
    let is_aside = event.says("for in") && !is_known(event.rest.last()?) && !event.says("sale");
    let is_unclear = is_bare && (is_gain && event.says("of") || is_aside);
    (size.key == VALUE && is_same && !is_unclear && !event.says("all but each every per"))
        .then(|| (if is_gain { Operator::Plus } else { Operator::Minus }, size.clone()))
}

/// "Has nine books and bought three" may have counted those.
fn comes_after(event: &Clause, first: &Clause) -> bool {
    let opening = |clause: &Clause| clause.verb.first().map_or(String::new(), |it| it.key.clone());
    let is_present =
        |verb: &str| matches!(verb, "have" | "are") || verb != "was" && verb.ends_with('s');
    !is_present(&opening(first))
        || is_present(&opening(event)) && !"has have".include(&opening(event))
        || has(&event.pieces(), "more another")
}

/// Whether an event is a gain or a loss, if it is known to be either. It `is_own` if the owner is its subject.
fn is_gain(event: &Clause, is_own: bool) -> Option<bool> {
    let by_verb = |gaining: bool, losing: bool| (gaining || losing).then_some(gaining);
    let by_particle = |gaining: &str, losing: &str| {
        (event.says(gaining) || event.says(losing)).then(|| !event.says(losing))
    };
    let is_passive = event.verb.len() > 1 && has(&event.verb, "was were is are");
    if event.subject.iter().any(Piece::is_measure) {
        match event.does("flew ran got went dropped") {
            true => by_particle("on in", "away off out home"),
            false => by_verb(event.does(&COMING), event.does(&GOING)),
        }
    } else if !is_own && event.does("gave gives") {
        event.rest.first()?.is("her him them").then_some(true)
    } else if !is_own {
        by_verb(event.does("added"), event.does("took removed stole borrowed ate"))
            .filter(|&is_gain| is_gain || event.says("them away out"))
    } else if is_passive {
        by_verb(event.does("given raised"), event.does("reduced cut discounted"))
    } else if event.does("is was") {
        event.says("off").then_some(false)
    } else {
        by_verb(event.does(&GAINING), event.does(&LOSING))
    }
}
