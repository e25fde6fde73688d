//! Dates, as the days that they span.

use sequitur_language::{Node, folded};

use super::noun::is_name;
use crate::term::{Form, Term};
use crate::vocabulary;
use crate::word::Word;

const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];

/// A phrase such as "in March 1993", "before 2000" or "during the 1990s".
pub fn period(preposition: Node<'_>) -> Option<Term> {
    let nodes = preposition.subtree(|_| true);
    let mut words: Vec<String> = nodes.iter().map(|node| folded(&node.text)).collect();
    words.retain(|word| !["the", "of", ",", "year"].contains(&word.as_str()));
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (from, to) = match words[..] {
        ["between", first, "and", last] => (days(&[first])?.0, days(&[last])?.1),
        ["in" | "on" | "during", ref date @ ..] => days(date)?,
        ["before", ref date @ ..] => (0, days(date)?.0 - 1),
        ["after", ref date @ ..] => (days(date)?.1 + 1, u32::MAX),
        ["from", first, "to" | "until", last] if is_of_a_state(preposition) => {
            let (latest_start, earliest_end) = (days(&[first])?.1, days(&[last])?.0);
            (latest_start < earliest_end).then_some((earliest_end, latest_start))?
        }
        _ => return None,
    };
    Some(Term::leaf(Form::Period(from, to), Word::spanning(&nodes)))
}

/// "Did not own it from 1988 to 1992" may mean at no time, "owned three cars" one after another, and
/// "was ill twice" on two days.
fn is_of_a_state(preposition: Node<'_>) -> bool {
    let Some(verb) = preposition.ancestors().find(|above| above.is_verb()) else { return false };
    let is_one = |word: &Node<'_>| {
        !word.tag.ends_with('S')
            && !word.is(&["advmod", "conj", "npadvmod", "nummod"])
            && !vocabulary::is_negative(word.key())
    };
    let is_visit = verb.children(&["prep"]).any(|link| link.key() == "to");
    verb.is_word(vocabulary::STATES)
        && !(verb.key() == "be" && is_visit)
        && verb.child(&["nsubj"]).is_some_and(is_name)
        && verb.subtree(|_| true).iter().all(is_one)
}

/// The first and last day of a date, each as `yyyymmdd`.
fn days(words: &[&str]) -> Option<(u32, u32)> {
    let year = |word: &str| word.parse().ok().filter(|year| (1000..3000).contains(year));
    let month =
        |word: &str| (1..).zip(MONTHS).find(|&(_, name)| name == word).map(|(month, _)| month);
    let day = |word: &str| {
        word.trim_end_matches(char::is_alphabetic).parse().ok().filter(|day| (1..=31).contains(day))
    };
    let date = |year: u32, month: u32, day: u32| 10_000 * year + 100 * month + day;
    match *words {
        [decade] if decade.ends_with("0s") => {
            let first = year(decade.trim_end_matches('s'))?;
            Some((date(first, 1, 1), date(first + 9, 12, 31)))
        }
        [y] => Some((date(year(y)?, 1, 1), date(year(y)?, 12, 31))),
        [m, y] => Some((date(year(y)?, month(m)?, 1), date(year(y)?, month(m)?, 31))),
        [first, second, y] => {
            let (m, d) = month(first).zip(day(second)).or(month(second).zip(day(first)))?;
            Some((date(year(y)?, m, d), date(year(y)?, m, d)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_spans_its_days() {
        assert_eq!(days(&["1990s"]), Some((19900101, 19991231)));
        assert_eq!(days(&["march", "1993"]), Some((19930301, 19930331)));
        assert_eq!(days(&["3rd", "may", "2001"]), days(&["may", "3", "2001"]));
        assert_eq!(days(&["monday"]), None);
    }
}
