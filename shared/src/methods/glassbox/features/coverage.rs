//! How much of the hypothesis the premise has words for.

use sequitur_language::{Node, folded};

use super::{Measure, Observed, flag, spans};
use crate::methods::glassbox::alignment::Entry;

/// Words for a relation that a premise often gives by a preposition, or by putting two names together.
const LIGHT: &[&str] = &[
    "base", "become", "belong", "call", "employ", "exist", "happen", "have", "hold", "include",
    "know", "live", "locate", "make", "member", "name", "occur", "own", "part", "place", "situate",
    "take", "work",
];

/// The second fault of a kind says less than the first, so counts are under a root.
pub fn count(seen: &Observed<'_>, keep: fn(Node<'_>) -> bool) -> Measure {
    let entries = lacking(seen, keep);
    Measure { value: entries.clone().map(Entry::lack).sum::<f64>().sqrt(), spans: spans(entries) }
}

pub fn share(seen: &Observed<'_>, keep: fn(Node<'_>) -> bool) -> Measure {
    let all = seen.alignment.entries.iter().filter(|entry| keep(entry.word));
    let entries = lacking(seen, keep);
    let lack: f64 = entries.clone().map(|entry| entry.weight * entry.lack()).sum();
    Measure {
        value: lack / all.map(|entry| entry.weight).sum::<f64>().max(1.0),
        spans: spans(entries),
    }
}

pub fn light_words(seen: &Observed<'_>) -> Measure {
    let all = seen.alignment.entries.iter();
    let light = all.clone().filter(|it| it.partner.is_none() && LIGHT.contains(&it.word.key()));
    let weight: f64 = light.clone().map(|entry| entry.weight).sum();
    Measure {
        value: weight / all.map(|entry| entry.weight).sum::<f64>().max(1.0),
        spans: spans(light),
    }
}

/// From 1 where all is matched, to 0 where so much is not that it no longer matters how the rest lies.
pub fn coverage(seen: &Observed<'_>) -> f64 {
    (1.0 - 2.5 * share(seen, |_| true).value).max(0.0)
}

fn lacking<'a>(
    seen: &'a Observed<'_>,
    keep: fn(Node<'_>) -> bool,
) -> impl Iterator<Item = &'a Entry<'a>> + Clone {
    seen.alignment.entries.iter().filter(move |entry| keep(entry.word) && entry.lack() > 0.0)
}

pub fn is_name(word: Node<'_>) -> bool {
    word.tag.starts_with("NNP")
}

pub fn unmatched_entities(seen: &Observed<'_>) -> Measure {
    let entries = &seen.alignment.entries;
    flag(entries.iter().filter(|entry| {
        let Some(entity) = entry.word.entity().filter(|_| is_name(entry.word)) else {
            return false;
        };
        entries
            .iter()
            .filter(|other| entity.tokens.contains(&other.word.index))
            .all(|other| other.partner.is_none())
    }))
}

pub fn new_word_pairs(seen: &Observed<'_>) -> Measure {
    let [given, wanted] = seen.alignment.parses.each_ref().map(|parse| {
        let words = parse.nodes().filter(|word| word.text.contains(char::is_alphanumeric));
        words.map(|word| folded(&word.lemma)).collect::<Vec<_>>()
    });
    let new = wanted.windows(2).filter(|pair| given.windows(2).all(|known| known != *pair)).count();
    Measure { value: new as f64 / wanted.len().saturating_sub(1).max(1) as f64, spans: Vec::new() }
}
