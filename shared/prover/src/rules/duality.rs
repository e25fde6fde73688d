//! Moving a negation past a quantifier or a connective.

use sequitur_types::message;

use super::rewrite::Rewrite;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Term};
use crate::word::Word;

/// "Not every dog barks" and "Some dog does not bark".
pub const DUALITY: Rewrite = Rewrite {
    name: "negation",
    reason: message!(
        "duality",
        "A negation moves in or out, and swaps “some” with “every” and “and” with “or”."
    ),
    is_reversible: true,
    apply: duals,
};

fn duals(term: &Term, _: &Knowledge) -> Vec<Term> {
    match term.form() {
        Form::Not => opposite(&term.negated()).into_iter().collect(),
        // Only where that takes a negation out: two more would lead nowhere.
        _ if term.parts().iter().any(|part| part.form() == Form::Not) => {
            opposite(term).iter().map(Term::negated).collect()
        }
        _ => Vec::new(),
    }
}

/// The negation of a term, with the negation moved inside.
fn opposite(term: &Term) -> Option<Term> {
    let each_negated = || term.parts().iter().map(Term::negated).collect();
    let (quantifier, word) = match term.form() {
        Form::And => return Some(Term::joining(Form::Or, each_negated())),
        Form::Or => return Some(Term::joining(Form::And, each_negated())),
        Form::Not => return Some(term.negated()),
        Form::Sentence(_) if term.is_named() => return with_opposite_predicate(term),
        Form::Sentence(Quantifier::Some) => (Quantifier::Every, "every"),
        Form::Sentence(Quantifier::Every) => (Quantifier::Some, "some"),
        _ => return None,
    };
    let parts = with_opposite_predicate(term)?.parts().to_vec();
    Some(Term::new(Form::Sentence(quantifier), Word::new(word), parts))
}

/// The sentence that cannot be true beside this one if both are about the same things: "A man is
/// not singing" for "A man is singing". "Some men" and "several men" leave room for others.
pub fn same_scene(sentence: &Term) -> Option<Term> {
    // Outside a scene, "A pupil passed" and "A pupil did not pass" are two pupils.
    let is_one = sentence.is_definite() && !sentence.mentions(&["some"]) || sentence.is_scene();
    let is_particular = match sentence.form() {
        Form::Sentence(Quantifier::Some) => is_one && !sentence.is(&["another", "one", "some"]),
        Form::Sentence(Quantifier::Count(_)) => sentence.is_scene(),
        form => form == Form::Sentence(Quantifier::Unique),
    };
    with_opposite_predicate(sentence).filter(|_| is_particular)
}

pub fn with_opposite_predicate(sentence: &Term) -> Option<Term> {
    let (subject, predicates) = sentence.halves();
    if predicates.is_empty() {
        return None;
    }
    let opposite = Term::all(predicates).negated().conjuncts();
    Some(sentence.with_parts(subject).adding(opposite.into_iter().map(Term::predicate)))
}
