//! Why there is no proof.

use super::english;
use super::knowledge::Knowledge;
use super::search::Failure;
use super::term::{Form, Term};
use crate::types::{Evidence, EvidenceKind, Side};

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
        _ if hypothesis.form() == Form::Phrase => {
            ("The structure of the hypothesis was not understood.".to_owned(), vec![hypothesis])
        }
        _ if is_upward && !new.is_empty() => {
            let words = Vec::from_iter(new.iter().map(|term| format!("“{}”", term.word().text)));
            (format!("Nothing in the premise leads to {}.", words.join(", ")), new)
        }
        _ if failure.is_exhausted => ("The search ran out of steps.".to_owned(), Vec::new()),
        Some(part) if part.form() != Form::Gap => {
            let is_given = part
                .subterms()
                .iter()
                .any(|term| term.word().span.is_some_and(|span| span.side == Side::Premise));
            let note = match is_given {
                true => format!(
                    "“{}” cannot be left out or replaced where it stands.",
                    english::text(part)
                ),
                false => format!(
                    "The premise does not give “{}” where the hypothesis has it.",
                    english::text(part)
                ),
            };
            (note, part.subterms())
        }
        _ => (
            format!("No rule leads from the premise to “{}”.", english::text(hypothesis)),
            Vec::new(),
        ),
    };
    Evidence::new(EvidenceKind::Abstention, note, parts.iter().filter_map(|part| part.word().span))
}
