//! Why there is no proof.

use sequitur_types::{Evidence, EvidenceKind, Side, message};

use super::english;
use super::knowledge::Knowledge;
use super::search::Failure;
use super::term::{Form, Term};

/// Names the part that the search could not bridge.
pub fn abstention(hypothesis: &Term, failure: &Failure, knowledge: &Knowledge) -> Evidence {
    let given: Vec<&Term> = knowledge.premises.iter().flat_map(Term::subterms).collect();
    let is_new = |term: &&Term| {
        let is_akin = |other: &&Term| {
            other.word().lemma == term.word().lemma || knowledge.includes([other, term])
        };
        term.form().is_lexical() && term.form() != Form::Link && !given.iter().any(is_akin)
    };
    let is_upward = !hypothesis.subterms().iter().any(|term| term.form() == Form::Not);
    let new: Vec<&Term> = hypothesis.subterms().into_iter().filter(is_new).collect();
    let obstacle = failure.obstacle.as_ref().filter(|part| part.form() != Form::Gap);
    let parts = obstacle.map_or_else(Vec::new, Term::subterms);
    let words = english::text(obstacle.unwrap_or(hypothesis));
    let is_given = parts.iter().filter_map(|it| it.word().span).any(|it| it.side == Side::Premise);
    let about = |note, parts: &[&Term]| {
        Evidence::new(EvidenceKind::Abstention, note, parts.iter().filter_map(|it| it.word().span))
    };
    if hypothesis.form() == Form::Phrase {
        let note = message!(
            "hypothesis-not-parsed",
            "The structure of the hypothesis was not understood."
        );
        return about(note, &[hypothesis]);
    }
    if is_upward && !new.is_empty() {
        let words = Vec::from_iter(new.iter().map(|it| format!("“{}”", it.word().text))).join(", ");
        return about(
            message!("new-words", "Nothing in the premise leads to {words}.", words),
            &new,
        );
    }
    let note = match obstacle {
        None => message!("no-rule", "No rule leads from the premise to “{words}”.", words),
        Some(_) if is_given => message!(
            "cannot-leave-out",
            "“{words}” cannot be left out or replaced where it stands.",
            words
        ),
        Some(_) => message!(
            "not-given-there",
            "The premise does not give “{words}” where the hypothesis has it.",
            words
        ),
    };
    about(note, &parts)
}
