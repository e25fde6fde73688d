//! What a text says, read off its parse: clauses, triples and logical forms.

mod clause;
mod formula;
mod quantifier;
mod translation;
mod triples;

pub use formula::{Atom, Formula, LogicalForm, Quantifier, Variable};
pub use triples::{Triple, triples};

use super::Parse;

/// The most tokens of a text that is given triples or a form. It bounds their depth and their cost.
const LONGEST_TEXT: usize = 500;

/// Why a text has no triples or no form, worded to follow "The premise".
pub type Unreadable = &'static str;

pub fn check_length(parse: &Parse) -> Result<(), Unreadable> {
    if parse.tokens.len() > LONGEST_TEXT {
        Err("is too long: it has over 500 tokens")
    } else {
        Ok(())
    }
}
