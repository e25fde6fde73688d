//! Parses a text again with some of its words replaced. Each word keeps a place in the text as it
//! was written, so evidence still points there.

use std::ops::Range;

use sequitur_language::{Node, Parse, Parser};
use sequitur_types::Span;

use crate::lines::capitalised;

/// Tokens to take out, and the words to put in their place.
pub struct Edit {
    pub tokens: Range<usize>,
    pub words: Vec<Written>,
}

#[derive(Clone)]
pub struct Written {
    text: String,
    span: Span,
    is_joined: bool,
}

impl Written {
    pub fn capitalise(&mut self) {
        self.text = capitalised(&self.text);
    }
}

/// New words, which point at `place`.
pub fn supplied(text: &str, place: Node<'_>) -> Vec<Written> {
    let word = |text: &str| Written {
        text: text.to_owned(),
        span: place.span,
        is_joined: text.starts_with([',', '.', '\'']),
    };
    text.split_whitespace().map(word).collect()
}

/// Some tokens of a text, for another place in it.
pub fn copied(parse: &Parse, tokens: Range<usize>) -> Vec<Written> {
    let mut words = written(parse, tokens.clone());
    if let Some(first) = words.first_mut() {
        first.is_joined = false;
        if !parse.tokens[tokens.start].tag.starts_with("NNP") && first.text != "I" {
            first.text = first.text.to_lowercase();
        }
    }
    words
}

fn written(parse: &Parse, tokens: Range<usize>) -> Vec<Written> {
    let word = |node: Node<'_>| Written {
        text: node.text.clone(),
        span: node.span,
        is_joined: node.index > 0 && !parse.node(node.index - 1).has_space_after(),
    };
    tokens.map(|index| word(parse.node(index))).collect()
}

/// The `edits` are in the text's order, and one that overlaps the last is left out. There is no parse if
/// the new text falls into other tokens than those that it was made of.
pub fn edited(parse: &Parse, edits: Vec<Edit>, parser: &Parser) -> Option<Parse> {
    let mut words = Vec::new();
    let mut done = 0;
    for edit in edits {
        if edit.tokens.start >= done {
            words.extend(written(parse, done..edit.tokens.start));
            words.extend(edit.words);
            done = edit.tokens.end;
        }
    }
    words.extend(written(parse, done..parse.tokens.len()));
    let text = String::from_iter(
        words.iter().flat_map(|word| [if word.is_joined { "" } else { " " }, &word.text]),
    );
    let mut parse = parser(text.trim_start(), words.first()?.span.side);
    if !parse.tokens.iter().map(|token| &token.text).eq(words.iter().map(|word| &word.text)) {
        return None;
    }
    parse.tokens.iter_mut().zip(words).for_each(|(token, word)| token.span = word.span);
    Some(parse)
}
