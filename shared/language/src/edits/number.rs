//! Changing a number by the least step.

use std::ops::Range;

use super::text::{cased, replaced};
use crate::lexicon::spell_out;
use crate::{Node, Parse, folded};

const IRREGULAR: [[&str; 2]; 8] = [
    ["man", "men"],
    ["woman", "women"],
    ["child", "children"],
    ["person", "people"],
    ["foot", "feet"],
    ["tooth", "teeth"],
    ["mouse", "mice"],
    ["goose", "geese"],
];

type Change = (Range<usize>, String);

/// `text` with its first number changed by one in its last digit. It goes down, so that a day, an hour or a
/// percentage stays one, but never to a singular. "One" is changed only if there is no other.
pub fn renumbered(text: &str, parse: &Parse) -> Option<String> {
    let numbers = || {
        parse.nodes().filter(|word| {
            let before = word.index.checked_sub(1).map(|index| parse.node(index));
            // It goes on from another number, or its article may have to change with it.
            word.tag == "CD"
                && !before.is_some_and(|it| it.tag == "CD" || it.is_word(&["-", "a", "an"]))
        })
    };
    let changes = numbers()
        .find_map(|word| in_digits(word).or_else(|| in_words(word)))
        .map(|change| vec![change]);
    Some(replaced(text, changes.or_else(|| numbers().find_map(doubled))?))
}

/// It is never one, nor two, which has words of its own such as "both" and "either".
fn beside(number: u64) -> u64 {
    if number <= 3 { number + 1 } else { number - 1 }
}

/// It keeps its separators and its decimal places.
fn in_digits(word: Node<'_>) -> Option<Change> {
    let digits = word.text.replace([',', '.'], "");
    let number = digits.parse::<u64>().ok().filter(|&number| number > 1)?;
    let mut other = format!("{:01$}", beside(number), digits.len()).into_bytes().into_iter();
    let written = word
        .text
        .chars()
        .map(|mark| if mark.is_ascii_digit() { other.next().map(char::from) } else { Some(mark) });
    let written: String = written.collect::<Option<_>>()?;
    // 1,000 has become 0,999.
    let written = match word.text.starts_with('0') {
        true => written,
        false => written.trim_start_matches(['0', ',']).to_owned(),
    };
    Some((
        word.span.start..word.span.end,
        if written.starts_with('.') { format!("0{written}") } else { written },
    ))
}

fn in_words(word: Node<'_>) -> Option<Change> {
    let parse = word.parse;
    let spelt = |number: u64| spell_out(&number.to_string()).join(" ");
    let written = |number: u64| {
        let runs = [3, 2, 1].map(|length| word.index..word.index + length);
        let is_it = |run: &Range<usize>| {
            run.end <= parse.tokens.len()
                && folded(&parse.text(run.clone())).replace(' ', "-") == spelt(number)
        };
        Some((number, runs.into_iter().find(is_it)?))
    };
    let (number, tokens) = (2..100).rev().find_map(written)?;
    let span = parse.span(&tokens);
    Some((span.start..span.end, cased(&spelt(beside(number)), word)))
}

/// One becomes two, and the noun and the verb that agree with it follow.
fn doubled(one: Node<'_>) -> Option<Vec<Change>> {
    let two = match &*folded(&one.text) {
        "1" => "2".to_owned(),
        "one" => cased("two", one),
        _ => return None,
    };
    let change = |word: Node<'_>, new: String| (word.span.start..word.span.end, new);
    let mut changes = vec![change(one, two)];
    let counts = one.is(&["nummod"]) && one.parent().index > one.index;
    let head = if counts { one.parent() } else { one };
    if head.child(&["det"]).is_some() {
        return None;
    }
    if counts
        && head.tag == "NN"
        && !head.is_word(&["o'clock", "percent", "%", "am", "pm", "a.m.", "p.m."])
    {
        changes.push(change(head, plural(&head.text)?));
    }
    if head.is(&["nsubj", "nsubjpass"])
        || head.is(&["attr"]) && head.parent().child(&["expl"]).is_some()
    {
        let verb = head.parent();
        let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
        match (&*folded(&finite.text), &*finite.tag) {
            _ if verb.child(&["conj"]).is_some() => return None,
            ("is", _) => changes.push(change(finite, "are".into())),
            ("was", _) => changes.push(change(finite, "were".into())),
            ("'s", _) => return None,
            (_, "VBZ") => changes.push(change(finite, finite.key().into())),
            _ => {}
        }
    }
    Some(changes)
}

/// There is none where the spelling does not tell it.
fn plural(noun: &str) -> Option<String> {
    if let Some([_, plural]) = IRREGULAR.iter().find(|[singular, _]| *singular == noun) {
        return Some((*plural).to_owned());
    }
    let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    Some(match noun.strip_suffix('y') {
        _ if noun.len() < 3
            || ends(&["f", "fe", "o", "man", "is", "fish", "sheep", "deer", "craft"]) =>
        {
            return None;
        }
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ends(&["s", "x", "z", "ch", "sh"]) => format!("{noun}es"),
        _ => format!("{noun}s"),
    })
}
