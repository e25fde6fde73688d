//! Other ways to state a condition, and "there is no", in words that a parser reads reliably.

use std::ops::Range;

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, folded};

use super::{after, is_finite, is_one_of, sentences};
use crate::translation::edit::{Edit, copied, supplied};
use crate::vocabulary;
use crate::word::Word;

const CONDITIONS: &[&str] = &[
    "provided that",
    "providing that",
    "provided",
    "as long as",
    "so long as",
    "on condition that",
    "on the condition that",
    "in the event that",
    "whenever",
];

pub fn edits(parse: &Parse, wordnet: &WordNet) -> Vec<Edit> {
    let edit = |sentence: Range<usize>| {
        (necessary_condition(parse, &sentence))
            .or_else(|| sufficient_condition(parse, &sentence))
            .or_else(|| absence(parse, &sentence, wordnet))
    };
    sentences(parse).into_iter().filter_map(edit).collect()
}

/// "A provided that B" is "A if B".
fn sufficient_condition(parse: &Parse, sentence: &Range<usize>) -> Option<Edit> {
    sentence.clone().find_map(|start| {
        let end = after(parse, start, CONDITIONS).filter(|&end| end < sentence.end)?;
        let has_verb = |tokens: Range<usize>| tokens.map(|index| parse.node(index)).any(is_finite);
        // "The firm provided the data", "The rope is as long as the pole is".
        let is_verb_or_measure = start > sentence.start && {
            let before = parse.node(start - 1);
            !has_verb(sentence.start..start)
                || before
                    .is_word(&["and", "be", "have", "last", "not", "that", "twice", "which", "who"])
        };
        let has_subject = parse.tokens[end].tag.starts_with(['N', 'D', 'P', 'E', 'J']);
        (!is_verb_or_measure && has_subject && has_verb(end + 1..sentence.end.min(end + 6)))
            .then(|| Edit { tokens: start..end, words: supplied("if", parse.node(start)) })
    })
}

/// "A only if B" is "If A, then B". "If and only if" says both.
fn necessary_condition(parse: &Parse, sentence: &Range<usize>) -> Option<Edit> {
    let marks = ["if and only if", "only if", "only when"];
    let (start, end) = (sentence.start + 2..sentence.end)
        .find_map(|start| Some((start, after(parse, start, &marks)?)))?;
    let mark = parse.node(start);
    let is_simple =
        |node: Node<'_>| !is_one_of(node, ", that not n't if unless but") && !node.is(&["ccomp"]);
    if end >= sentence.end || !(sentence.start..start).map(|index| parse.node(index)).all(is_simple)
    {
        return None;
    }
    let [claim, condition] =
        [sentence.start..start, end..sentence.end].map(|tokens| copied(parse, tokens));
    let conditional = |first: &[_], second: &[_]| {
        [&supplied("If", mark), first, &supplied(", then", mark), second].concat()
    };
    let mut words = conditional(&claim, &condition);
    if is_one_of(mark, "if") {
        words.extend([supplied(".", mark), conditional(&condition, &claim)].concat());
    }
    Some(Edit { tokens: sentence.clone(), words })
}

/// "White" in "a girl in white".
fn is_colour_worn(word: Node<'_>) -> bool {
    is_one_of(word.parse.node(word.index - 1), "in") && word.tag == "JJ"
}

/// "There is no man singing" is "No man is singing".
fn absence(parse: &Parse, sentence: &Range<usize>, wordnet: &WordNet) -> Option<Edit> {
    let start = after(parse, sentence.start, &["there is no", "there are no"])?;
    let nodes = Vec::from_iter((start..sentence.end).map(|index| parse.node(index)));
    let follows_noun = |pair: &[Node<'_>]| {
        let is_noun = pair[0].tag.starts_with("NN")
            || pair[0].tag.starts_with("RB")
            || is_one_of(pair[0], "one")
            || is_colour_worn(pair[0]);
        let text = folded(&pair[1].text);
        is_noun && (text == "being" || wordnet.stem(&text).is_some())
    };
    let mut participles = nodes.windows(2).filter(|pair| follows_noun(pair)).map(|pair| pair[1]);
    let first = participles.next()?;
    // In "no man wearing a hat riding a horse", the hat only describes.
    let verb = participles
        .next()
        .filter(|_| is_one_of(first, "wearing holding carrying"))
        .unwrap_or(first);
    let mut subject = start..verb.index;
    subject.end -= nodes[..subject.len()]
        .iter()
        .rev()
        .take_while(|it| it.tag.starts_with("RB") && it.text.ends_with("ly"))
        .count();
    let is_of_another = nodes[..subject.len()]
        .windows(2)
        .any(|pair| is_one_of(pair[1], "of") && !Word::of(pair[0]).is(vocabulary::PARTITIVES));
    if is_of_another
        || subject.is_empty()
        || nodes.iter().any(|&node| {
            is_finite(node)
                && node.key() == "be"
                && !parse.tokens[node.index - 1].tag.starts_with('W')
        })
    {
        return None;
    }
    let [is, no] = [start - 2, start - 1].map(|index| parse.node(index));
    let words =
        [supplied("No", no), copied(parse, subject.clone()), supplied(&folded(&is.text), is)]
            .concat();
    Some(Edit { tokens: sentence.start..subject.end, words })
}
