//! Making a sentence about another of the things that it speaks of.

use sequitur_types::{Polarity, message};

use super::Rewrite;
use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::vocabulary;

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
    for (index, property) in sentence.parts().iter().enumerate() {
        // Between two names, a negation has no scope to change.
        let is_denied = property.form() == Form::Not && sentence.is_only_named();
        let event = &if is_denied { property.negated() } else { property.clone() };
        let is_simple = matches!(event.form(), Form::Event | Form::Comparison)
            && event.gaps() == 1
            && event.part(Role::Complement).is_none()
            && !is_intensional(event);
        let is_whole_predicate = sentence.halves().1 == [property.clone()];
        if !is_simple || !(outer.is_existential() || is_whole_predicate) {
            continue;
        }
        let rest = sentence.without(index).parts().iter().cloned().map(Term::modifier).collect();
        let subject = Term::new(Form::Nominal(outer), sentence.word().clone(), rest);
        for (argument, event) in extractions(event, &subject) {
            let Form::Nominal(inner) = argument.form() else { continue };
            if is_denied {
                let said = event.negated().predicate();
                results.extend(
                    argument.is_only_named().then(|| about(&argument, inner).adding([said])),
                );
            // Otherwise the two quantifiers would change scope.
            } else if outer.is_existential() && inner.is_existential()
                || subject.is_named()
                || argument.is_named()
            {
                results.push(about(&argument, inner).adding([event.predicate()]));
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

/// The sentence that there are such things as a nominal describes.
pub fn about(nominal: &Term, quantifier: Quantifier) -> Term {
    Term::new(Form::Sentence(quantifier), nominal.word().clone(), nominal.parts().to_vec())
}

/// Whether a verb's object need not exist.
fn is_intensional(event: &Term) -> bool {
    let looks_for =
        event.word().is(&["look"]) && event.parts().iter().any(|part| part.word().is(&["for"]));
    looks_for || event.word().is(vocabulary::INTENSIONAL) || event.word().is(vocabulary::DENYING)
}

fn has_real_arguments(event: &Term) -> bool {
    !is_intensional(event) && !event.parts().iter().any(Term::binds)
}

fn mentions(term: &Term) -> Vec<Term> {
    match term.form() {
        Form::Sentence(quantifier) if quantifier.implies(Quantifier::Some) => {
            let is_bound =
                term.parts().iter().any(|part| part.form() == Form::Link && part.binds());
            term.parts().iter().filter(|_| !is_bound).flat_map(mentioned).collect()
        }
        _ => Vec::new(),
    }
}

fn mentioned(term: &Term) -> Vec<Term> {
    let within = || term.parts().iter().filter(|part| part.role != Role::Complement);
    match term.form() {
        _ if term.binds() => Vec::new(),
        Form::Nominal(quantifier) if quantifier.is_existential() => vec![about(term, quantifier)],
        Form::Nominal(Quantifier::Unique) => vec![about(term, Quantifier::Some)],
        Form::Link => match term.parts() {
            [clause] if matches!(clause.form(), Form::Sentence(_) | Form::Not) => {
                let is_asserted = term.word().is(vocabulary::VERIDICAL_LINKS) && clause.gaps() == 0;
                Vec::from_iter(is_asserted.then(|| clause.clone()))
            }
            [object]
                if object.form() == Form::Event || term.polarity_of(object) != Polarity::Up =>
            {
                Vec::new()
            }
            _ => within().flat_map(mentioned).collect(),
        },
        Form::And => within().flat_map(mentioned).collect(),
        Form::Event if has_real_arguments(term) => within().flat_map(mentioned).collect(),
        _ => Vec::new(),
    }
}
