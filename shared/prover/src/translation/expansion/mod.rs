//! Spells out what a text leaves to its reader, where there is only one way to.

mod description;
mod ellipsis;
mod fragments;
mod people;
mod pronouns;
mod time;
mod wording;

use std::borrow::Cow;
use std::ops::Range;

use sequitur_language::lexicon::WordNet;
use sequitur_language::{Node, Parse, Parser, folded};

use super::edit::edited;

/// A pronoun that the `other` text has too stays, since it is the same in both.
pub fn spelt_out<'a>(
    parse: &'a Parse,
    other: &Parse,
    parser: &Parser,
    wordnet: &WordNet,
) -> Cow<'a, Parse> {
    let mut parse = Cow::Borrowed(parse);
    let passes: [&dyn Fn(&Parse) -> _; 6] = [
        &description::edits,
        &time::edits,
        &|parse| wording::edits(parse, wordnet),
        &ellipsis::edits,
        &|parse| fragments::edits(parse, wordnet),
        &|parse| pronouns::edits(parse, other, wordnet),
    ];
    for pass in passes {
        let edits = pass(&parse);
        if !edits.is_empty()
            && let Some(fuller) = edited(&parse, edits, parser)
        {
            parse = Cow::Owned(fuller);
        }
    }
    parse
}

/// The tokens of each sentence, without its full stop. These go by the marks, since a parser cuts
/// an odd sentence anywhere.
pub fn sentences(parse: &Parse) -> Vec<Range<usize>> {
    let stops = parse
        .nodes()
        .filter(|node| matches!(&*node.text, "." | "!" | "?" | ";"))
        .map(|node| node.index);
    let mut start = 0;
    let cut = |end| std::mem::replace(&mut start, end + 1)..end;
    stops.chain([parse.tokens.len()]).map(cut).filter(|sentence| !sentence.is_empty()).collect()
}

/// Whether a token is one of some words, which are written with spaces between them.
pub fn is_one_of(node: Node<'_>, words: &str) -> bool {
    let text = match node.text.is_ascii() {
        true => Cow::Borrowed(&node.text),
        false => Cow::Owned(folded(&node.text)),
    };
    words.split(' ').any(|word| word.eq_ignore_ascii_case(&text))
}

/// The end of the first of some `phrases` that starts at `start`.
pub fn after(parse: &Parse, start: usize, phrases: &[&str]) -> Option<usize> {
    phrases.iter().find_map(|phrase| {
        let end = start + phrase.split(' ').count();
        let mut words = parse.tokens.get(start..end)?.iter().zip(phrase.split(' '));
        words.all(|(token, word)| token.text.eq_ignore_ascii_case(word)).then_some(end)
    })
}

pub fn is_finite(node: Node<'_>) -> bool {
    matches!(&*node.tag, "VBZ" | "VBP" | "VBD" | "MD")
}
