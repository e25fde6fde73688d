//! Marks each part of a term that may not come or go.
//!
//! "In the garden" can go from "She sang in the garden", and "in her dream" cannot. No part is free that
//! `cancelling` knows. In an upward place, where an encoder reads well, it must also be known to be `safe`.

mod cancelling;
mod safe;

use sequitur_language::lexicon::WordNet;
use sequitur_types::{Polarity, Span};

use crate::lexicon::NOW_AND_THEN;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

/// The term with its binding parts marked, at every depth. `asides` are the phrases that commas set off.
pub fn marked(term: &Term, asides: &[Span], wordnet: &WordNet) -> Term {
    Host { term, asides, wordnet, is_downward: false, is_rule: false }.marked()
}

/// A term, as what its parts modify.
#[derive(Clone, Copy)]
struct Host<'a> {
    term: &'a Term,
    asides: &'a [Span],
    wordnet: &'a WordNet,
    is_downward: bool,
    /// In a rule, a phrase may say when it holds: "The ferry runs in summer".
    is_rule: bool,
}

impl Host<'_> {
    fn marked(mut self) -> Term {
        let term = self.term;
        if let Form::Sentence(quantifier) = term.form() {
            let is_general = term.is(&["", "a", "an", "the"]) || quantifier == Quantifier::Every;
            self.is_rule = is_general && !self.is_about("person") || term.is_bare();
        }
        term.with_parts(term.parts().iter().map(|it| self.part(term, it, it.role)).collect())
    }

    /// Connectives are looked through: their parts have the `role` that they have.
    fn part(mut self, parent: &Term, part: &Term, role: Role) -> Term {
        self.is_downward |= parent.polarity_of(part) == Polarity::Down;
        self.is_rule |= part.form() == Form::Operator || part.has(&NOW_AND_THEN);
        let part = &part.with_word(|word| word.is_downward = self.is_downward);
        let (inside, binds) = if part.is_connective() {
            let parts = part.parts().iter().map(|it| self.part(part, it, role)).collect();
            // "You may have soup or fish" allows more than "You may have soup".
            (part.with_parts(parts), part.form() == Form::Or && self.is_rule && !self.is_downward)
        } else {
            let is_free = || !self.cancels(part, role) && self.is_safe(part, role);
            (
                Host { term: part, ..self }.marked(),
                matches!(role, Role::Modifier | Role::Predicate) && !is_free(),
            )
        };
        if binds { inside.binding() } else { inside }
    }

    /// Whether its subject is of a class in WordNet.
    fn is_about(&self, class: &str) -> bool {
        self.term.halves().0.iter().any(|subject| match subject.form() {
            Form::Name => {
                class == "person" && !subject.is(&["it", "they"]) && !self.is_place(subject)
            }
            form => form == Form::Kind && self.wordnet.is_a([&subject.word().lemma, class]),
        })
    }

    fn is_place(&self, name: &Term) -> bool {
        name.form() == Form::Name
            && (name.word().is_place || self.is_among(name, &["location", "land", "body of water"]))
    }

    fn is_among(&self, noun: &Term, classes: &[&str]) -> bool {
        classes.iter().any(|class| self.wordnet.is_kind_of([&noun.word().lemma, class]))
    }

    /// The parts that have this role, from inside any connectives.
    fn fellows(&self, role: Role) -> impl Iterator<Item = &Term> + Clone {
        self.term.parts().iter().filter(move |part| part.role == role).flat_map(Term::members)
    }

    fn precedes_noun(&self, part: &Term, role: Role) -> bool {
        let word = part.word();
        let is_finite = !word.auxiliaries.is_empty() || matches!(&*word.tag, "VBZ" | "VBP" | "VB");
        !is_finite && self.fellows(role).any(|it| it.is_noun() && word.span < it.word().span)
    }
}
