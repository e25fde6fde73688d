//! A text's words, and the phrases of it that the other text lacks.
//!
//! It needs no parser, so that it serves any language that is written with spaces. It knows the function
//! words of English and Portuguese. In another language, a phrase is any run of words that differ.

use std::ops::Range;

use sequitur_language::{folded, words};
use sequitur_types::{Side, Span};

/// Indices of a text's [`Word`]s.
pub type Phrase = Range<usize>;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Content,
    Determiner,
    Preposition,
    Conjunction,
    /// It is quoted with the word that it denies.
    Negation,
    /// Such as "before" or "every". It opens a phrase, and is quoted with the word that it governs.
    Operator,
    /// A pronoun or an auxiliary.
    Other,
}

impl Class {
    pub fn has_meaning(self) -> bool {
        matches!(self, Self::Content | Self::Negation | Self::Operator)
    }
}

pub struct Word {
    /// Without the punctuation around it.
    pub span: Span,
    /// In lower case.
    pub text: String,
    pub class: Class,
    /// What it is compared by.
    pub key: String,
    /// Whether it has a meaning of its own, and the other text lacks it.
    pub is_own: bool,
    /// Whether punctuation follows it.
    pub ends_clause: bool,
}

/// The words of both texts, as far as each span `is_read`.
pub fn compared(texts: [&str; 2], is_read: impl Fn(&Span) -> bool) -> [Vec<Word>; 2] {
    let mut both = Side::BOTH.map(|side| of_text(texts[side as usize], side, &is_read));
    for side in [0, 1] {
        let others = Vec::from_iter(both[1 - side].iter().map(|word| word.key.clone()));
        for word in &mut both[side] {
            word.is_own = word.class.has_meaning() && !others.contains(&word.key);
        }
    }
    both
}

fn of_text(text: &str, side: Side, is_read: impl Fn(&Span) -> bool) -> Vec<Word> {
    let letters = Vec::from_iter(text.chars());
    let is_portuguese = text.contains(|letter| "ãõçáéíóúâêôà".contains(letter));
    let word = |Span { start, end, .. }| {
        let first = (start..end)
            .find(|&at| letters[at].is_alphanumeric() || "$€£".contains(letters[at]))?;
        let last = (first..end)
            .rfind(|&at| letters[at].is_alphanumeric() || "$€%".contains(letters[at]))?;
        let text = folded(&String::from_iter(&letters[first..=last]));
        Some(Word {
            span: Span { side, start: first, end: last + 1 },
            class: if is_portuguese && text == "no" { Class::Preposition } else { class(&text) },
            key: stem(&text).to_owned(),
            text,
            is_own: false,
            ends_clause: last + 1 < end,
        })
    };
    let spans = words(text, side).into_iter().map(|word| word.span).filter(is_read);
    let mut all = Vec::from_iter(spans.filter_map(word));
    // Two negations are the same if they deny the same word.
    let mut denied = String::new();
    for word in all.iter_mut().rev() {
        match word.class {
            Class::Content => denied.clone_from(&word.key),
            Class::Negation => word.key = format!("not {denied}"),
            _ => {}
        }
    }
    all
}

fn class(word: &str) -> Class {
    use Class::*;
    if word.ends_with("n't") {
        return Negation;
    }
    let bare = word.split('\'').next().unwrap_or(word);
    let lists = include_str!("function_words.txt").lines();
    let classes = [Determiner, Preposition, Conjunction, Negation, Operator, Other];
    let has_it = |(list, _): &(&str, Class)| list.split(' ').any(|known| known == bare);
    lists.zip(classes).find(has_it).map_or(Content, |(_, class)| class)
}

fn stem(word: &str) -> &str {
    let word = word.strip_suffix("'s").unwrap_or(word);
    let without = |ending: &str| word.strip_suffix(ending).filter(|stem| stem.len() >= 3);
    ["ing", "ed", "es", "s", "e"].into_iter().find_map(without).unwrap_or(word)
}

/// The runs of a text's own words, each with the article and the preposition before it.
pub fn own_phrases(words: &[Word]) -> Vec<Phrase> {
    let mut phrases = Vec::<Phrase>::new();
    for (at, word) in words.iter().enumerate() {
        let open = phrases.last_mut().filter(|last| last.end == at && !words[at - 1].ends_clause);
        match open.filter(|open| continues(&words[open.start..open.end], word, words.get(at + 1))) {
            Some(open) => open.end += 1,
            None => phrases.extend(word.is_own.then_some(at..at + 1)),
        }
    }
    phrases.into_iter().map(|phrase| with_lead(phrase, words)).collect()
}

fn continues(phrase: &[Word], word: &Word, next: Option<&Word>) -> bool {
    let last = &phrase[phrase.len() - 1];
    let is_participle =
        word.text.len() > 4 && (word.text.ends_with("ed") || word.text.ends_with("ing"));
    if last.class == Class::Content && (word.class == Class::Operator || is_participle) {
        return false;
    }
    word.is_own
        || is_link(word) && next.is_some_and(|next| next.is_own)
        || last.class == Class::Preposition
        || phrase.iter().all(|it| it.class != Class::Content)
}

/// Whether it ties a noun to the words before it, and opens no phrase.
fn is_link(word: &Word) -> bool {
    ["of", "than", "de"].contains(&word.text.as_str())
}

pub fn with_lead(Range { mut start, end }: Phrase, words: &[Word]) -> Phrase {
    for class in [Class::Determiner, Class::Preposition] {
        let leads = |word: &Word| word.class == class && !word.ends_clause && !is_link(word);
        start -= usize::from(words[..start].last().is_some_and(leads));
    }
    start..end
}

/// With the noun of an adjective that ends it, as in "the tenth floor".
pub fn with_noun(phrase: Phrase, words: &[Word]) -> Phrase {
    let lacks_noun = matches!(&words[phrase.clone()], [.., article, last] if article.class == Class::Determiner && !last.ends_clause);
    let is_noun = |word: &Word| word.class == Class::Content && !word.is_own;
    phrase.start..phrase.end + usize::from(lacks_noun && words.get(phrase.end).is_some_and(is_noun))
}

/// Whether two phrases, in their order, read as one. A hypothesis is short, and all of it is claimed, so
/// there a shared word may stand between them.
pub fn are_neighbours(first: &Phrase, second: &Phrase, words: &[Word]) -> bool {
    let between = words.get(first.end..second.start).unwrap_or_default();
    let parting =
        between.iter().filter(|it| matches!(it.class, Class::Content | Class::Conjunction));
    let last = &words[first.end - 1];
    !last.ends_clause
        && between.iter().all(|word| !word.ends_clause)
        && parting.count() <= usize::from(last.span.side == Side::Hypothesis)
}

/// In order, with neighbours as one.
pub fn joined(mut phrases: Vec<Phrase>, words: &[Word]) -> Vec<Phrase> {
    phrases.sort_by_key(|phrase| phrase.start);
    phrases.dedup_by(|next, last| {
        let is_one = next.start < last.end || are_neighbours(last, next, words);
        if is_one {
            last.end = last.end.max(next.end);
        }
        is_one
    });
    phrases
}

/// What is left of each text without the start and the end that they share.
pub fn middles([one, other]: &[Vec<Word>; 2]) -> [Phrase; 2] {
    let is_same = |(a, b): &(&Word, &Word)| a.text == b.text;
    let start = one.iter().zip(other).take_while(is_same).count();
    let end =
        one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(is_same).count();
    [start..one.len() - end, start..other.len() - end]
}

pub fn span(phrase: &Phrase, words: &[Word]) -> Span {
    Span { end: words[phrase.end - 1].span.end, ..words[phrase.start].span }
}
