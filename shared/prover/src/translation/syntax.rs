//! What a word is in its sentence, so far as its parse alone can tell.

use sequitur_language::{Node, folded};

use crate::lexicon;

pub const SUBJECTS: &[&str] = &["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"];
pub const AUXILIARIES: &[&str] = &["aux", "auxpass"];

pub fn previous(node: Node<'_>) -> Option<Node<'_>> {
    Some(node.parse.node(node.index.checked_sub(1)?))
}

/// The "if" or "unless" of a condition, or the "when" of a rule.
pub fn condition_mark(node: Node<'_>) -> Option<Node<'_>> {
    let main = node.parent();
    let is_rule = || {
        let mut verbs =
            [main, node].into_iter().flat_map(|it| it.children(AUXILIARIES).chain([it]));
        !verbs.any(|it| it.tag == "VBD") && node.child(SUBJECTS).is_some()
    };
    let mark = node.children(&["mark", "advmod"]).find(|mark| match mark.key() {
        "if" => previous(*mark).is_none_or(|it| it.key() != "as"),
        "when" => {
            is_rule()
                && !main
                    .dependents()
                    .any(|it| it.is_word(&lexicon::NOW_AND_THEN) || it.is(&["neg"]))
        }
        word => matches!(word, "unless" | "whenever"),
    })?;
    // The parser takes many a condition for a question, as in "asked if", and the other way round.
    let is_question = node.index > node.head
        && match node.is(&["ccomp"]) {
            true => main.is_word(&lexicon::ASKING) || mark.key() == "when",
            false => main.is_word(&lexicon::QUESTIONING) && main.child(&["dobj"]).is_none(),
        };
    (node.is(&["advcl", "ccomp"]) && !is_question).then_some(mark)
}

/// The "only" of "only if".
pub fn turns_a_condition(node: Node<'_>) -> bool {
    opens(node, &["only if", "only when"])
}

/// The verb of an order or a request.
pub fn is_imperative(verb: Node<'_>) -> bool {
    let mut before = verb.dependents().filter(|it| it.index < verb.index);
    verb.is_root()
        && verb.tag == "VB"
        && verb.child(SUBJECTS).is_none()
        && before.all(|it| it.is(&["neg", "punct", "advcl"]) || it.is_word(&["do", "please"]))
}

/// A mark that says nothing by itself, unlike "?", "<" or a minus sign.
pub fn is_punctuation(node: Node<'_>) -> bool {
    let next = node.parse.tokens.get(node.index + 1);
    let is_sign = node.text == "-" && next.is_some_and(|next| next.tag == "CD");
    node.tag == "_SP"
        || node.is(&["punct"]) && !is_sign && node.text.chars().all(|c| ".,;!-–—…".contains(c))
}

pub fn is_relative_pronoun(node: Node<'_>) -> bool {
    let is_in_relative = node.ancestors().any(|above| above.is(&["relcl"]));
    matches!(node.key(), "who" | "whom" | "which" | "that") && is_in_relative
}

/// Whether a word, alone or with the next, is one of some `phrases`.
pub fn opens(node: Node<'_>, phrases: &[&str]) -> bool {
    let word = folded(&node.text);
    let next = node.parse.tokens.get(node.index + 1).map_or("", |it| &it.text);
    phrases.contains(&&*word) || phrases.contains(&&*format!("{word} {next}"))
}
