//! Whether a quantity stands where arithmetic may touch it: as what a plain statement measures.
//!
//! "The bag weighs over 20 kg" gives "over 10 kg". "Bags over 20 kg are banned" does not, nor does
//! "You may bring 20 kg". As in [`safe`](crate::safe), it is the safe places that are listed.

use sequitur_language::{Node, Parse};

use super::clause::is_unsettling;
use super::piece::{LATER, Piece, VALUE};
use super::reading::node_at;
use super::unit::{Dimension, MONTHS, SECONDS};
use crate::vocabulary;
use crate::word::Word;

/// Verbs that, in the present tense too, say how much there is of something.
const MEASURING: &[&str] = &[
    "be", "carry", "charge", "contain", "cost", "cover", "earn", "employ", "have", "hold", "last",
    "lie", "live", "locate", "measure", "need", "owe", "own", "pay", "price", "produce", "require",
    "seat", "sleep", "span", "spend", "stand", "take", "total", "use", "weigh", "work",
];

/// Verbs that give a limit, in any tense.
const LIMITING: &[&str] = &["accept", "allow", "cap", "limit", "permit", "restrict", "suffice"];

/// Verbs for what happens once, so that one time excludes another.
const DATED: &[&str] = &[
    "arrive", "bear", "begin", "build", "close", "complete", "deliver", "depart", "die", "end",
    "establish", "expire", "finish", "found", "graduate", "happen", "join", "land", "launch",
    "leave", "marry", "occur", "open", "publish", "release", "resign", "retire", "schedule",
    "ship", "sign", "start",
];

/// Nouns whose "of" gives their size.
const SIZES: &[&str] = &[
    "area", "balance", "budget", "capacity", "cost", "depth", "distance", "fee", "height",
    "length", "loss", "population", "price", "profit", "rate", "salary", "score", "speed",
    "temperature", "total", "weight", "width",
];

/// Nouns whose number is a name, or is the better for being small: version 2.10, a rank that "rose".
const LABELS: &[&str] =
    &["code", "id", "number", "pin", "place", "position", "rank", "ranking", "release", "version"];

/// Nouns whose bare number is one too.
const DOTTED: &[&str] =
    &["article", "chapter", "clause", "date", "paragraph", "rule", "section", "time", "verse"];

const SUBJECTS: &[&str] = &["nsubj", "nsubjpass"];

const HARMLESS_ADVERBS: &[&str] = &[
    "already", "also", "altogether", "always", "currently", "exactly", "now", "still", "then",
    "together", "usually",
];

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
    let top = tokens
        .clone()
        .map(|index| parse.node(index))
        .min_by_key(|node| node.ancestors().count())?;
    let path = Vec::from_iter([top].into_iter().chain(top.ancestors()));
    let (&verb, below) = path.split_last()?;
    let is_own = |node: Node<'_>| tokens.contains(&node.index);
    let is_harmless = |node: Node<'_>| {
        let is_in_quantity = sentence
            .iter()
            .filter(|it| it.amount.is_some())
            .filter_map(|it| it.span)
            .any(|span| span.start <= node.span.start && node.span.end <= span.end);
        path.contains(&node) || is_in_quantity || node.is_word(HARMLESS_ADVERBS)
    };
    let is_plain = parse.roots().count() == 1
        && !sentence.iter().any(is_unsettling)
        && verb.children(&["advmod", "advcl", "mark"]).all(is_harmless)
        && below.iter().all(|&node| {
            is_own(node) && node.is(&["prep", "amod", "prt", "punct"]) && is_placed(node, verb)
                || leads_up(node, quantity, verb)
        });
    let word = Word::of(verb);
    let is_past = [verb]
        .into_iter()
        .chain(verb.children(&["aux", "auxpass"]))
        .any(|it| it.tag == "VBD" || it.tag == "MD" || it != verb && it.key() == "have");
    let is_denied = word.is(vocabulary::DENYING) && !below.iter().any(|it| it.is(SUBJECTS));
    let is_event = is_past && !word.is(LIMITING) && !is_denied;
    let is_dated = is_dated(verb, sentence);
    let is_sayable = match quantity.is_time() {
        true => is_dated || is_event && !word.is(&["be"]) && verb.child(&["auxpass"]).is_none(),
        false => {
            quantity.key != VALUE && is_own(verb)
                || quantity.key == LATER
                || is_event
                || word.is(MEASURING) && verb.tag != "VBG"
        }
    };
    let is_indefinite = |subject: Node<'_>| {
        let mut words = [subject].into_iter().chain(subject.dependents()).filter(|&it| !is_own(it));
        words.any(|it| {
            it.key().starts_with("some")
                || it.is_word(&["a", "an", "another", "many", "one", "several"])
        })
    };
    let dimension = quantity.dimension()?;
    // A clinic that "opens on Monday" may open on Friday too, and who "opened a shop" may have opened two.
    let recurs = *dimension == Dimension::Weekday && !is_past && word.is(&["close", "open"])
        || verb.children(&["dobj"]).any(is_indefinite);
    let is_unique =
        !verb.children(SUBJECTS).any(is_indefinite) && (!quantity.is_time() || is_dated && !recurs);
    let is_label = verb
        .children(SUBJECTS)
        .any(|it| it.is_word(LABELS) && (it.key() != "number" || it.child(&["prep"]).is_none()))
        && !quantity.is_time();
    // "The time is 3.30" and "The chapter is 3.10" have no decimals.
    let is_marked =
        *dimension == Dimension::Number && verb.children(SUBJECTS).any(|it| it.is_word(DOTTED));
    let has_parts =
        [SECONDS, MONTHS].contains(dimension) && !word.is(&["last"]) && top.is(&["pobj"]);
    (is_plain && is_sayable && !is_label && !is_marked).then_some(Position { is_unique, has_parts })
}

/// Whether a node says as much of the one above it as it would of a main verb.
fn leads_up(node: Node<'_>, quantity: &Piece, verb: Node<'_>) -> bool {
    let counts = quantity.amount.as_ref().is_some_and(|amount| {
        matches!(amount.dimension(), Dimension::Count(_) | Dimension::Number | Dimension::Share)
    });
    match node.relation.as_str() {
        "attr" | "dobj" | "acomp" | "oprd" => node.parent() == verb,
        "npadvmod" | "advmod" | "pobj" | "quantmod" => true,
        "nummod" | "amod" | "det" | "predet" | "nsubj" | "nsubjpass" => {
            counts || quantity.key != VALUE
        }
        "agent" => !counts,
        "prep" if node.key() == "of" => node.parent().is_word(SIZES),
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
    let mut said = sentence
        .iter()
        .skip_while(|piece| piece.span.is_some_and(|span| span.start <= verb.span.start));
    let is_set = word.is(&["be"])
        && verb.children(&["nsubj"]).all(|subject| subject.tag.starts_with('N'))
        && said.all(|piece| piece.is_time() || piece.is("due . !"));
    // "Wrote her first novel".
    let is_first = |object: Node<'_>| {
        object.child(&["poss"]).is_some()
            && object.children(&["amod"]).any(|it| it.key() == "first")
    };
    let is_debut = verb.tag == "VBD"
        && word.is(&["buy", "get", "score", "win", "write"])
        && verb.children(&["dobj"]).any(is_first);
    word.is(DATED) && !is_state || is_debut || takes_place || is_set
}
