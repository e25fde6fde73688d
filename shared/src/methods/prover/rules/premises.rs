//! Using what is already known: one premise on another, or a subject on its predicate.

use super::Rewrite;
use crate::methods::prover::knowledge::Knowledge;
use crate::methods::prover::quantifier::Quantifier;
use crate::methods::prover::term::{Form, Role, Term};

/// "Every red fox is a red animal" says no more than "Every red fox is an animal".
pub const CONSERVATIVITY: Rewrite = Rewrite {
    name: "repetition",
    reason: "What describes the subject can be said of it again.",
    is_reversible: true,
    apply: |sentence, _| {
        let (subject, mut predicates) = sentence.halves();
        predicates.retain(|predicate| !subject.contains(predicate));
        let shorter = sentence.with_parts([subject, predicates].concat());
        Vec::from_iter((shorter != *sentence).then_some(shorter))
    },
};

/// Whether a premise is true of all that its subject describes: "Every dog barks", "Rex barks".
pub fn is_law(premise: &Term) -> bool {
    let is_proper_name = |part: &Term| part.form() == Form::Name && part.word().tag != "PRP";
    match premise.form() {
        Form::Sentence(Quantifier::Every) => true,
        Form::Sentence(Quantifier::Some) => premise.halves().0.iter().any(is_proper_name),
        _ => false,
    }
}

/// A term with what a law says of the things that it describes. That changes nothing of what it is
/// true of, so it may be done and undone anywhere.
pub fn apply_law(premise: usize, term: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let law = knowledge.premises.get(premise).filter(|law| is_law(law));
    let (Some(law), Some(quantifier)) = (law, term.quantifier()) else { return Vec::new() };
    let (subject, mut predicates) = law.halves();
    let covers = |known: &[Term]| {
        subject.iter().all(|needed| {
            known.iter().any(|part| {
                part == needed || part.form() == Form::Kind && knowledge.includes([part, needed])
            })
        })
    };
    predicates.retain(|predicate| !term.parts().contains(predicate));
    let mut roles = Vec::new();
    if covers(&term.halves().0) {
        roles.push(Role::Modifier);
    }
    let is_sentence = matches!(term.form(), Form::Sentence(_));
    if is_sentence && covers(term.parts()) && (roles.is_empty() || !quantifier.is_symmetric()) {
        roles.push(Role::Predicate);
    }
    let with = |role| term.adding(predicates.iter().map(|part| part.clone().playing(role)));
    roles.into_iter().filter(|_| !predicates.is_empty()).map(with).collect()
}

/// What follows from what, given a premise: by modus ponens, by modus tollens, or by ruling out one
/// of two alternatives.
pub fn conditionals(premise: &Term) -> Vec<[Term; 2]> {
    let (condition, consequence) = match (premise.form(), premise.parts()) {
        (Form::If, [condition, consequence]) => (condition.clone(), consequence),
        (Form::Or, [first, second]) => (first.negated(), second),
        _ => return Vec::new(),
    };
    vec![[consequence.negated(), condition.negated()], [condition, consequence.clone()]]
}
