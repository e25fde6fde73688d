//! Terms have no tense, so it is compared on the parses.

use sequitur_language::{Node, Parse};

#[derive(Clone, Copy, PartialEq)]
enum Tense {
    /// Also the perfect.
    Past,
    /// "Was building" does not give "built".
    PastProgressive,
    Present,
    /// Nor does "is being built" give "is built".
    BeingDone,
    Future,
}

/// A main verb of the hypothesis that may rest on something which the premise has in another tense:
/// on the same verb or, if the premise lacks that, on any of its main verbs.
pub fn clash<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    main_verbs(hypothesis).find(|&verb| {
        let Some(wanted) = tense(verb) else { return false };
        let is_same =
            |node: &Node<'_>| node.is_verb() && node.key() == verb.key() && !node.is(AUXILIARIES);
        let mut sources = Vec::from_iter(premise.nodes().filter(is_same));
        // "Lula, the president, came" says what he is, in no tense.
        let is_apposed = verb.key() == "be" && premise.nodes().any(|node| node.is(&["appos"]));
        if sources.is_empty() && !is_apposed {
            sources.extend(main_verbs(premise));
        }
        // A rule in the present tense holds whenever its condition does.
        let is_rule =
            |node: &Node<'_>| tense(*node) == Some(Tense::Present) && is_conditional(*node);
        if main_verbs(premise).any(|fact| !is_conditional(fact) && tense(fact) == Some(wanted)) {
            sources.retain(|node| !is_rule(node));
        }
        let is_state = verb.tag == "VBN";
        sources.into_iter().filter_map(tense).any(|given| match (given, wanted) {
            (Tense::BeingDone, Tense::Present) => is_state,
            (Tense::Present, Tense::BeingDone) | (Tense::Past, Tense::PastProgressive) => false,
            _ => given != wanted,
        })
    })
}

fn is_conditional(verb: Node<'_>) -> bool {
    let root = verb.ancestors().last().unwrap_or(verb);
    root.children(&["advcl"])
        .flat_map(|clause| clause.children(&["mark"]))
        .any(|mark| matches!(mark.key(), "if" | "unless"))
}

const AUXILIARIES: &[&str] = &["aux", "auxpass"];

fn main_verbs(parse: &Parse) -> impl Iterator<Item = Node<'_>> {
    parse.roots().flat_map(Node::conjuncts).filter(|node| node.is_verb())
}

/// A participle or an infinitive has that of the verb above it. A modal goes with several, and has none.
fn tense(verb: Node<'_>) -> Option<Tense> {
    let finite = verb.children(AUXILIARIES).find(|node| node.tag != "TO").unwrap_or(verb);
    let is_finite = finite != verb || verb.child(&["nsubj", "nsubjpass", "expl"]).is_some();
    match finite.tag.as_str() {
        "MD" => matches!(finite.key(), "will" | "shall").then_some(Tense::Future),
        _ if finite != verb && finite.key() == "have" => Some(Tense::Past),
        "VBD" if verb.tag == "VBG" => Some(Tense::PastProgressive),
        "VBD" if is_finite || verb.is(&["conj"]) => Some(Tense::Past),
        "VBZ" | "VBP" if verb.children(AUXILIARIES).any(|node| node.tag == "VBG") => {
            Some(Tense::BeingDone)
        }
        "VBZ" | "VBP" => Some(Tense::Present),
        _ => verb.ancestors().find(|above| above.is_verb()).and_then(tense),
    }
}
