//! Conditionals, alternatives and "only".

use sequitur_types::message;

use super::duality::with_opposite_predicate;
use super::rewrite::Rewrite;
use crate::quantifier::Quantifier;
use crate::term::{Form, Term};
use crate::word::Word;

/// "Only members vote" gives "Everyone who votes is a member".
pub const ONLY: Rewrite = Rewrite {
    name: "only",
    reason: message!("only", "If only these do it, then all who do it are among these."),
    is_reversible: false,
    apply: |sentence, _| {
        Vec::from_iter(
            (sentence.form() == Form::Sentence(Quantifier::Only))
                .then(|| converse(sentence))
                .flatten(),
        )
    },
};

/// "If it rains, we stay" and "If we do not stay, it does not rain".
pub const CONTRAPOSITION: Rewrite = Rewrite {
    name: "contraposition",
    reason: message!("contraposition", "Where the consequence fails, so does the condition."),
    is_reversible: true,
    apply: |term, _| match (term.form(), term.parts()) {
        (Form::If, [condition, consequence]) => {
            vec![term.replacing(0, denial(consequence)).replacing(1, denial(condition))]
        }
        _ => Vec::new(),
    },
};

/// That all of which its predicates are true are as its subject describes, or that its consequence
/// brings its condition. Neither follows from "every" or "if".
pub fn converse(term: &Term) -> Option<Term> {
    match (term.form(), term.parts()) {
        (Form::If, [condition, consequence]) => {
            Some(term.replacing(0, consequence.clone()).replacing(1, condition.clone()))
        }
        (Form::Sentence(Quantifier::Every | Quantifier::Only), _) => {
            let (subject, predicates) = term.halves();
            let parts = predicates
                .iter()
                .cloned()
                .map(Term::modifier)
                .chain(subject.iter().cloned().map(Term::predicate));
            (!subject.is_empty() && !predicates.is_empty()).then(|| {
                Term::new(Form::Sentence(Quantifier::Every), Word::new("every"), parts.collect())
            })
        }
        _ => None,
    }
}

/// "The" is read as "a", and yet to deny that the guard comes is only to say that he does not.
pub fn denial(sentence: &Term) -> Term {
    let is_definite = sentence.form() == Form::Sentence(Quantifier::Some)
        && sentence.is_definite()
        && !sentence.is_named();
    with_opposite_predicate(sentence).filter(|_| is_definite).unwrap_or_else(|| sentence.negated())
}

/// What follows from what, given a premise: by modus ponens, by modus tollens, or by ruling out one
/// of some alternatives.
pub fn conditionals(premise: &Term) -> Vec<[Term; 2]> {
    match (premise.form(), premise.parts()) {
        (Form::If, [condition, consequence]) => {
            vec![[denial(consequence), denial(condition)], [condition.clone(), consequence.clone()]]
        }
        (Form::Or, alternatives) => {
            let others = |index| match premise.without(index) {
                others if others.parts().len() == 1 => others.parts()[0].clone(),
                others => others,
            };
            alternatives
                .iter()
                .enumerate()
                .map(|(index, one)| [denial(one), others(index)])
                .collect()
        }
        _ => Vec::new(),
    }
}
