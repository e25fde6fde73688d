//! What a term leaves out, and a proof over terms would therefore miss.

use sequitur_language::{Node, Parse};
use sequitur_types::{Evidence, EvidenceKind, Message, message};

use super::term::{Form, Term};
use super::word::Word;
use super::{tense, vocabulary};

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
        |node: Node<'_>, note: Message| Evidence::new(EvidenceKind::Abstention, note, [node.span]);
    if let Some(verb) = tense::clash(premise, hypothesis) {
        return Some(about(
            verb,
            message!("other-tense", "The premise has “{verb}” in another tense.", verb = verb.text),
        ));
    }
    if let Some(one) = one_for_several(premise, hypothesis) {
        return Some(about(
            one,
            message!(
                "one-for-several",
                "The hypothesis has one of what the premise has several of."
            ),
        ));
    }
    if let Some(several) = several_for_one(premise, hypothesis) {
        return Some(about(
            several,
            message!(
                "several-for-one",
                "The hypothesis has several of what the premise has one of."
            ),
        ));
    }
    if let Some(there) = bare_existence(premise, hypothesis) {
        return Some(about(
            there,
            message!("may-not-exist", "What the premise speaks of need not be there."),
        ));
    }
    let unread = premise.roots().zip(premises).find(|(root, term)| {
        premises.len() > 1 && term.form() == Form::Phrase && !opens_with_a_question(*root)
    });
    let root = comment(premise).or(unread.map(|(root, _)| root))?;
    Some(about(
        root,
        message!(
            "may-be-retracted",
            "One sentence of the premise may take back what another says."
        ),
    ))
}

/// Whether a sentence is the first, and asks for a yes or a no.
fn opens_with_a_question(root: Node<'_>) -> bool {
    let words = root.subtree(|_| true);
    words[0].index == 0 && words[0].is(&["aux"]) && words[words.len() - 1].text == "?"
}

/// The head of a sentence of the premise that may be about another.
pub fn comment(premise: &Parse) -> Option<Node<'_>> {
    premise.roots().nth(1).and_then(|_| premise.roots().find(|&root| may_comment(root)))
}

/// "One" is read as "a", which three cats have too.
fn one_for_several<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_one = |node: &Node<'_>| node.is(&["nummod"]) && matches!(node.key(), "one" | "1");
    let is_plural = |noun: Node<'_>| {
        premise.nodes().any(|own| own.key() == noun.key() && own.tag.ends_with('S'))
    };
    let is_bounded = |one: Node<'_>| one.dependents().next().is_some();
    if premise.nodes().any(|node| is_one(&node)) {
        return None;
    }
    hypothesis.nodes().filter(is_one).find(|&one| is_plural(one.parent()) && !is_bounded(one))
}

/// Terms have no number, and one child who swims is no "group of children".
fn several_for_one<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_logical = |node: Node<'_>| {
        vocabulary::is_negative(node.key()) || node.is_word(&["all", "each", "every"])
    };
    let is_single = |noun: &Node<'_>| {
        let mut mentions = premise.nodes().filter(|own| own.key() == noun.key());
        mentions
            .next()
            .is_some_and(|own| own.tag == "NN" && own.child(&["det", "nummod"]).is_some())
            && mentions.next().is_none()
    };
    let is_topic = |noun: &Node<'_>| {
        let is_member = noun.is(&["pobj"]) && noun.parent().parent().is_word(&["crowd", "group"]);
        noun.tag == "NNS" && noun.child(&["nummod"]).is_none() && (noun.is(&["nsubj"]) || is_member)
    };
    let several = hypothesis.nodes().filter(is_topic).find(is_single)?;
    (!premise.nodes().chain(hypothesis.nodes()).any(is_logical)).then_some(several)
}

/// The "there" of "There was a meeting", unless the premise shows or has things. It may have
/// cancelled the meeting, or dreamt of it.
fn bare_existence<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_bare = hypothesis.nodes().all(|node| {
        (!node.is_verb() || node.key() == "be") && !vocabulary::is_negative(node.key())
    });
    let shows = |root: Node<'_>| root.tag == "VBG" || matches!(root.key(), "be" | "have" | "see");
    hypothesis
        .nodes()
        .find(|node| node.is(&["expl"]))
        .filter(|_| is_bare && !premise.roots().all(shows))
}

/// Whether a sentence may be about its neighbours: "That is a myth", "Suppose not", "Fiction."
fn may_comment(root: Node<'_>) -> bool {
    let points_back = |subject: Node<'_>| {
        let word = Word::of(subject);
        word.is(&["this", "that"]) || word.is(&["it"]) && root.key() == "be"
    };
    !root.is_verb()
        || root.child(&["nsubj", "nsubjpass", "csubj", "expl"]).is_none()
        || root.children(&["nsubj", "nsubjpass"]).any(points_back)
        || root.subtree(|_| true).into_iter().any(|node| node.is_word(vocabulary::OF_CLAIMS))
}
