//! What one premise says of all things of some kind, used on another.

use sequitur_types::Polarity;

use crate::knowledge::Knowledge;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};

/// Whatever has the first properties has the second.
pub type Law = [Vec<Term>; 2];

/// What a premise says of all things of some kind: "Every dog barks", "No cat barks", "Only dogs
/// bark", "Rex barks".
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
                && !some.word().is(&["the"]) =>
        {
            let (subject, predicates) = some.halves();
            both_ways(subject, if predicates.is_empty() { predicates } else { denied(&predicates) })
        }
        _ => Vec::new(),
    }
}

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
        if let Some(name) = term.parts().iter().find(|it| it.form() == Form::Name)
            && premise == 0
            && term.is_named()
            && roles.contains(&Role::Predicate)
            && binds_its_pronouns(&knowledge.premises[premise])
        {
            results.push(term.adding(following.iter().map(|it| owned_by(it, name).predicate())));
        }
        results.extend(roles.into_iter().filter(|_| is_open).map(with));
    }
    results
}

/// Whether "her" or "their" in a text's first sentence can only be each one's own: "Every guest
/// signed their form".
fn binds_its_pronouns(law: &Term) -> bool {
    let is_pronoun =
        |name: &&Term| name.word().tag == "PRP$" && name.word().is(&["her", "his", "its", "their"]);
    let subterms = law.subterms();
    let mut names = subterms.iter().copied().filter(|it| it.form() == Form::Name).peekable();
    let nouns = subterms.iter().filter(|it| it.form() == Form::Kind).count();
    nouns == 2 && names.peek().is_some() && names.all(|it| is_pronoun(&it))
}

fn owned_by(term: &Term, name: &Term) -> Term {
    match term.form() {
        Form::Name => name.clone().playing(term.role),
        _ => term.with_parts(term.parts().iter().map(|part| owned_by(part, name)).collect()),
    }
}

/// A sentence with what a law says of its subject in place of all that it said. That takes away a
/// binding part, which could not be left out by itself, where the law speaks of that very part.
pub fn conclusions(premise: usize, sentence: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let (subject, predicates) = sentence.halves();
    let binding = Vec::from_iter(predicates.iter().filter(|it| it.binds()));
    let is_open = matches!(sentence.form(), Form::Sentence(it) if it.scope() == Polarity::Up);
    let applies = |[given, _]: &&Law| {
        binding.iter().all(|&it| given.contains(it)) && covers(sentence.parts(), given, knowledge)
    };
    let laws = knowledge.laws(premise).iter().filter(|_| is_open && !binding.is_empty());
    let said = |[_, following]: &Law| {
        sentence.with_parts(subject.clone()).adding(following.iter().cloned().map(Term::predicate))
    };
    laws.filter(applies).map(said).collect()
}

/// From "every book" to "Emma", where the premise with this index says that Emma is a book.
pub fn instances(premise: usize, term: &Term, knowledge: &Knowledge) -> Vec<Term> {
    let is_instance = |premise: &Term| {
        term.form() == Form::Nominal(Quantifier::Every)
            && premise.is_named()
            && covers(premise.parts(), term.parts(), knowledge)
    };
    let known =
        knowledge.premises.get(premise).into_iter().flat_map(Term::conjuncts).filter(is_instance);
    known
        .map(|premise| {
            Term::new(Form::Nominal(Quantifier::Some), premise.word().clone(), premise.halves().0)
        })
        .collect()
}

pub fn covers(known: &[Term], needed: &[Term], knowledge: &Knowledge) -> bool {
    let gives = |part: &Term, needed: &Term| {
        part == needed
            || part.form() == Form::Kind && knowledge.includes([part, needed])
            || part.form() == Form::Name
                && part.word().is_person
                && needed.form() == Form::Kind
                && needed.word().is(&["person"])
    };
    needed.iter().all(|needed| known.iter().any(|part| gives(part, needed)))
}
