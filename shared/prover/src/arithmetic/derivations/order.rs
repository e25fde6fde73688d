//! "The exam is on 4 May and the party on 20 April." "Ana was born in 1985 and Bo in 1990."

use sequitur_types::message;

use crate::arithmetic::amount::{Amount, Relation};
use crate::arithmetic::clause::Clause;
use crate::arithmetic::frame::are_alike;
use crate::arithmetic::piece::{LATER, Piece, VALUE, words};
use crate::arithmetic::range::Range;
use crate::arithmetic::statement::{Statement, are_parallel};

pub fn order(story: &[Clause]) -> Option<Vec<Statement>> {
    let [one, other] = story else { return None };
    let ([first], [second]) = (&one.times[..], &other.times[..]) else { return None };
    let is_bare = |clause: &Clause| clause.rest.iter().all(|it| it.is("place due"));
    if !are_parallel(one, other) || !is_bare(one) || !are_alike(&one.rest, &other.rest) {
        return None;
    }
    // Each order is tried as a claim, and it takes the denial of one to prove the other.
    let follows = |time: &Piece, other: &Piece| {
        let before = other.amount.as_ref().map(|it| it.map(Range::or_below));
        time.amount
            .as_ref()
            .zip(before)
            .is_some_and(|(time, before)| time.relation(&before) == Some(Relation::Excludes))
    };
    let [(early, start), (late, end)] = match () {
        () if follows(second, first) => [(one, first), (other, second)],
        () if follows(first, second) => [(other, second), (one, first)],
        () => return None,
    };
    let said = |clause: &Clause,
                verb: &[Piece],
                (text, key, is_more): (&str, &str, bool),
                link: &str,
                other: &Clause| {
        let more = Amount { has_figure: true, ..Amount::positive() };
        let size = [Piece::quantity(
            text.into(),
            key,
            if is_more { more } else { more.map(Range::negated) },
        )];
        let note = message!(
            "date-order",
            "The calendar: “{first}” comes before “{second}”.",
            first = start.text,
            second = end.text
        );
        Statement::derived(
            "calendar",
            &[],
            &[&clause.subject, verb, &size, &words(link), &other.subject],
        )
        .because(note)
    };
    let verb = [&one.verb[..], &one.rest].concat();
    let mut found = vec![
        said(early, &verb, ("before", LATER, false), "", late),
        said(late, &verb, ("after", LATER, true), "", early),
    ];
    if one.does("born") {
        let (is, old) = (words("is"), format!("{VALUE}old"));
        found.extend([
            said(early, &is, ("older", &old, true), "than", late),
            said(late, &is, ("younger", &old, false), "than", early),
        ]);
    }
    Some(found)
}
