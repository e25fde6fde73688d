//! Small changes to a sentence that change what follows from it.

use std::ops::Range;

use super::{Node, Parse, folded};
use crate::lexicon::spell_out;

/// Each pronoun as a subject and as an object.
const CASES: [[&str; 2]; 5] =
    [["I", "me"], ["he", "him"], ["she", "her"], ["we", "us"], ["they", "them"]];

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
    "hardly", "barely", "scarcely", "rarely", "seldom", "longer", "ai",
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
    let denied = match &*finite.tag {
        _ if finite != verb || verb.key() == "be" => format!("{} not", finite.text),
        "VBD" => format!("did not {}", verb.key()),
        "VBZ" => format!("does not {}", verb.key()),
        "VBP" => format!("do not {}", verb.key()),
        _ => return None,
    };
    Some(replaced(text, [(finite.span.start..finite.span.end, denied)]))
}

/// `text` with its first whole number changed by one. It goes down, so that a day, an hour or a
/// percentage stays one, but never to a singular.
pub fn renumbered(text: &str, parse: &Parse) -> Option<String> {
    let spelt = |number: u64| spell_out(&number.to_string()).join(" ");
    parse.nodes().filter(|word| word.tag == "CD").find_map(|word| {
        let before = word.index.checked_sub(1).map(|index| parse.node(index));
        // It goes on from another number, or its article may have to change with it.
        if before.is_some_and(|it| it.tag == "CD" || ["-", "a", "an"].contains(&it.key())) {
            return None;
        }
        let digits = word.text.replace(',', "").parse::<u64>().ok();
        let written = |number: u64| {
            let runs = [3, 2, 1].map(|length| word.index..word.index + length);
            let is_it = |run: &Range<usize>| {
                run.end <= parse.tokens.len()
                    && folded(&parse.text(run.clone())).replace(' ', "-") == spelt(number)
            };
            Some((number, runs.into_iter().find(is_it)?))
        };
        let (number, tokens) = match digits {
            Some(number) => (number, word.index..word.index + 1),
            None => (2..100).rev().find_map(written)?,
        };
        let other = match number {
            0 | 1 => return None,
            2 => 3,
            _ => number - 1,
        };
        let other = digits.map_or_else(|| cased(&spelt(other), word), |_| other.to_string());
        let span = parse.span(&tokens);
        Some(replaced(text, [(span.start..span.end, other)]))
    })
}

/// `text` with the subject and the object of its first main verb exchanged.
pub fn exchanged(text: &str, parse: &Parse) -> Option<String> {
    let verb = parse.roots().find(|root| root.is_verb())?;
    let subject = verb.child(&["nsubj", "nsubjpass"])?;
    let object =
        verb.child(&["dobj"]).or_else(|| verb.child(&["agent", "prep"])?.child(&["pobj"]))?;
    let finite = verb.child(&["aux", "auxpass"]).unwrap_or(verb);
    let agrees = matches!(&*finite.tag, "VBZ" | "VBP") || finite.key() == "be";
    if agrees && person(subject) != person(object) {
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

/// `text` without one of its modifiers, for each that leaves a sentence behind.
pub fn shortened(text: &str, parse: &Parse) -> Vec<String> {
    let is_optional = |word: &Node<'_>| match &*word.relation {
        "amod" | "npadvmod" => true,
        "advmod" => word.tag == "RB" && word.parent().key() != "be",
        "prep" => word.key() != "of" && word.parent().key() != "be",
        _ => false,
    };
    let without = |modifier: Node<'_>| {
        let tokens = modifier.extent();
        let before = parse.node(tokens.start.checked_sub(1)?);
        let after = parse.tokens.get(tokens.end).map_or(".", |next| &next.text);
        let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
        let stands_apart = is_word(&before.text) && (is_word(after) || after == ".");
        let keeps_article = match &*folded(&before.text) {
            "a" => !folded(after).starts_with(['a', 'e', 'i', 'o', 'u', 'h', '1', '8']),
            "an" => folded(after).starts_with(['a', 'i']),
            _ => true,
        };
        let gone = before.span.end..parse.span(&tokens).end;
        (stands_apart && keeps_article).then(|| replaced(text, [(gone, String::new())]))
    };
    parse.nodes().filter(is_optional).filter_map(without).collect()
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
    use sequitur_types::Side;

    use super::*;
    use crate::annotated;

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

        let mixed = "Cats:NNS:nsubj:like like:VBP milk:NN:dobj:like";
        assert_eq!(edited(exchanged, mixed), None);
    }

    #[test]
    fn a_modifier_goes_only_where_the_article_can_stay() {
        let annotation = "A:DT:det:dog big:JJ:amod:dog dog:NN:nsubj:ate ate=eat:VBD an:DT:det:pie \
                          old:JJ:amod:pie pie:NN:dobj:ate in:IN:prep:ate Rome:NNP:pobj:in";
        let (text, parse) = annotated(annotation, Side::Hypothesis);
        let expected = ["A dog ate an old pie in Rome", "A big dog ate an old pie"];
        assert_eq!(shortened(&text, &parse), expected);
    }

    #[test]
    fn a_denial_is_taken_away_and_never_doubled() {
        let cases = [
            ("There::expl:is is=be:VBZ no:DT:det:milk milk:NN:attr:is", Some("There is some milk")),
            ("No:DT:det:one one:NN:nsubj:came came=come:VBD", Some("Someone came")),
            ("We::nsubj:saw saw=see:VBD nothing:NN:dobj:saw", Some("We saw something")),
            ("He::nsubj:ran rarely:RB:advmod:ran ran=run:VBD", None),
        ];
        for (annotation, expected) in cases {
            assert_eq!(edited(negated, annotation).as_deref(), expected);
        }
    }

    #[test]
    fn a_changed_number_is_still_a_number_that_fits() {
        let cases = [
            ("Twenty:CD one:CD came", Some("Twenty came")),
            ("on 31:CD May", Some("on 30 May")),
            ("nine:CD hundred:CD", Some("eight hundred")),
            ("1:CD cat ate 2:CD fish", Some("1 cat ate 3 fish")),
            ("an 8:CD km walk", None),
        ];
        for (annotation, expected) in cases {
            assert_eq!(edited(renumbered, annotation).as_deref(), expected);
        }
    }
}
