//! What a term leaves out, and a proof over terms would therefore miss.

use super::term::{Form, Term};
use super::word::Word;
use super::{tense, vocabulary};
use crate::language::{Node, Parse};
use crate::types::{Evidence, EvidenceKind};

/// A reason not to look for a proof. `premises` has a term for each sentence of the first parse.
pub fn objection([premise, hypothesis]: [&Parse; 2], premises: &[Term]) -> Option<Evidence> {
    if premise
        .tokens
        .iter()
        .map(|token| &token.text)
        .eq(hypothesis.tokens.iter().map(|token| &token.text))
    {
        return None;
    }
    let about =
        |node: Node<'_>, note: String| Evidence::new(EvidenceKind::Abstention, note, [node.span]);
    if let Some(verb) = tense::clash(premise, hypothesis) {
        return Some(about(verb, format!("The premise has “{}” in another tense.", verb.text)));
    }
    if let Some(one) = one_for_several(premise, hypothesis) {
        return Some(about(
            one,
            "The hypothesis has one of what the premise has several of.".to_owned(),
        ));
    }
    if let Some(there) = bare_existence(premise, hypothesis) {
        return Some(about(there, "What the premise speaks of need not be there.".to_owned()));
    }
    let mut sentences = premise.roots().zip(premises).filter(|_| premises.len() > 1);
    let (root, _) = sentences.find(|&(root, term)| may_comment(root, term))?;
    Some(about(root, "One sentence of the premise may take back what another says.".to_owned()))
}

/// "One" is read as "a", which three cats have too.
fn one_for_several<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_one =
        |node: &Node<'_>| node.is(&["nummod"]) && matches!(node.key().as_str(), "one" | "1");
    let is_plural = |noun: Node<'_>| {
        premise.nodes().any(|own| own.key() == noun.key() && own.tag.ends_with('S'))
    };
    let is_bounded = |one: Node<'_>| one.dependents().next().is_some();
    if premise.nodes().any(|node| is_one(&node)) {
        return None;
    }
    hypothesis.nodes().filter(is_one).find(|&one| is_plural(one.parent()) && !is_bounded(one))
}

/// The "there" of "There was a meeting", unless the premise shows or has things. It may have
/// cancelled the meeting, or dreamt of it.
fn bare_existence<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_bare = hypothesis.nodes().all(|node| {
        (!node.is_verb() || node.key() == "be") && !vocabulary::is_negative(&node.key())
    });
    let shows =
        |root: Node<'_>| root.tag == "VBG" || matches!(root.key().as_str(), "be" | "have" | "see");
    hypothesis
        .nodes()
        .find(|node| node.is(&["expl"]))
        .filter(|_| is_bare && !premise.roots().all(shows))
}

/// Whether a sentence may be about its neighbours: "That is a myth", "Suppose not", "Fiction."
fn may_comment(root: Node<'_>, term: &Term) -> bool {
    let points_back = |subject: Node<'_>| {
        let word = Word::of(subject);
        word.is(&["this", "that"]) || word.is(&["it"]) && root.key() == "be"
    };
    term.form() == Form::Phrase
        || !root.is_verb()
        || root.children(&["nsubj", "nsubjpass"]).any(points_back)
        || root.subtree(|_| true).into_iter().any(|node| Word::of(node).is(vocabulary::OF_CLAIMS))
}
