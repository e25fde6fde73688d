//! What a premise says of all things of some kind.

use crate::quantifier::Quantifier;
use crate::term::{Form, Term};

/// Whatever has the first properties has the second.
pub type Law = [Vec<Term>; 2];

/// Those of "Every dog barks", "No cat barks", "Only dogs bark" or "Rex barks".
pub fn laws(premise: &Term) -> Vec<Law> {
    let denied = |properties: &[Term]| Term::all(properties.to_vec()).negated().conjuncts();
    let both_ways =
        |given: Vec<Term>, following: Vec<Term>| match given.is_empty() || following.is_empty() {
            true => Vec::new(),
            false => vec![[denied(&following), denied(&given)], [given, following]],
        };
    let is_proper_name = |part: &Term| part.form() == Form::Name && part.word().tag != "PRP";
    let (subject, predicates) = premise.halves();
    match (premise.form(), premise.parts()) {
        (Form::And, parts) => parts.iter().flat_map(laws).collect(),
        (Form::Sentence(Quantifier::Every), _) if subject.is_empty() => vec![[subject, predicates]],
        (Form::Sentence(Quantifier::Every), _) => both_ways(subject, predicates),
        (Form::Sentence(Quantifier::Only), _) => both_ways(predicates, subject),
        (Form::Sentence(Quantifier::Some), _) if subject.iter().any(is_proper_name) => {
            vec![[subject, predicates]]
        }
        (Form::Not, [some])
            if some.form() == Form::Sentence(Quantifier::Some)
                && !some.is_named()
                && !some.is(&["the"]) =>
        {
            let (subject, predicates) = some.halves();
            both_ways(subject, if predicates.is_empty() { predicates } else { denied(&predicates) })
        }
        _ => Vec::new(),
    }
}
