//! Moving a prepositional phrase.

use sequitur_types::message;

use super::Rewrite;
use crate::knowledge::Knowledge;
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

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

/// "A man is sleeping on a sofa" and "A man on a sofa is sleeping".
pub const LOCATION: Rewrite = Rewrite {
    name: "location",
    reason: message!("location", "Whoever acts is where the action is."),
    is_reversible: false,
    apply: relocate,
};

/// "Jumps off a wall" is a phrasal verb with an object, or a verb with a prepositional phrase.
pub const PARTICLE: Rewrite = Rewrite {
    name: "attachment",
    reason: message!("particle", "The same word is read as a preposition, or as part of the verb."),
    is_reversible: true,
    apply: |term, _| unphrased(term).into_iter().collect(),
};

fn unphrased(event: &Term) -> Option<Term> {
    let word = event.word();
    let (lemma, particle) = word.lemma.split_once(' ')?;
    let (text, _) = word.text.split_once(' ')?;
    let index = event.parts().iter().position(|part| part.role == Role::Object)?;
    let object = event.parts()[index].clone().modifier();
    // Otherwise "gives up smoking" would lead to "gives".
    let is_motion = ["climb", "jump", "ride", "run", "walk"].contains(&lemma);
    let verb = Word { lemma: lemma.into(), text: text.into(), ..Word::clone(word) };
    let link = Term::new(Form::Link, Word::new(particle), vec![object]);
    (event.form() == Form::Event && is_motion)
        .then(|| Term::new(Form::Event, verb, event.without(index).parts().to_vec()).adding([link]))
}

fn raised(term: &Term) -> Option<Term> {
    let is_event = term.form() == Form::Event;
    if !is_event && term.quantifier().is_none() {
        return None;
    }
    let mut parts = Vec::new();
    for part in term.parts() {
        let is_open = match part.form() {
            _ if part.role == Role::Complement || part.role == term.word().surface_subject() => {
                false
            }
            Form::Link | Form::Quality => true,
            _ => is_event,
        };
        let mut freed = Vec::new();
        parts.push(if is_open { strip(part, !is_event, &mut freed) } else { part.clone() });
        let role = if is_event { Role::Modifier } else { part.role };
        parts.extend(freed.into_iter().map(|phrase| match phrase.parts() {
            [agent]
                if phrase.word().is(&["by"])
                    && term.word().is_passive
                    && term.part(Role::Subject).is_none() =>
            {
                agent.clone().playing(Role::Subject)
            }
            _ => phrase.playing(role),
        }));
    }
    (parts.len() > term.parts().len()).then(|| term.with_parts(parts))
}

/// A term without the phrases at its end, which go to `freed`. Those of "a man on a horse eating"
/// include the participle, if there is a noun above to take it.
fn strip(term: &Term, frees_participles: bool, freed: &mut Vec<Term>) -> Term {
    let is_loose = |part: &Term| match (term.form(), part.form()) {
        (Form::Quality, Form::Link) => part.word().is(vocabulary::PLACES),
        (Form::Nominal(_), Form::Link) => !part.word().is(&["of"]),
        (Form::Nominal(_), Form::Period(..)) => true,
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
        Form::Link => !term.word().is(vocabulary::OPAQUE_LINKS) && term.word().text != "'s",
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

fn relocate(term: &Term, _: &Knowledge) -> Vec<Term> {
    if !term.quantifier().is_some_and(|quantifier| quantifier.is_existential()) {
        return Vec::new();
    }
    let events = term.parts().iter().filter(|part| part.form() == Form::Event);
    if events.filter(|event| places(event).next().is_some()).count() > 1 {
        return Vec::new();
    }
    let mut results = Vec::new();
    for (index, event) in term.parts().iter().enumerate() {
        // Habits have places of their own: one may live in one town, and work in another.
        if event.form() != Form::Event
            || !event.word().is_progressive()
            || event.part(Role::Complement).is_some()
        {
            continue;
        }
        let is_gap = |role| event.part(role).is_some_and(|part| part.form() == Form::Gap);
        if is_gap(Role::Object) || event.part(Role::Object).is_none() {
            for (at, place) in places(event) {
                let moved = term.replacing(index, event.without(at));
                results.push(moved.adding([place.clone().modifier()]));
            }
        }
        for (at, place) in places(term).filter(|_| places(event).next().is_none()) {
            let event = event.adding([place.clone().modifier()]);
            results.push(term.replacing(index, event).without(at));
        }
    }
    results
}

fn places(term: &Term) -> impl Iterator<Item = (usize, &Term)> {
    term.parts().iter().enumerate().filter(|(_, part)| {
        part.form() == Form::Link
            && part.word().is(vocabulary::PLACES)
            && part.gaps() == 0
            && !part.binds()
    })
}
