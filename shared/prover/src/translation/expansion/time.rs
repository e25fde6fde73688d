//! Other ways to say when: "is going to", "then", "since".

use std::ops::Range;

use sequitur_language::{Node, Parse};

use super::{after, is_finite, is_one_of, sentences};
use crate::translation::edit::{Edit, copied, supplied};
use crate::vocabulary;

pub fn edits(parse: &Parse) -> Vec<Edit> {
    let sentences = sentences(parse);
    let edit = |(index, sentence): (usize, &Range<usize>)| {
        future(parse, sentence)
            .or_else(|| sequel(parse, &sentences[index.checked_sub(1)?], sentence))
            .or_else(|| until_now(parse, sentence, sentences.get(index + 1)?))
    };
    sentences.iter().enumerate().filter_map(edit).collect()
}

/// "Is going to pay" is "will pay".
fn future(parse: &Parse, sentence: &Range<usize>) -> Option<Edit> {
    sentence.clone().find_map(|start| {
        let end = after(parse, start, &["is going to", "are going to", "am going to"])?;
        // "Is going to work" may be on the way there.
        let is_verb =
            |next: Node<'_>| next.tag == "VB" && !is_one_of(next, "work school church bed");
        let is_plain = start > sentence.start && parse.node(start + 1).is_root();
        (is_plain && (end == sentence.end || is_verb(parse.node(end))))
            .then(|| Edit { tokens: start..end, words: supplied("will", parse.node(start + 1)) })
    })
}

/// "Ana paid. Then Bo left" says that Bo left after Ana paid.
fn sequel(parse: &Parse, earlier: &Range<usize>, sentence: &Range<usize>) -> Option<Edit> {
    let start = after(parse, sentence.start, &["then ,", "then", "after that ,", "after that"])?;
    let is_one_event = |tokens: Range<usize>| {
        let words = Vec::from_iter(tokens.map(|index| parse.node(index)));
        let verbs = Vec::from_iter(words.iter().filter(|&&it| is_finite(it)));
        matches!(verbs[..], [verb] if verb.tag == "VBD" && verb.is_root() && verb.key() != "be")
            && !words.iter().any(|it| vocabulary::is_negative(it.key()) || it.text == ",")
    };
    let link = supplied("after", parse.node(sentence.start));
    let mut words =
        [copied(parse, start..sentence.end), link, copied(parse, earlier.clone())].concat();
    words[0].capitalise();
    (is_one_event(earlier.clone()) && is_one_event(start..sentence.end))
        .then(|| Edit { tokens: sentence.clone(), words })
}

/// "Ana has lived here since 2010. It is now 2015" is "Ana has lived here from 2010 to 2015".
fn until_now(parse: &Parse, sentence: &Range<usize>, next: &Range<usize>) -> Option<Edit> {
    let now =
        after(parse, next.start, &["it is now", "now it is"]).filter(|now| now + 1 == next.end)?;
    let since = sentence.clone().find(|&index| is_one_of(parse.node(index), "since"))?;
    let claim = match since {
        _ if since + 2 == sentence.end => sentence.start..since,
        _ if since == sentence.start => {
            after(parse, since + 2, &[","]).unwrap_or(since + 2)..sentence.end
        }
        _ => return None,
    };
    let are_years = [since + 1, now].iter().all(|&index| parse.tokens[index].tag == "CD");
    let year = |link, index: usize| {
        [supplied(link, parse.node(since)), copied(parse, index..index + 1)].concat()
    };
    (are_years && !claim.is_empty()).then(|| Edit {
        tokens: sentence.start..next.end,
        words: [copied(parse, claim), year("from", since + 1), year("to", now)].concat(),
    })
}
