//! Whether the matched words stand to each other in the premise as they do in the hypothesis.

use sequitur_language::Node;

use super::coverage::{coverage, is_name};
use super::{Measure, Observed, flag, in_order, spans};
use crate::methods::glassbox::alignment::{Entry, FAR, distance, is_content};

/// How much further apart two words' matches are than the words, from 0 to 1.
fn strain([one, other]: [&Entry<'_>; 2]) -> Option<f64> {
    let there = distance(one.source()?, other.source()?);
    Some(there.saturating_sub(distance(one.word, other.word)) as f64 / FAR as f64)
}

pub fn broken_relations(seen: &Observed<'_>) -> Measure {
    let matched: Vec<_> =
        seen.alignment.relations().filter(|&pair| strain(pair).is_some()).collect();
    let broken: Vec<_> = matched.iter().filter(|&&pair| strain(pair) > Some(0.2)).collect();
    Measure {
        value: broken.len() as f64 / matched.len().max(1) as f64,
        spans: spans(broken.into_iter().flatten().copied()),
    }
}

pub fn stretch(seen: &Observed<'_>, relations: &[&str]) -> Measure {
    worst(seen.alignment.relations().filter(|[_, below]| below.word.is(relations)))
}

fn worst<'a>(pairs: impl Iterator<Item = [&'a Entry<'a>; 2]>) -> Measure {
    let strained = pairs.filter_map(|pair| Some((strain(pair)?, pair)));
    let worst = strained.max_by(|a, b| a.0.total_cmp(&b.0));
    worst.map_or_else(Measure::default, |(value, pair)| Measure {
        value,
        spans: spans(pair.into_iter()),
    })
}

pub fn distant_names(seen: &Observed<'_>) -> Measure {
    let names = || seen.alignment.entries.iter().filter(|entry| is_name(entry.word));
    let pairs = names().flat_map(|one| names().map(move |other| [one, other]));
    let matches: Vec<[Node<'_>; 2]> = pairs
        .filter(|[one, other]| {
            one.word.index < other.word.index && distance(one.word, other.word) > 0
        })
        .filter_map(|[one, other]| Some([one.source()?, other.source()?]))
        .collect();
    let beyond: f64 = matches.iter().map(|&[one, other]| distance(one, other) as f64 - 2.0).sum();
    Measure {
        value: beyond / matches.len().max(1) as f64,
        spans: in_order(matches.into_iter().flatten()),
    }
}

fn agent(verb: Node<'_>) -> Option<Node<'_>> {
    verb.child(&["nsubj"]).or_else(|| verb.child(&["agent"])?.child(&["pobj"]))
}

pub fn other_agent(seen: &Observed<'_>) -> Measure {
    flag(seen.alignment.entries.iter().filter(|verb| {
        let ours = agent(verb.word).and_then(|word| seen.alignment.entry(word)?.source());
        let theirs = verb.source().and_then(agent).filter(|word| word.tag.starts_with('N'));
        ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs && !ours.lies_under(theirs))
    }))
}

pub fn scatter(seen: &Observed<'_>) -> Measure {
    let places = || seen.alignment.entries.iter().filter_map(Entry::source).map(|word| word.index);
    let stretch = places().max().zip(places().min()).map_or(1, |(last, first)| last - first + 1);
    let own = seen.alignment.parses[1].tokens.len();
    let value = 1.0 - (own as f64 / stretch as f64).min(1.0);
    Measure { value, spans: Vec::new() }.times(coverage(seen))
}

/// The words of the premise through which the matches are joined. Each unmatched word may stand for one.
pub fn skipped_words(seen: &Observed<'_>) -> Measure {
    let alignment = &seen.alignment;
    let matches = alignment.entries.iter().filter_map(Entry::source).count();
    let (above_all, mut joining): (Vec<_>, Vec<_>) =
        alignment.branches().partition(|&(_, count)| count == matches);
    joining.extend(above_all.into_iter().max_by_key(|(word, _)| word.ancestors().count()));
    joining.retain(|&(word, _)| is_content(word) && !alignment.is_source(word));
    let beyond = joining.len().saturating_sub(alignment.entries.len() - matches);
    let spans = in_order(joining.into_iter().map(|(word, _)| word));
    Measure { value: (beyond as f64).sqrt(), spans }.times(coverage(seen))
}

pub fn oblique_subject(seen: &Observed<'_>) -> Measure {
    let is_argument = |word: Node<'_>| {
        let mut path = [word].into_iter().chain(word.ancestors());
        path.find(|node| !node.is(&["compound", "appos", "conj"])).is_some_and(|head| {
            head.is(&["nsubj", "nsubjpass", "dobj"]) || head.parent().is(&["agent"])
        })
    };
    let is_oblique = |entry: &&Entry<'_>| {
        entry.word.is(&["nsubj", "nsubjpass"])
            && entry.word.parent().is_root()
            && entry.source().is_some_and(|source| !is_argument(source))
    };
    flag(seen.alignment.entries.iter().filter(is_oblique)).times(coverage(seen))
}

pub fn other_unit(seen: &Observed<'_>) -> Measure {
    flag(seen.alignment.entries.iter().filter(|number| {
        let unit =
            seen.alignment.entry(number.word.parent()).filter(|_| number.word.is(&["nummod"]));
        number.source().zip(unit).is_some_and(|(source, unit)| {
            unit.source().is_none_or(|other| distance(source, other) > 1)
        })
    }))
}

pub fn apposition(seen: &Observed<'_>) -> Measure {
    let is_apposed =
        |word: Node<'_>| word.is(&["appos"]) && seen.alignment.is_source(word.parent());
    let entries = seen.alignment.entries.iter();
    flag(entries.filter(|entry| entry.source().is_some_and(is_apposed))).times(coverage(seen))
}
