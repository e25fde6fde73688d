//! What one premise says of all things of some kind, used on another.

use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

/// A term with what a law says of the things that it describes. That changes nothing of what it is
/// true of, so it may be done and undone anywhere.
pub fn apply_law(premise: usize, term: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let Some(quantifier) = term.quantifier() else { return Vec::new() };
    let mut results = Vec::new();
    for [given, following] in knowledge.laws(premise) {
        let following =
            Vec::from_iter(following.iter().filter(|property| !term.parts().contains(property)));
        let mut roles = Vec::new();
        if covers(&term.halves().0, given, knowledge) {
            roles.push(Role::Modifier);
        }
        let is_sentence = matches!(term.form(), Form::Sentence(_));
        if is_sentence
            && covers(term.parts(), given, knowledge)
            && (roles.is_empty() || !quantifier.is_symmetric())
        {
            roles.push(Role::Predicate);
        }
        // What is added to the subject of "only" or to what it says would change who the others are.
        let is_open = !following.is_empty() && quantifier != Quantifier::Only;
        let with = |role| term.adding(following.iter().map(|&part| part.clone().playing(role)));
        results.extend(roles.into_iter().filter(|_| is_open).map(with));
    }
    results
}

fn covers(known: &[Term], needed: &[Term], knowledge: &Knowledge) -> bool {
    let gives = |part: &Term, needed: &Term| {
        part == needed
            || part.form() == Form::Kind && knowledge.includes([part, needed])
            || part.form() == Form::Name
                && part.word().is_person
                && needed.form() == Form::Kind
                && needed.is(&["person"])
    };
    needed.iter().all(|needed| known.iter().any(|part| gives(part, needed)))
}
