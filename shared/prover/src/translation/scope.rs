//! Sentences in which one part may hold sway over all the rest, further than a parse can show.

use sequitur_language::{Node, folded};

use super::syntax::{AUXILIARIES, is_imperative, is_punctuation, opens, previous};
use crate::lexicon;
use crate::term::{Form, Role, Term};

/// Whether a sentence asserts in its own voice. A question does not, and what follows a colon or
/// stands in quotation marks or brackets may be anyone's. Nor is all that a contrast mentions asserted.
pub fn is_plain_statement(nodes: &[Node<'_>]) -> bool {
    let is_mark = |node: &Node<'_>| {
        node.tag != "POS" && folded(&node.text).chars().all(|c| "?:\"'`()[]«»".contains(c))
    };
    let is_joint = |node: &Node<'_>| {
        lexicon::JOINTLY.contains(&folded(&node.text).as_str()) && node.parent().tag != "VBG"
    };
    let is_verb = |it: &Node<'_>| {
        matches!(&*it.tag, "VBZ" | "VBP" | "MD") || it.is(AUXILIARIES) || it.key() == "be"
    };
    let is_inverted =
        nodes.first().is_some_and(is_verb) && !nodes.iter().any(|&it| is_imperative(it));
    let is_contrast = |&node: &Node<'_>| {
        // "A junior, not a senior", where the parser may deny either noun.
        let opens_phrase = previous(node).is_some_and(|it| matches!(&*it.tag, "," | "CC"));
        node.key() == "not" && opens_phrase && !node.parent().is_verb()
            || opens(node, &lexicon::CONTRASTING)
    };
    !is_inverted && !nodes.iter().any(|node| is_mark(node) || is_joint(node) || is_contrast(node))
}

/// Whether nothing in a sentence's term may reach beyond where the parser put it.
pub fn is_clear(term: &Term, nodes: &[Node<'_>]) -> bool {
    let mut words = nodes.iter().filter(|&&node| !is_punctuation(node));
    let Some(first) = words.next() else { return true };
    let subterms = term.subterms();
    let is_frame = |part: &&&Term| match part.form() {
        Form::Kind | Form::Name | Form::Or => false,
        Form::Quality => part.word().is_binding && part.word().tag.starts_with(['R', 'U']),
        form => part.word().is_binding || form == Form::Phrase && part.role == Role::Complement,
    };
    let mut frames = subterms.iter().filter(is_frame);
    // "In the game, she is a spy and kills the king." Only a name is surely a real place or time.
    let is_setting = |part: &&&Term| match part.form() {
        Form::Link => !part.parts().iter().all(Term::is_named) && !part.is_duration(),
        // "Assuming that they pass, we ship."
        Form::Event => part.role == Role::Predicate && part.word().tag.starts_with("VB"),
        _ => false,
    };
    let is_first =
        |part: &&Term| part.word().span.is_some_and(|span| span.start == first.span.start);
    let is_fronted = |part: &&Term| {
        is_first(part)
            && !(part.is(&lexicon::CONJUNCTIONS) || part.is(&lexicon::OF_TIME) && !part.binds())
    };
    if frames.clone().chain(subterms.iter().filter(is_setting)).any(is_fronted) {
        return false;
    }
    // "If it rains, we stay in and Bo cooks." "He stole it and fled, according to her."
    let is_claim = |it: &&Term| {
        term.form() == Form::And || it.role == Role::Predicate && it.form() == Form::Event
    };
    let claims = term.parts().iter().filter(is_claim).count();
    let opens_scope = |part: &&Term| {
        part.form() == Form::If
            || part.form() == Form::Operator && part.word().tag != "MD"
            || part.role == Role::Complement && part.is_sentence()
    };
    let is_first_open = term.form() == Form::And
        && term.parts().iter().take(1).flat_map(Term::subterms).any(|part| opens_scope(&part));
    claims < 2 || !is_first_open && (term.is_scene() || frames.next().is_none())
}
