//! What a term leaves out, and a proof over terms would therefore miss.

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse};
use sequitur_types::{Evidence, EvidenceKind, Message, message};

use super::lexicon::{NEGATIVE, OF_CLAIMS};
use super::term::{Form, Term};
use super::{idioms, tense};

const RETRACTED: Message =
    message!("may-be-retracted", "One sentence of the premise may take back what another says.");
const FIGURATIVE: Message = message!("not-literal", "Some words here may not be meant one by one.");
const ONE: Message =
    message!("one-for-several", "The hypothesis has one of what the premise has several of.");
const SEVERAL: Message =
    message!("several-for-one", "The hypothesis has several of what the premise has one of.");
const ABSENT: Message = message!("may-not-exist", "What the premise speaks of need not be there.");

/// A reason to look for no proof, of any kind.
pub fn to_any_proof(parses @ [premise, _]: [&Parse; 2], wordnet: &WordNet) -> Option<Evidence> {
    let comment = premise.roots().nth(1).and_then(|_| premise.roots().find(|&it| may_comment(it)));
    let objection =
        about(comment, RETRACTED).or_else(|| about(idioms::broken(parses, wordnet), FIGURATIVE));
    objection.filter(|_| differ(parses))
}

/// A reason to look for none in logic. `terms` has one for each sentence of the premise.
pub fn to_logic(parses @ [premise, hypothesis]: [&Parse; 2], terms: &[Term]) -> Option<Evidence> {
    let tense = tense::clash(premise, hypothesis).and_then(|node| {
        let verb = &node.text;
        about(
            Some(node),
            message!("other-tense", "The premise has “{verb}” in another tense.", verb),
        )
    });
    let unread = terms.iter().position(|it| terms.len() > 1 && it.form() == Form::Phrase);
    tense
        .or_else(|| about(one_for_several(premise, hypothesis), ONE))
        .or_else(|| about(several_for_one(premise, hypothesis), SEVERAL))
        .or_else(|| about(bare_existence(premise, hypothesis), ABSENT))
        .or_else(|| about(premise.roots().nth(unread?), RETRACTED))
        .filter(|_| differ(parses))
}

fn about(word: Option<Node<'_>>, note: Message) -> Option<Evidence> {
    Some(Evidence::new(EvidenceKind::Abstention, note, [word?.span]))
}

/// Nothing stands between a text and itself.
fn differ(parses: [&Parse; 2]) -> bool {
    let [ours, theirs] = parses.map(|parse| parse.tokens.iter().map(|token| &token.text));
    ours.ne(theirs)
}

/// "One" is read as "a", which three cats have too.
fn one_for_several<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_one = |it: &Node<'_>| it.is(&["nummod"]) && it.is_word(&["one", "1"]);
    let is_plural = |noun| premise.nodes().any(|own| own.key() == noun && own.tag.ends_with('S'));
    let mut bare = hypothesis.nodes().filter(|it| is_one(it) && it.dependents().next().is_none());
    bare.find(|one| is_plural(one.parent().key()) && !premise.nodes().any(|it| is_one(&it)))
}

/// Terms have no number, and one child who swims is no "group of children".
fn several_for_one<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    let is_logical = |it: Node<'_>| it.is_word(&NEGATIVE) || it.is_word(&["all", "each", "every"]);
    let is_single = |noun: &Node<'_>| {
        let mentions = Vec::from_iter(premise.nodes().filter(|own| own.key() == noun.key()));
        matches!(mentions[..], [own] if own.tag == "NN" && own.child(&["det", "nummod"]).is_some())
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
    let says_more = |it: Node<'_>| it.is_verb() && it.key() != "be" || it.is_word(&NEGATIVE);
    let shows = |root: Node<'_>| {
        let is_plain = root.dependents().all(|it| it.tag != "MD" && !it.is(&["acomp"]));
        root.tag == "VBG" || root.is_word(&["be", "have", "see"]) && is_plain
    };
    let is_open = !hypothesis.nodes().any(says_more) && !premise.roots().all(shows);
    hypothesis.nodes().find(|node| node.is(&["expl"]) && is_open)
}

/// Whether a sentence may be about its neighbours: "That is a myth", "Suppose not", "Fiction."
fn may_comment(root: Node<'_>) -> bool {
    let points_back = |subject: Node<'_>| {
        subject.is_word(&["this", "that"]) || subject.key() == "it" && root.key() == "be"
    };
    !root.is_verb()
        || root.child(&["nsubj", "nsubjpass", "csubj", "expl"]).is_none()
        || root.children(&["nsubj", "nsubjpass"]).any(points_back)
        || root.subtree(|_| true).into_iter().any(|node| node.is_word(&OF_CLAIMS))
}
