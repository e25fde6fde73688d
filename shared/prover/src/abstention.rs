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
    let (note, parts) = match &failure.obstacle {
        _ if hypothesis.form() == Form::Phrase => (
            message!(
                "hypothesis-not-parsed",
                "The structure of the hypothesis was not understood."
            ),
            vec![hypothesis],
        ),
        _ if is_upward && !new.is_empty() => {
            let words = Vec::from_iter(new.iter().map(|term| format!("“{}”", term.word().text)));
            (
                message!(
                    "new-words",
                    "Nothing in the premise leads to {words}.",
                    words = words.join(", ")
                ),
                new,
            )
        }
        _ if failure.is_exhausted => {
            (message!("search-exhausted", "The search ran out of steps."), Vec::new())
        }
        Some(part) if part.form() != Form::Gap => {
            let is_given = part
                .subterms()
                .iter()
                .any(|term| term.word().span.is_some_and(|span| span.side == Side::Premise));
            let note = match is_given {
                true => message!(
                    "cannot-leave-out",
                    "“{words}” cannot be left out or replaced where it stands.",
                    words = english::text(part)
                ),
                false => message!(
                    "not-given-there",
                    "The premise does not give “{words}” where the hypothesis has it.",
                    words = english::text(part)
                ),
            };
            (note, part.subterms())
        }
        _ => (
            message!(
                "no-rule",
                "No rule leads from the premise to “{words}”.",
                words = english::text(hypothesis)
            ),
            Vec::new(),
        ),
    };
    Evidence::new(EvidenceKind::Abstention, note, parts.iter().filter_map(|part| part.word().span))
}
