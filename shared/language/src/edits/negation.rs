//! Putting a negation in, or taking one out.

use super::text::{cased, replaced};
use crate::question::infinitive;
use crate::{Node, Parse, folded};

/// Each word that denies a sentence from outside its verb, and the one that affirms it.
const DENIALS: [[&str; 2]; 5] = [
    ["no", "some"],
    ["none", "some"],
    ["nobody", "somebody"],
    ["nothing", "something"],
    ["nowhere", "somewhere"],
];
/// Words beside which a negation can neither come nor go by itself.
const BOUND_TO_NEGATION: &[&str] = &[
    "any", "anybody", "anyone", "anything", "anywhere", "ever", "yet", "either", "neither", "nor",
    "hardly", "already", "barely", "scarcely", "rarely", "seldom", "longer", "ai",
];

/// `text` with its first main verb negated, or with that negation taken away.
pub fn negated(text: &str, parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    let clause = verb.subtree(|word| !word.is(&["advcl", "ccomp", "conj", "relcl"]));
    if clause.iter().any(|word| BOUND_TO_NEGATION.contains(&&*folded(&word.text))) {
        return None;
    }
    let affirmed = |word: &Node<'_>| {
        let [_, affirming] = DENIALS.iter().find(|[denial, _]| *denial == folded(&word.text))?;
        let is_no_one = parse.tokens.get(word.index + 1).is_some_and(|next| next.text == "one");
        let end = word.span.end + usize::from(is_no_one);
        (word.tag != "UH").then(|| (word.span.start..end, cased(affirming, *word)))
    };
    if let Some(change) = clause.iter().find_map(affirmed) {
        return Some(replaced(text, [change]));
    }
    if let Some(denial) = verb.child(&["neg"]) {
        let before = parse.node(denial.index.checked_sub(1)?);
        let whole = match &*folded(&before.text) {
            "ca" => "can",
            "wo" => "will",
            "sha" => "shall",
            _ => &before.text,
        };
        return Some(replaced(text, [(before.span.start..denial.span.end, whole.to_owned())]));
    }
    let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
    verb.child(&["nsubj", "nsubjpass", "expl", "csubj"])
        .filter(|subject| subject.index < finite.index)?;
    let is_clipped = finite.text.starts_with(['\'', '’']);
    // "Get" makes a passive, and is no auxiliary all the same.
    let is_auxiliary =
        finite != verb && finite.key() != "get" || finite.key() == "be" || is_clipped;
    let helper = match &*finite.tag {
        _ if finite.key() == "can" => {
            return Some(replaced(text, [(finite.span.end..finite.span.end, "not".into())]));
        }
        _ if is_auxiliary => {
            return Some(replaced(text, [(finite.span.end..finite.span.end, " not".into())]));
        }
        // "Ran and fell" would become "did not run and fell".
        _ if verb.children(&["conj"]).any(|it| it.child(&["nsubj", "nsubjpass"]).is_none()) => {
            return None;
        }
        "VBD" => "did",
        "VBZ" => "does",
        "VBP" => "do",
        _ => return None,
    };
    Some(replaced(
        text,
        [(finite.span.start..finite.span.end, format!("{helper} not {}", infinitive(finite)))],
    ))
}
