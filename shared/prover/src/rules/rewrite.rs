//! The kind of rule that most files here define.

use sequitur_types::Message;

use crate::knowledge::Knowledge;
use crate::term::Term;

/// A rule that changes a term's structure, and can list all its results.
pub struct Rewrite {
    pub name: &'static str,
    /// Why it holds, as a sentence.
    pub reason: Message,
    /// Whether each result also implies what it came from.
    pub is_reversible: bool,
    pub apply: fn(&Term, &Knowledge) -> Vec<Term>,
}
