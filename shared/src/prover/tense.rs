//! Terms have no tense, so it is compared once, for the main verb of each hypothesis.

use crate::language::{Node, Parse};

#[derive(Clone, Copy, PartialEq)]
enum Tense {
    Past,
    /// "Was building" does not give "built".
    PastProgressive,
    Present,
    Future,
}

/// A main verb of the hypothesis that the premise has only in other tenses.
pub fn clash<'a>(premise: &Parse, hypothesis: &'a Parse) -> Option<Node<'a>> {
    hypothesis.roots().filter(|verb| verb.child(&["expl"]).is_none()).find(|&verb| {
        let Some(wanted) = tense(verb) else { return false };
        let mut same = premise.nodes().filter(|node| {
            node.is_verb() && node.key() == verb.key() && !node.is(&["aux", "auxpass"])
        });
        let differs = |node| {
            tense(node).is_some_and(|given| {
                given != wanted && (given, wanted) != (Tense::Past, Tense::PastProgressive)
            })
        };
        same.next().is_some_and(differs) && same.all(differs)
    })
}

/// A participle has none, and nor has a modal or a perfect, which go with several.
fn tense(verb: Node<'_>) -> Option<Tense> {
    let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
    match finite.tag.as_str() {
        _ if finite != verb && finite.key() == "have" => None,
        "VBD" if verb.tag == "VBG" => Some(Tense::PastProgressive),
        "VBD" => Some(Tense::Past),
        "VBZ" | "VBP" => Some(Tense::Present),
        "MD" if finite.key() == "will" => Some(Tense::Future),
        _ => None,
    }
}
