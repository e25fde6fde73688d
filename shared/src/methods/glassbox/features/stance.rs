//! Whether the premise asserts what it has words for, or denies it or leaves it open.

use sequitur_language::Node;

use super::coverage::coverage;
use super::{Measure, Observed, flag, in_order};
use crate::methods::glassbox::alignment::Entry;
use crate::methods::glassbox::likeness::Likeness;

/// Verbs and nouns under which a clause is somebody's word, wish or plan.
const UNCOMMITTED: &[&str] = &[
    "accuse", "agree", "aim", "allege", "attempt", "believe", "claim", "consider", "deny",
    "expect", "fail", "hope", "intend", "plan", "propose", "refuse", "seek", "suggest", "suspect",
    "think", "threaten", "try", "urge", "want",
];

pub fn opposites(seen: &Observed<'_>) -> Measure {
    let is_opposed = |entry: &&Entry<'_>| matches!(entry.partner, Some((_, Likeness::Opposite)));
    flag(seen.alignment.entries.iter().filter(is_opposed))
}

pub fn negation(seen: &Observed<'_>) -> Measure {
    flag(seen.alignment.entries.iter().filter(|entry| {
        entry.source().is_some_and(|source| is_negated(source) != is_negated(entry.word))
    }))
}

pub fn modality(seen: &Observed<'_>) -> Measure {
    flag(seen.alignment.entries.iter().filter(|entry| {
        entry.word.is_verb() && !is_open(entry.word) && entry.source().is_some_and(is_open)
    }))
}

/// A negation, a modal or a condition anywhere above a match, where the hypothesis has none.
pub fn hedges(seen: &Observed<'_>) -> Measure {
    let is_hedge = |word: &Node<'_>| is_negation(*word) || is_opener(*word);
    if seen.alignment.parses[1].nodes().any(|word| is_hedge(&word)) {
        return Measure::default();
    }
    let beside = seen.alignment.branches().flat_map(|(word, _)| word.dependents());
    let spans = in_order(beside.filter(is_hedge));
    Measure { value: f64::from(!spans.is_empty()), spans }.times(coverage(seen))
}

fn is_opener(word: Node<'_>) -> bool {
    word.tag == "MD" || matches!(word.key(), "if" | "whether" | "allegedly" | "possibly")
}

fn is_negation(word: Node<'_>) -> bool {
    word.is(&["neg"])
        || matches!(word.key(), "no" | "never" | "nobody" | "none" | "nothing" | "without")
}

fn is_negated(word: Node<'_>) -> bool {
    let is_predicate = word.is(&["acomp", "attr", "xcomp", "pobj", "pcomp"]);
    word.dependents().any(is_negation)
        || is_predicate
            && (is_negation(word.parent()) || word.parent().children(&["neg"]).next().is_some())
}

/// Whether a word stands under a modal, a condition, or someone's wish or claim.
fn is_open(word: Node<'_>) -> bool {
    word.dependents().any(is_opener)
        || word.ancestors().take(2).any(|above| {
            UNCOMMITTED.contains(&above.key()) || above.dependents().any(|node| node.tag == "MD")
        })
}
