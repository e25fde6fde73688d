//! Moving a prepositional phrase.

use sequitur_types::{Polarity, message};

use super::rewrite::Rewrite;
use crate::lexicon;
use crate::term::{Form, Role, Term};

/// In "cuts bread in the kitchen", the kitchen may be said of the bread or of the cutting. The
/// words are the same, and a parser picks either.
pub const ATTACHMENT: Rewrite = Rewrite {
    name: "attachment",
    reason: message!(
        "attachment",
        "The same words are read with a phrase attached to the verb, or to the noun before it."
    ),
    is_reversible: true,
    apply: |term, _| raised(term).into_iter().collect(),
};

fn raised(term: &Term) -> Option<Term> {
    let is_event = term.form() == Form::Event;
    if !is_event && term.quantifier().is_none() {
        return None;
    }
    let mut parts = Vec::new();
    for part in term.parts() {
        let is_open = match part.form() {
            _ if is_event && term.polarity_of(part) != Polarity::Up => false,
            _ if part.role == Role::Complement || part.role == term.surface_subject() => false,
            Form::Link | Form::Quality => true,
            _ => is_event,
        };
        let mut freed = Vec::new();
        parts.push(if is_open { strip(part, !is_event, &mut freed) } else { part.clone() });
        let role = if is_event { Role::Modifier } else { part.role };
        parts.extend(freed.into_iter().map(|phrase| phrase.playing(role)));
    }
    (parts.len() > term.parts().len()).then(|| term.with_parts(parts))
}

/// A term without the phrases at its end, which go to `freed`. Those of "a man on a horse eating"
/// include the participle, if there is a noun above to take it.
fn strip(term: &Term, frees_participles: bool, freed: &mut Vec<Term>) -> Term {
    let is_loose = |part: &Term| match (term.form(), part.form()) {
        (Form::Quality, Form::Link) => part.is(&lexicon::PLACES),
        (Form::Nominal(_), Form::Link) => !part.is(&["of"]),
        (Form::Nominal(_), Form::Event) => {
            let follows_noun = term
                .parts()
                .iter()
                .any(|noun| noun.form() == Form::Kind && noun.word().span < part.word().span);
            frees_participles
                && follows_noun
                && part.word().tag == "VBG"
                && part.word().auxiliaries.is_empty()
        }
        _ => false,
    };
    let is_open = match term.form() {
        Form::Link => !term.is(&lexicon::OPAQUE_LINKS) && term.word().text != "'s",
        Form::Nominal(quantifier) => quantifier.is_existential(),
        form => matches!(form, Form::Quality | Form::And),
    };
    if !is_open || term.binds() {
        return term.clone();
    }
    let mut kept = Vec::new();
    for part in term.parts() {
        let stripped = strip(part, frees_participles, freed);
        if is_loose(part) { freed.push(stripped) } else { kept.push(stripped) }
    }
    term.with_parts(kept)
}
