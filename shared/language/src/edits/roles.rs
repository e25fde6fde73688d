//! Exchanging a sentence's subject and object.

use super::text::{capitalised, replaced};
use crate::{Node, Parse, folded};

/// Each pronoun as a subject and as an object.
const CASES: [[&str; 2]; 5] =
    [["I", "me"], ["he", "him"], ["she", "her"], ["we", "us"], ["they", "them"]];

/// `text` with the subject and the object of its first main verb exchanged.
pub fn exchanged(text: &str, parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    let subject = verb.child(&["nsubj", "nsubjpass"])?;
    let object =
        verb.child(&["dobj"]).or_else(|| verb.child(&["agent", "prep"])?.child(&["pobj"]))?;
    let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
    let agrees = matches!(&*finite.tag, "VBZ" | "VBP") || finite.key() == "be";
    // "He'd" and "any" belong where they stand.
    let is_bound = finite.text.starts_with(['\'', '’'])
        || object.subtree(|_| true).iter().any(|it| it.key().starts_with("any"));
    if is_bound || agrees && person(subject) != person(object) {
        return None;
    }
    let moved = |phrase: Node<'_>, case: usize| {
        let first = parse.node(phrase.extent().start);
        let words = parse.text(phrase.extent());
        match CASES.iter().find(|forms| forms[1 - case].eq_ignore_ascii_case(&words)) {
            Some(forms) => forms[case].to_owned(),
            None if first.tag.starts_with("NNP") => words,
            None => first.text.to_lowercase() + &words[first.text.len()..],
        }
    };
    let [first, second] = [subject, object].map(|phrase| parse.span(&phrase.extent()));
    let opening = match subject.extent().start == verb.extent().start {
        true => capitalised(&moved(object, 0)),
        false => moved(object, 0),
    };
    let changes =
        [(first.start..first.end, opening), (second.start..second.end, moved(subject, 1))];
    (first.end <= second.start).then(|| replaced(text, changes))
}

/// The pronoun whose form of a verb a phrase takes.
fn person(phrase: Node<'_>) -> &'static str {
    match &*folded(&phrase.text) {
        "i" | "me" => "I",
        "you" | "we" | "us" | "they" | "them" | "these" | "those" => "they",
        _ if matches!(&*phrase.tag, "NNS" | "NNPS") || phrase.child(&["conj"]).is_some() => "they",
        _ => "it",
    }
}
