//! How a noun phrase is quantified.

use super::formula::Quantifier;
use crate::Node;

/// The quantifier of the phrase that `head` heads, and the words that say it. A noun with no
/// determiner of its own shares that of `first`, the first noun that it is coordinated with.
pub fn quantifier<'a>(head: Node<'a>, first: Node<'a>) -> (Quantifier, Vec<Node<'a>>) {
    let own = inherent(head).map(|quantifier| (quantifier, Vec::new()));
    own.or_else(|| determined(head))
        .or_else(|| determined(first))
        .unwrap_or((Quantifier::Some, Vec::new()))
}

/// That of a name or a pronoun.
fn inherent(head: Node<'_>) -> Option<Quantifier> {
    match head.key() {
        "everyone" | "everybody" | "everything" | "all" | "each" | "both" => {
            Some(Quantifier::Every)
        }
        "nobody" | "nothing" | "none" | "neither" => Some(Quantifier::No),
        _ if head.tag == "PRP" => Some(Quantifier::The),
        _ if head.tag == "NNP" && head.child(&["det"]).is_none() => Some(Quantifier::The),
        _ => None,
    }
}

fn determined(head: Node<'_>) -> Option<(Quantifier, Vec<Node<'_>>)> {
    head.children(&["predet", "det", "poss", "nummod", "amod"]).find_map(|word| {
        let phrase =
            || word.subtree(|_| true).into_iter().map(Node::key).collect::<Vec<_>>().join(" ");
        let quantifier = match word.key() {
            _ if word.is(&["poss"]) => Quantifier::The,
            _ if word.is(&["nummod"]) && word.index < head.index => Quantifier::Other(phrase()),
            "the" | "this" | "that" | "these" | "those" => Quantifier::The,
            "every" | "each" | "all" | "both" => Quantifier::Every,
            "no" | "neither" => Quantifier::No,
            "a" | "an" | "some" | "another" => Quantifier::Some,
            "most" | "many" | "few" | "several" | "any" => Quantifier::Other(phrase()),
            _ => return None,
        };
        Some((quantifier, vec![word]))
    })
}
