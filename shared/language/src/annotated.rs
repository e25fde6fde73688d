//! Parses written out in a test, so that it needs no model.

use sequitur_types::{Pair, Side, Span};

use super::parse::{Entity, Parse, Token};
use crate::Parser;

/// Reads tokens of the form `word=lemma:TAG:relation:head@ENTITY`, where `head` is a word and every
/// part but the first may be left out. Returns the plain text too.
pub fn annotated(annotation: &str, side: Side) -> (String, Parse) {
    let cut = |text: &'_ str, mark| {
        let (before, after) = text.split_once(mark).unwrap_or((text, ""));
        (before.to_owned(), after.to_owned())
    };
    let mut tokens = Vec::new();
    let mut heads = Vec::new();
    let mut entities = Vec::<Entity>::new();
    let mut start = 0;
    for (index, piece) in annotation.split(' ').enumerate() {
        let (piece, kind) = cut(piece, '@');
        let mut parts = piece.split(':').map(str::to_owned);
        let (text, lemma) = cut(&parts.next().unwrap(), '=');
        let lemma = if lemma.is_empty() { text.clone() } else { lemma };
        let [tag, relation, head] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let span = Span { side, start, end: start + text.chars().count() };
        let (pos, features) = Default::default();
        tokens.push(Token { text, span, lemma, tag, pos, features, head: index, relation });
        heads.push(head);
        start = span.end + 1;
        match entities.last_mut() {
            Some(last) if last.tokens.end == index && last.kind == kind => last.tokens.end += 1,
            _ if !kind.is_empty() => entities.push(Entity { tokens: index..index + 1, kind }),
            _ => {}
        }
    }
    for (index, head) in heads.iter().enumerate().filter(|(_, head)| !head.is_empty()) {
        tokens[index].head = tokens.iter().position(|token| token.text == *head).unwrap();
    }
    let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
    (words.join(" "), Parse::new(tokens, entities))
}

/// A pair in the notation of [`annotated`], and a parser that gives its annotations back.
pub fn annotated_pair(premise: &str, hypothesis: &str) -> (Pair, Box<Parser>) {
    let sides = [annotated(premise, Side::Premise), annotated(hypothesis, Side::Hypothesis)];
    let pair = Pair::new(&sides[0].0, &sides[1].0).unwrap();
    let parser = move |text: &str, side| {
        let known = Some(&sides[side as usize]).filter(|(known, _)| known == text);
        known.map_or_else(|| annotated(text, side).1, |(_, parse)| parse.clone())
    };
    (pair, Box::new(parser))
}
