//! The order of things that named people did, each once.

use sequitur_types::message;

use super::Rewrite;
use crate::knowledge::Knowledge;
use crate::term::{Form, Term};
use crate::word::Word;

/// "Ana left after Bo came" gives "Bo came before Ana left".
pub const SEQUENCE: Rewrite = Rewrite {
    name: "sequence",
    reason: message!("sequence", "“Before” and “after” give one order of events, which chains."),
    is_reversible: false,
    apply: |sentence, knowledge| reordered(sentence, knowledge).unwrap_or_default(),
};

/// A sentence without its "before" or "after", that word's term, and the clause after it.
fn ordered(sentence: &Term) -> Option<(Term, &Term, &Term)> {
    let (index, event) = happening(sentence)?;
    let at = event
        .parts()
        .iter()
        .position(|it| it.form() == Form::Link && it.word().is(&["before", "after"]))?;
    let link = &event.parts()[at];
    let [other] = link.parts() else { return None };
    happening(other).map(|_| (sentence.replacing(index, event.without(at)), link, other))
}

/// The one thing that a sentence says happened, with its index.
fn happening(sentence: &Term) -> Option<(usize, &Term)> {
    let [_] = sentence.halves().1[..] else { return None };
    let is_past =
        |word: &Word| (word.tag == "VBD" || word.auxiliaries == "did") && !word.is(&["be", "have"]);
    let event = sentence
        .parts()
        .iter()
        .enumerate()
        .find(|(_, it)| it.form() == Form::Event && is_past(it.word()));
    event.filter(|_| sentence.is_named() && matches!(sentence.form(), Form::Sentence(_)))
}

fn reordered(sentence: &Term, knowledge: &Knowledge) -> Option<Vec<Term>> {
    let (first, link, second) = ordered(sentence)?;
    let placed = |clause: &Term, word: &str, other: &Term| {
        let (index, event) = happening(clause)?;
        let link = Term::new(Form::Link, Word::new(word), vec![other.clone().modifier()]);
        Some(clause.replacing(index, event.adding([link])))
    };
    let mut results = Vec::new();
    // "He left before she came" does not say that she came.
    match link.word().lemma.as_str() {
        "after" => results.extend(placed(second, "before", &first)),
        _ if knowledge.premises.contains(second) => results.extend(placed(second, "after", &first)),
        _ => {}
    }
    for (start, next, third) in knowledge.premises.iter().filter_map(ordered) {
        if start == *second && next.has_head_of(link) {
            results.extend(placed(&first, &link.word().lemma, third));
        }
    }
    Some(results)
}
