//! A pronoun that only one earlier phrase agrees with.

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, folded};

use super::is_one_of;
use super::people::{FEMALE, MALE, has};
use crate::translation::anaphora;
use crate::translation::edit::{Edit, Written, copied, supplied};
use crate::translation::predicate::SUBJECTS;
use crate::vocabulary;

/// What is said of a thing, and cannot be said of an event or the weather: "It is red".
const OF_THINGS: &str = "big black blue broken brown cheap electric empty expensive green heavy large locked \
    new old red ripe small white wooden yellow";

/// Their "it" may be all that the last sentence said.
const OF_EVENTS: &[&str] = &[
    "admit", "believe", "confirm", "deny", "do", "doubt", "enjoy", "expect", "forget", "hate",
    "hear", "know", "like", "love", "make", "mean", "mention", "notice", "regret", "remember",
    "report", "say", "see",
];

/// The verbs whose subject "it" is surely a thing.
const OF_A_THING: &[&str] = &[
    "arrive", "bark", "break", "contain", "cost", "crash", "die", "eat", "expire", "fly", "hold",
    "leak", "open", "run", "sink", "sleep", "weigh",
];

pub fn edits(parse: &Parse, other: &Parse, wordnet: &WordNet) -> Vec<Edit> {
    let is_free =
        |node: Node<'_>| node.tag.starts_with("PRP") && anaphora::antecedent(node).is_none();
    let is_open = |node: &Node<'_>| {
        is_free(*node)
            && !other.nodes().any(|theirs| is_free(theirs) && kind(theirs) == kind(*node))
    };
    let edit = |pronoun: Node<'_>| {
        let mut words = phrase(antecedent(pronoun, wordnet)?)?;
        words.extend(supplied(if pronoun.is(&["poss"]) { "'s" } else { "" }, pronoun));
        Some(Edit { tokens: pronoun.index..pronoun.index + 1, words })
    };
    parse.nodes().filter(is_open).filter_map(edit).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Male,
    Female,
    Thing,
    Several,
}

fn kind(pronoun: Node<'_>) -> Option<Kind> {
    let kinds = [
        ("he him his", Kind::Male),
        ("she her", Kind::Female),
        ("it its", Kind::Thing),
        ("they them their", Kind::Several),
    ];
    kinds.into_iter().find(|(words, _)| is_one_of(pronoun, words)).map(|(_, kind)| kind)
}

fn antecedent<'a>(pronoun: Node<'a>, wordnet: &WordNet) -> Option<Node<'a>> {
    let kind = kind(pronoun).filter(|&kind| kind != Kind::Thing || stands_for_a_thing(pronoun))?;
    let verb = pronoun.ancestors().find(|it| it.is_verb())?;
    let own_subject = verb.child(SUBJECTS).filter(|_| !pronoun.is(&["poss"]));
    let is_mention = |node: &Node<'_>| {
        let is_time = node.entity().is_some_and(|it| matches!(&*it.kind, "DATE" | "TIME"));
        (node.tag.starts_with("NN") || node.tag == "CD" && !node.is(&["nummod"]))
            && !node.is(&["compound", "nmod", "appos", "npadvmod"])
            && !(node.is(&["attr"]) && node.parent().child(&["expl"]).is_none())
            && !is_time
            && Some(*node) != own_subject
    };
    let mentions = Vec::from_iter(pronoun.parse.nodes().take(pronoun.index).filter(is_mention));
    let is_person = |noun: Node<'_>| match noun.tag.as_str() {
        "NNP" => {
            noun.entity().is_none_or(|it| it.kind == "PERSON")
                || noun.is(SUBJECTS)
                || has(noun, MALE)
                || has(noun, FEMALE)
        }
        _ => wordnet.is_kind_of([noun.key(), "person"]),
    };
    let agrees = |noun: &Node<'_>| match kind {
        Kind::Several => noun.tag.ends_with('S') || noun.child(&["conj"]).is_some(),
        _ if noun.tag.ends_with('S') => false,
        Kind::Male => is_person(*noun) && !has(*noun, FEMALE),
        Kind::Female => is_person(*noun) && !has(*noun, MALE),
        Kind::Thing => !is_person(*noun),
    };
    let mut agreeing = mentions.iter().copied().filter(agrees);
    let first = agreeing.next()?;
    // "They" may also be two who were named apart, or anyone.
    let has_group = kind == Kind::Several
        && mentions
            .iter()
            .any(|&it| !it.tag.ends_with('S') && is_person(it) && pronoun.is(SUBJECTS));
    let is_alone = agreeing.all(|it| it.tag == "NNP" && it.text == first.text) && !has_group;
    // The analyser takes many a person for a firm, so such a name is a rival, though never the one.
    let is_firm = first.entity().is_some_and(|it| it.kind != "PERSON")
        && !has(first, MALE)
        && !has(first, FEMALE);
    let is_alone = is_alone && !(is_firm && matches!(kind, Kind::Male | Kind::Female));
    (is_alone && first.child(&["conj"]).is_none() && !pronoun.lies_under(first)).then_some(first)
}

fn stands_for_a_thing(it: Node<'_>) -> bool {
    let verb = it.parent();
    match it.relation.as_str() {
        _ if verb.child(&["ccomp", "xcomp"]).is_some() => false,
        "nsubj" if verb.key() == "be" => {
            verb.child(&["acomp"]).is_some_and(|adjective| is_one_of(adjective, OF_THINGS))
        }
        "nsubj" => verb.is_word(OF_A_THING),
        "dobj" | "nsubjpass" => !verb.is_word(OF_EVENTS),
        relation => relation == "poss",
    }
}

/// The words for a noun at its second mention, if it names something in particular.
fn phrase(noun: Node<'_>) -> Option<Vec<Written>> {
    let start = noun.extent().start;
    let words = |start| copied(noun.parse, start..noun.index + 1);
    let article = noun.child(&["det", "predet"]).map(|it| folded(&it.text));
    let root = noun.ancestors().last()?;
    // "Ana has no car. It is red" is about nothing, and "Ana wants a car" about none in particular.
    let is_asserted =
        noun.parent().is_root() || noun.is(&["pobj"]) && noun.parent().parent().is_root();
    let is_real = is_asserted
        && !root.is_word(vocabulary::INTENSIONAL)
        && !root.subtree(|_| true).into_iter().any(|it| {
            it.tag == "MD"
                || it.is(&["neg"])
                || vocabulary::is_negative(it.key())
                || is_one_of(it, "every each all most few")
        });
    match article.as_deref() {
        // A restricted noun is not all that goes by its name.
        _ if noun.child(&["relcl", "acl", "prep", "nummod"]).is_some() => None,
        Some("a" | "an") if is_real => {
            Some([supplied("the", noun.parse.node(start)), words(start + 1)].concat())
        }
        Some("the") => Some(words(start)),
        None if noun.tag == "NNP" || noun.child(&["poss"]).is_some() => Some(words(start)),
        _ => None,
    }
}
