//! Small changes to a sentence that change what follows from it.

mod negation;
mod number;
mod roles;
#[cfg(test)]
mod tests;
mod text;

use negation::negated;
use number::renumbered;
use roles::exchanged;
use sequitur_types::Side;
use text::replaced;

use crate::{Analyser, Node, Parse, folded};

/// The variants of a text that are still sentences.
pub struct Edits {
    /// The text negated, with a number changed, and with two roles exchanged, where it can be.
    pub named: [Option<String>; 3],
    /// The text without each modifier that can go.
    pub shortenings: Vec<String>,
}

impl Edits {
    /// Each is parsed in its turn, and is dropped unless it has the same main verb, with a subject.
    pub fn of(text: &str, analyser: &Analyser) -> Self {
        // The parser has seen few curly apostrophes. A straight one takes the same room.
        let parse = |text: &str| analyser.parse(&text.replace('’', "'"), Side::Hypothesis);
        let original = parse(text);
        let verb = main_verb(&original);
        let is_sound = |edited: &String| verb.is_some() && main_verb(&parse(edited)) == verb;
        Self {
            named: [
                negated(text, &original).filter(is_sound),
                renumbered(text, &original),
                exchanged(text, &original).filter(is_sound),
            ],
            shortenings: shortened(text, &original).into_iter().filter(is_sound).collect(),
        }
    }
}

fn main_verb(parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    verb.child(&["nsubj", "nsubjpass", "expl", "csubj"]).map(|_| crate::question::infinitive(verb))
}

/// `text` without one of its modifiers, for each that leaves a sentence behind.
fn shortened(text: &str, parse: &Parse) -> Vec<String> {
    let is_optional = |word: &Node<'_>| match &*word.relation {
        // "Less than 2 km" and "a taller man than Bo" need their comparatives.
        _ if word.parent().tag == "CD" || matches!(&*word.tag, "JJR" | "RBR") => false,
        "amod" | "npadvmod" => true,

        "advmod" => word.tag == "RB" && word.parent().key() != "be",
        "prep" => word.key() != "of" && word.parent().key() != "be",
        _ => false,
    };
    let without = |modifier: Node<'_>| {
        let tokens = modifier.extent();
        let before = parse.node(tokens.start.checked_sub(1)?);
        let after = parse.tokens.get(tokens.end).map_or(".", |next| &next.text);
        let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
        let stands_apart = is_word(&before.text) && (is_word(after) || after == ".");
        let keeps_article = match &*folded(&before.text) {
            "a" => !folded(after).starts_with(['a', 'e', 'i', 'o', 'u', 'h', '1', '8']),
            "an" => folded(after).starts_with(['a', 'i']),
            _ => true,
        };
        let gone = before.span.end..parse.span(&tokens).end;
        (stands_apart && keeps_article).then(|| replaced(text, [(gone, String::new())]))
    };
    parse.nodes().filter(is_optional).filter_map(without).collect()
}
