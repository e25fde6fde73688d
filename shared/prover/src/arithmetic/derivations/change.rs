//! "Revenue went from 4.1 to 5.3 million." "The rate was 4% in March and 5% in April."

use num_traits::{Signed, Zero};

use crate::arithmetic::clause::{Clause, clauses, is_unsettling};
use crate::arithmetic::statement::Statement;
use crate::arithmetic::sum::{Operator, Sum, in_base};
use crate::lexicon::SIZES;
use crate::quantity::{CHANGED, Dimension, Piece, Unit, VALUE, has, words};

const CHANGING: &str = "#changed went gone changed moved";
/// Their object changes, or their subject in the passive.
const CAUSING: &str = "raised lowered cut reduced";

/// A change that one sentence tells of.
pub fn within(sentence: &[Piece]) -> Option<Vec<Statement>> {
    let sentence = sentence
        .split_last()
        .filter(|(last, _)| last.is(". ! ;"))
        .map_or(sentence, |(_, rest)| rest);
    // "Profit was $5m, up from $4m."
    let is_earlier = |words: &[Piece]| {
        words[0].is(",") && words[1].is("up down") && words[2].is("from") && words[3].is_measure()
    };
    if let Some(comma) = sentence.windows(4).position(is_earlier)
        && let [now] = &clauses(&sentence[..comma])?[..]
        && now.does("is was are were reached")
    {
        return changes(&now.subject, &sentence[comma + 3], now.measure()?, &[]);
    }
    let [clause] = &clauses(sentence)?[..] else { return None };
    let after = |word: &str| {
        clause.rest.windows(2).position(|pair| pair[0].is(word) && pair[1].is_measure())
    };
    let [from, to] = [after("from")?, after("to")?];
    let (before, rest) = (&clause.rest[..from.min(to)], &clause.rest[from.max(to) + 2..]);
    let is_passive = has(&clause.verb, "was were been");
    let is_caused = clause.does(CAUSING) || clause.does("#changed changed") && !before.is_empty();
    let subject = match before {
        [] if clause.does(CHANGING) || is_passive && is_caused => &clause.subject,
        [adverb] if adverb.key.ends_with("ly") && clause.does(CHANGING) => &clause.subject,
        [_, ..] if is_caused && !before.iter().any(Piece::is_measure) => before,
        _ => return None,
    };
    let rest = Vec::from_iter(
        rest.iter().skip(usize::from(is_count(&clause.rest[from.max(to) + 1]))).cloned(),
    );
    // With a time for each figure, neither is that of the change.
    let times = if clause.times.len() == 1 { &clause.times[..] } else { &[] };
    // A lift that "went from 3 to 6" has not doubled.
    let is_place =
        matches!(clause.rest[to + 1].dimension()?, Dimension::Number | Dimension::Physical(_))
            && !clause.does(CHANGED)
            && !has(subject, &SIZES);
    let is_whole = !is_place
        && !rest
            .iter()
            .any(|it| it.amount.is_some() || is_unsettling(it) || it.is("and but then back"));
    changes(subject, &clause.rest[from + 1], &clause.rest[to + 1], &[&rest, times].concat())
        .filter(|_| is_whole)
}

fn is_count(piece: &Piece) -> bool {
    piece.amount.as_ref().is_some_and(|it| matches!(it.dimension(), Dimension::Count(_)))
}

/// A change that two dated clauses show.
pub fn between(story: &[Clause]) -> Option<Vec<Statement>> {
    let [one, other] = story else { return None };
    let ([first], [second]) = (&one.times[..], &other.times[..]) else { return None };
    let [first, second] = [first.amount.as_ref()?, second.amount.as_ref()?];
    let first_time = first.in_unit_of(second)?;
    // Of two times in a cycle, the one that is told first may be the earlier, whatever their names.
    let (old, new) = match () {
        () if first_time.is_below(&second.possible) => (one, other),
        () if second.possible.is_below(&first_time) && *second.dimension() == Dimension::Date => {
            (other, one)
        }
        () => return None,
    };
    let is_state =
        |clause: &Clause| clause.does("was were is are cost reached") && clause.rest.len() == 1;
    if !(one.has_subject_of(other) && is_state(one) && is_state(other)) {
        return None;
    }
    let said = |times| changes(&one.subject, old.measure()?, new.measure()?, times);
    Some([said(&[])?, said(&new.times)?].concat())
}

fn changes(subject: &[Piece], old: &Piece, new: &Piece, rest: &[Piece]) -> Option<Vec<Statement>> {
    let difference = Sum::difference(new, old).filter(|_| old.key == VALUE && new.key == VALUE)?;
    let unit = new.unit()?;
    // Twice as many degrees are not twice as warm, and a rise "by 5%" of a share can be read two ways.
    let has_ratio = in_base(old)?.is_positive()
        && unit.offset.is_zero()
        && !matches!(unit.dimension, Dimension::Share | Dimension::Degrees);
    let old_like_new = &difference.operands[1];
    let share = Sum::new(&difference.result, Operator::Over, old_like_new, &Unit::percent())
        .filter(|_| has_ratio);
    let said = |sums: &[Sum]| {
        let amount = sums.last()?.result.amount.clone()?;
        let size = amount.unit.show(&amount.value()?.abs());
        let text = match amount.value()? {
            value if value.is_zero() => "stayed the same".to_owned(),
            value => format!("{} by {size}", if value.is_positive() { "rose" } else { "fell" }),
        };
        Some(Statement::derived(
            "change",
            sums,
            &[subject, &[Piece::quantity(text, CHANGED, amount)], rest],
        ))
    };
    let mut found = vec![said(std::slice::from_ref(&difference))?];
    found.extend(share.and_then(|share| said(&[difference.clone(), share])));
    let now =
        Statement::derived("change", &[], &[subject, &words("is now"), std::slice::from_ref(new)]);
    found.extend(rest.iter().all(|it| !it.is_time()).then(|| now.allowing("now")));
    Some(found)
}
