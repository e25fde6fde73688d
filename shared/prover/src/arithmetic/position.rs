//! Whether a quantity stands where arithmetic may touch it: as what a plain statement measures.
//!
//! "The bag weighs over 20 kg" gives "over 10 kg". "Bags over 20 kg are banned" does not, nor does
//! "You may bring 20 kg". It is the safe places that are listed.

use std::iter::once;

use sequitur_language::{Node, Parse};

use super::clause::is_unsettling;
use crate::lexicon::{
    DATED, DENYING, DOTTED, HARMLESS_ADVERBS, INDEFINITE, LABELS, LIMITING, MEASURING, PASSING,
    SIZES,
};
use crate::quantity::{Dimension, MONTHS, Piece, SECONDS, VALUE, node_at};
use crate::word::Word;

const SUBJECTS: &[&str] = &["nsubj", "nsubjpass"];

/// What may be concluded of a quantity in some place.
#[derive(Clone, Copy)]
pub struct Position {
    /// Whether the sentence is about one thing, which has one such quantity.
    pub is_unique: bool,
    /// Whether it is true of any less too: who lived there for two years lived there for one.
    pub has_parts: bool,
}

pub fn position(quantity: &Piece, sentence: &[Piece], parse: &Parse) -> Option<Position> {
    let span = quantity.span?;
    let tokens = node_at(parse, span.start)?.index..=node_at(parse, span.end - 1)?.index;
    let top = tokens.clone().map(|it| parse.node(it)).min_by_key(|it| it.ancestors().count())?;
    let path = Vec::from_iter(once(top).chain(top.ancestors()));
    let (&verb, below) = path.split_last()?;
    let dimension = quantity.dimension()?;
    let is_own = |node: Node<'_>| tokens.contains(&node.index);
    let figures = sentence.iter().filter(|it| it.amount.is_some()).filter_map(|it| it.span);
    let is_harmless = |node: Node<'_>| {
        let is_figure = figures.clone().any(|it| (it.start..it.end).contains(&node.span.start));
        path.contains(&node) || is_figure || node.is_word(&HARMLESS_ADVERBS)
    };
    let is_on_path = |&node: &Node<'_>| {
        is_own(node) && node.is(&["prep", "amod", "prt", "punct"]) && is_placed(node, verb)
            || leads_up(node, quantity, verb)
    };
    let is_plain = parse.roots().count() == 1
        && !sentence.iter().any(is_unsettling)
        && verb.children(&["advmod", "advcl", "mark"]).all(is_harmless)
        && below.iter().all(is_on_path);

    let word = Word::of(verb);
    let mut verbs = once(verb).chain(verb.children(&["aux", "auxpass"]));
    let is_past =
        verbs.any(|it| it.tag == "VBD" || it.tag == "MD" || it != verb && it.key() == "have");
    let is_denied = word.is(&DENYING) && !below.iter().any(|it| it.is(SUBJECTS));
    let is_event = is_past && !word.is(&LIMITING) && !is_denied;
    let is_dated = is_dated(verb, sentence);
    // Who "turned 21" has turned 18.
    let is_bare = *dimension == Dimension::Number;
    let is_reached = is_bare && top.is(&["dobj", "oprd", "attr"]) && !word.is(&["reach", "score"]);
    let is_measured = word.is(&MEASURING) && verb.tag != "VBG" || is_event && !is_reached;
    // "The code is 4417" has no size, and "The time is 3.30" no decimals.
    let is_label = |it: Node<'_>| {
        let is_number_of = it.key() == "number" && it.child(&["prep"]).is_some();
        it.is_word(&LABELS) && !is_number_of || is_bare && it.is_word(&DOTTED)
    };
    let is_sayable = match quantity.is_time() {
        true => is_dated || is_event && !word.is(&["be"]) && verb.child(&["auxpass"]).is_none(),
        false if verb.children(SUBJECTS).any(is_label) => false,
        false => is_measured || quantity.key != VALUE && is_own(verb),
    };

    let is_indefinite = |noun: Node<'_>| {
        let mut words = once(noun).chain(noun.dependents()).filter(|&it| !is_own(it));
        words.any(|it| it.is_word(&INDEFINITE))
    };
    // A clinic that "opens on Monday" may open on Friday too, and who "opened a shop" may have opened two.
    let recurs = *dimension == Dimension::Weekday && !is_past && word.is(&["close", "open"])
        || verb.children(&["dobj"]).any(is_indefinite);
    // A bill that "exceeded $100" exceeded $80 too, and a road "5 m wide in places" is wider in others.
    let is_once = if quantity.is_time() { is_dated && !recurs } else { !word.is(&PASSING) };
    let is_partial = sentence.iter().any(|it| it.is("already parts places"));
    let is_unique = is_once && !is_partial && !verb.children(SUBJECTS).any(is_indefinite);
    let has_parts =
        [SECONDS, MONTHS].contains(dimension) && !word.is(&["last"]) && top.is(&["pobj"]);
    (is_plain && is_sayable).then_some(Position { is_unique, has_parts })
}

/// Whether a node says as much of the one above it as it would of a main verb.
fn leads_up(node: Node<'_>, quantity: &Piece, verb: Node<'_>) -> bool {
    let counts = matches!(
        quantity.dimension(),
        Some(Dimension::Count(_) | Dimension::Number | Dimension::Share)
    );
    match node.relation.as_str() {
        "attr" | "dobj" | "acomp" | "oprd" => node.parent() == verb,
        "npadvmod" | "advmod" | "pobj" | "quantmod" => true,
        "nummod" | "amod" | "det" | "predet" | "nsubj" | "nsubjpass" => {
            counts || quantity.key != VALUE
        }
        "agent" => !counts,
        "prep" if node.key() == "of" => node.parent().is_word(&SIZES),
        "prep" => node.is_word(&["at", "by", "for", "in", "to"]) && is_placed(node, verb),
        _ => false,
    }
}

/// Whether a preposition hangs on the verb, or on an object from which it cannot be told.
fn is_placed(preposition: Node<'_>, verb: Node<'_>) -> bool {
    let host = preposition.parent();
    host == verb
        || host.key() == "due"
        || host.is(&["dobj"]) && verb.tag != "VBZ" && verb.tag != "VBP"
}

fn is_dated(verb: Node<'_>, sentence: &[Piece]) -> bool {
    let word = Word::of(verb);
    // "Is closed on Monday" is a state.
    let is_state = word.is(&["close", "open"]) && verb.child(&["auxpass"]).is_some();
    let takes_place =
        word.is(&["take"]) && verb.children(&["dobj"]).any(|object| object.key() == "place");
    // "The meeting is on Monday", with nothing else said of it.
    let mut said = sentence.iter().filter(|it| it.span > Some(verb.span));
    let is_set = word.is(&["be"])
        && verb.children(&["nsubj"]).all(|subject| subject.tag.starts_with('N'))
        && said.all(|piece| piece.is_time() || piece.is("due . !"));
    word.is(&DATED) && !is_state || takes_place || is_set
}
