//! Small changes to a sentence that change what follows from it.

use std::ops::Range;

use super::{Node, Parse, folded};
use crate::lexicon::spell_out;

/// Each pronoun as a subject and as an object.
const CASES: [[&str; 2]; 5] =
    [["I", "me"], ["he", "him"], ["she", "her"], ["we", "us"], ["they", "them"]];

/// `text` with its first main verb negated, or with that negation taken away.
pub fn negated(text: &str, parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    if let Some(denial) = verb.child(&["neg"]) {
        let before = parse.node(denial.index.checked_sub(1)?);
        let whole = match &*folded(&before.text) {
            "ca" => "can",
            "wo" => "will",
            _ => &before.text,
        };
        return Some(replaced(text, [(before.span.start..denial.span.end, whole.to_owned())]));
    }
    let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
    let denied = match &*finite.tag {
        _ if finite != verb || verb.key() == "be" => format!("{} not", finite.text),
        "VBD" => format!("did not {}", verb.key()),
        "VBZ" => format!("does not {}", verb.key()),
        "VBP" => format!("do not {}", verb.key()),
        _ => return None,
    };
    Some(replaced(text, [(finite.span.start..finite.span.end, denied)]))
}

/// `text` with one added to its first whole number.
pub fn renumbered(text: &str, parse: &Parse) -> Option<String> {
    parse.nodes().filter(|word| word.tag == "CD").find_map(|word| {
        let spelt = |number: u64| spell_out(&number.to_string()).join(" ");
        let next = match word.text.replace(',', "").parse::<u64>() {
            Ok(number) => number.checked_add(1)?.to_string(),
            Err(_) => {
                cased(&spelt((2..100).find(|&number| spelt(number) == word.key())? + 1), word)
            }
        };
        Some(replaced(text, [(word.span.start..word.span.end, next)]))
    })
}

/// `text` with the subject and the object of its first main verb exchanged.
pub fn exchanged(text: &str, parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    let subject = verb.child(&["nsubj", "nsubjpass"])?;
    let object =
        verb.child(&["dobj"]).or_else(|| verb.child(&["agent", "prep"])?.child(&["pobj"]))?;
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

fn cased(word: &str, like: Node<'_>) -> String {
    if like.text.starts_with(char::is_uppercase) { capitalised(word) } else { word.to_owned() }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The ranges are of code points, in order.
fn replaced<const N: usize>(text: &str, changes: [(Range<usize>, String); N]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for (range, words) in changes.into_iter().rev() {
        letters.splice(range, words.chars());
    }
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::annotated;
    use crate::types::Side;

    fn edited(edit: fn(&str, &Parse) -> Option<String>, annotation: &str) -> Option<String> {
        let (text, parse) = annotated(annotation, Side::Hypothesis);
        edit(&text, &parse)
    }

    #[test]
    fn each_edit_keeps_the_sentence_grammatical() {
        let chase = "The:DT:det:dog dog:NN:nsubj:chased chased=chase:VBD him:PRP:dobj:chased";
        assert_eq!(edited(negated, chase).unwrap(), "The dog did not chase him");
        assert_eq!(edited(exchanged, chase).unwrap(), "He chased the dog");
        assert_eq!(edited(renumbered, chase), None);

        let denial = "Two:CD:nsubj:fly ca:MD:aux:fly n't:RB:neg:fly fly:VB";
        assert_eq!(edited(negated, denial).unwrap(), "Two can fly");
        assert_eq!(edited(renumbered, denial).unwrap(), "Three ca n't fly");
        assert_eq!(edited(exchanged, denial), None);
    }
}
