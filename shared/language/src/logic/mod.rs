//! What a text says, read off its parse: clauses, triples and logical forms.

mod clause;
mod formula;
mod quantifier;
mod translation;
mod triples;

pub use formula::{Atom, Formula, LogicalForm, Quantifier, Variable};
use sequitur_types::{Message, Side, message};
pub use triples::{Triple, triples};

use super::Parse;

/// The most tokens of a text that is given triples or a form. It bounds their depth and their cost.
const LONGEST_TEXT: usize = 500;

/// Why a text has no triples or no form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unreadable {
    TooLong,
    NoMainVerb,
    NoClause,
    TooManyCoordinations,
}

impl Unreadable {
    pub fn of(self, side: Side) -> Message {
        match self {
            Self::TooLong => message!(
                "too-long-to-parse",
                "The {side} is too long: it has over {limit} tokens.",
                side,
                limit = LONGEST_TEXT
            ),
            Self::NoMainVerb => message!(
                "no-main-verb",
                "The {side} has no main verb, and so no logical form.",
                side
            ),
            Self::NoClause => message!(
                "no-triple",
                "The {side} has no verb with a subject, and so no triple.",
                side
            ),
            Self::TooManyCoordinations => message!(
                "too-many-coordinations",
                "The {side} has too many coordinations for a logical form.",
                side
            ),
        }
    }
}

pub fn check_length(parse: &Parse) -> Result<(), Unreadable> {
    if parse.tokens.len() > LONGEST_TEXT { Err(Unreadable::TooLong) } else { Ok(()) }
}
