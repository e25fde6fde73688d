//! The statements of some sources, by their words.

use std::collections::HashMap;
use std::ops::Range;

use super::terms::terms;
use super::vocabulary::Vocabulary;
use crate::document::{Statement, statements};

pub struct Index {
    /// Each source's lie together. The sources are in the order of their texts, so that nothing
    /// depends on the order in which they were given.
    pub entries: Vec<Entry>,
    pub(super) sources: Vec<Range<usize>>,
    /// Each distinct term's key, and the piece of its first form.
    pub(super) terms: Vec<(String, Option<u32>)>,
}

pub struct Entry {
    /// Its source's place among those given.
    pub source: usize,
    /// Its `context` is an entry of the index. One that is too long for the model is several
    /// entries with one range.
    pub statement: Statement,
    pub(super) tokens: usize,
    pub(super) terms: Vec<usize>,
}

impl Index {
    pub fn new(texts: &[&str], vocabulary: &dyn Vocabulary) -> Self {
        let mut index = Self { entries: Vec::new(), sources: Vec::new(), terms: Vec::new() };
        let mut known = HashMap::new();
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_key(|&source| texts[source]);
        order.dedup_by_key(|source| texts[*source]);
        for source in order {
            let start = index.entries.len();
            let mut firsts = Vec::new();
            for statement in statements(texts[source]) {
                let context = statement.context.map(|context| firsts[context]);
                firsts.push(index.entries.len());
                for (text, tokens) in fitting(&statement.text, vocabulary) {
                    let number = |term: super::Term<'_>| {
                        *known.entry(term.key).or_insert_with_key(|key| {
                            index.terms.push((key.clone(), vocabulary.piece(term.word)));
                            index.terms.len() - 1
                        })
                    };
                    let terms = terms(text).into_iter().map(number).collect();
                    let text = text.to_owned();
                    let range = statement.range.clone();
                    let statement = Statement { kind: statement.kind, range, text, context };
                    index.entries.push(Entry { source, statement, tokens, terms });
                }
            }
            index.sources.push(start..index.entries.len());
        }
        index
    }

    /// Some entries as one text, in the order of the sources.
    pub fn text(&self, entries: &[usize]) -> String {
        let mut entries = entries.to_vec();
        entries.sort_unstable();
        let sentence = |entry: usize| {
            let text = &self.entries[entry].statement.text;
            let is_open = text.ends_with(|c: char| c.is_alphanumeric() || "%)".contains(c));
            format!("{text}{}", if is_open { "." } else { "" })
        };
        Vec::from_iter(entries.into_iter().map(sentence)).join(" ")
    }

    pub(super) fn tokens(&self, entries: &[usize]) -> usize {
        entries.iter().map(|&entry| self.entries[entry].tokens).sum()
    }

    /// An entry, and then the one that says what it is about.
    pub fn with_context(&self, entry: usize) -> impl Iterator<Item = usize> + use<> {
        [entry].into_iter().chain(self.entries[entry].statement.context)
    }
}

/// A text in parts that each fit beside any claim, with their tokens. A full stop may be added to each.
fn fitting<'a>(text: &'a str, vocabulary: &dyn Vocabulary) -> Vec<(&'a str, usize)> {
    let tokens = vocabulary.count_tokens(text) + 1;
    let middle = text.floor_char_boundary(text.len() / 2);
    if tokens <= vocabulary.window() / 2 || middle == 0 {
        return vec![(text, tokens)];
    }
    let space = text[..middle].rfind(' ').filter(|&space| space > middle / 2);
    let halves = <[&str; 2]>::from(text.split_at(space.unwrap_or(middle)));
    halves.into_iter().flat_map(|half| fitting(half.trim(), vocabulary)).collect()
}
