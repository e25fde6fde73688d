//! Making a sentence about another of the things that it speaks of.

use sequitur_types::{Polarity, message};

use super::rewrite::Rewrite;
use crate::knowledge::Knowledge;
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

/// "A cat is chasing a mouse" and "A mouse is being chased by a cat".
pub const CONVERSION: Rewrite = Rewrite {
    name: "change of subject",
    reason: message!("same-roles", "Who does what to whom stays the same."),
    is_reversible: true,
    apply: convert,
};

/// "Ana saw a dog that was barking" gives "A dog was barking".
pub const MENTION: Rewrite = Rewrite {
    name: "mention",
    reason: message!("mention", "What a sentence mentions as real is there, as it is described."),
    is_reversible: false,
    apply: |term, _| mentions(term),
};

fn convert(sentence: &Term, _: &Knowledge) -> Vec<Term> {
    let Form::Sentence(outer) = sentence.form() else { return Vec::new() };
    let mut results = Vec::new();
    for (index, event) in sentence.parts().iter().enumerate() {
        let is_simple = matches!(event.form(), Form::Event | Form::Comparison)
            && !event.binds()
            && event.gaps() == 1
            && event.part(Role::Complement).is_none()
            && !is_intensional(event);
        let is_whole_predicate = sentence.halves().1 == [event.clone()];
        if !is_simple || !(outer.is_existential() || is_whole_predicate) {
            continue;
        }
        let rest = sentence.without(index).parts().iter().cloned().map(Term::modifier).collect();
        let subject = Term::new(Form::Nominal(outer), sentence.word().clone(), rest);
        for (argument, event) in extractions(event, &subject) {
            let Form::Nominal(inner) = argument.form() else { continue };
            // Otherwise the two quantifiers would change scope.
            let are_existential = outer.is_existential() && inner.is_existential();
            if are_existential || subject.is_named() || argument.is_named() {
                results.push(argument.as_sentence(inner).adding([event.predicate()]));
            }
        }
    }
    results
}

/// Each argument of an event, and the event with a gap in its place and `filler` in the old gap.
fn extractions(event: &Term, filler: &Term) -> Vec<(Term, Term)> {
    let filled = fill(event, filler);
    let mut found = Vec::new();
    for (index, part) in event.parts().iter().enumerate() {
        let gap = Term::gap(part.role);
        match (part.form(), part.parts()) {
            _ if event.form() == Form::Event && event.polarity_of(part) != Polarity::Up => {}
            (Form::Nominal(_), _) => found.push((part.clone(), filled.replacing(index, gap))),
            (Form::Link, [object]) if part.polarity_of(object) == Polarity::Up => {
                found.push((object.clone(), filled.replacing(index, part.replacing(0, gap))));
            }
            _ => {}
        }
    }
    found
}

fn fill(term: &Term, filler: &Term) -> Term {
    match term.form() {
        Form::Gap => filler.clone().playing(term.role),
        _ if term.gaps() == 0 => term.clone(),
        _ => term.with_parts(term.parts().iter().map(|part| fill(part, filler)).collect()),
    }
}

/// Whether a verb's object need not exist.
fn is_intensional(event: &Term) -> bool {
    let looks_for = event.is(&["look"]) && event.has(&["for"]);
    looks_for || event.is(&lexicon::INTENSIONAL) || event.is(&lexicon::DENYING)
}

fn mentions(sentence: &Term) -> Vec<Term> {
    let is_real = matches!(sentence.form(), Form::Sentence(it) if it.implies(Quantifier::Some));
    let is_bound = sentence.parts().iter().any(|part| part.form() == Form::Link && part.binds());
    sentence.parts().iter().filter(|_| is_real && !is_bound).flat_map(mentioned).collect()
}

fn mentioned(term: &Term) -> Vec<Term> {
    let is_open = |it: &&Term| it.role != Role::Complement && term.polarity_of(it) == Polarity::Up;
    let within = || term.parts().iter().filter(is_open).flat_map(mentioned).collect();
    match (term.form(), term.parts()) {
        _ if term.binds() => Vec::new(),
        (Form::Nominal(it), _) if it.is_existential() => vec![term.as_sentence(it)],
        (Form::Link, [clause]) if clause.is_sentence() && term.is(&lexicon::VERIDICAL_LINKS) => {
            vec![clause.clone()]
        }
        (Form::Link, [object]) if object.form() != Form::Event => within(),
        (Form::Event, parts) if !is_intensional(term) && !parts.iter().any(Term::binds) => within(),
        (Form::And, _) => within(),
        _ => Vec::new(),
    }
}
