//! The statements of some sources, by their words.

use std::collections::HashMap;
use std::ops::Range;

use sequitur_language::lexicon::{is_portuguese_stop_word, is_stop_word};

use super::source_index::{Entry, SourceIndex};
use super::vocabulary::Vocabulary;
use crate::document::{Kind, Statement};

/// The most statements that say what one is about.
const DEEPEST: usize = 6;
/// The tokens of a statement that seldom stands by itself.
const SHORT: usize = 12;

#[derive(Default)]
pub struct Index {
    /// Each source's lie together. The sources are in the order of their texts, so that nothing
    /// depends on the order in which they were given.
    pub entries: Vec<Entry>,
    pub(super) sources: Vec<Range<usize>>,
    /// For each source as it was given, which of those it is.
    places: Vec<usize>,
    /// Each source's spelling, with the first entry of each of its statements, and its end.
    spellings: Vec<(String, Vec<usize>)>,
    /// Each distinct term's key, and the piece of its first form.
    pub(super) terms: Vec<(String, Option<u32>)>,
}

impl Index {
    pub fn new(texts: &[&str], vocabulary: &dyn Vocabulary) -> Self {
        Self::joined(texts, |distinct| {
            distinct.iter().map(|it| SourceIndex::new(it, vocabulary)).collect()
        })
    }

    /// The same, where `index_each` gives the indices of some of the `texts`, in their order.
    pub fn joined(texts: &[&str], index_each: impl FnOnce(&[&str]) -> Vec<SourceIndex>) -> Self {
        let mut index = Self::default();
        let mut known = HashMap::new();
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_key(|&source| texts[source]);
        order.dedup_by_key(|source| texts[*source]);
        let distinct = Vec::from_iter(order.iter().map(|&source| texts[source]));
        index.places = texts.iter().map(|text| distinct.partition_point(|it| it < text)).collect();
        for (source, own) in order.into_iter().zip(index_each(&distinct)) {
            let start = index.entries.len();
            let number = |(key, piece)| {
                *known.entry(key).or_insert_with_key(|key: &String| {
                    index.terms.push((key.clone(), piece));
                    index.terms.len() - 1
                })
            };
            let numbers = Vec::from_iter(own.terms.into_iter().map(number));
            for mut entry in own.entries {
                let Statement { context, opener, .. } = &mut entry.statement;
                context.iter_mut().chain(opener).for_each(|earlier| *earlier += start);
                entry.terms.iter_mut().for_each(|term| *term = numbers[*term]);
                index.entries.push(Entry { source, ..entry });
            }
            index.spellings.push((own.spelling, own.firsts.iter().map(|it| start + it).collect()));
            index.sources.push(start..index.entries.len());
        }
        index
    }

    /// The lead-in that an `entry` repeats, if it does.
    pub fn lead_in(&self, entry: usize) -> Option<usize> {
        let Statement { text, context, .. } = &self.entries[entry].statement;
        let is_repeated = |it: &Statement| it.is_lead_in() && text.starts_with(&it.text);
        context.filter(|&context| is_repeated(&self.entries[context].statement))
    }

    /// The nearest heading that an `entry` stands under.
    pub fn heading(&self, entry: usize) -> Option<&str> {
        let context = |statement: &Statement| Some(&self.entries[statement.context?].statement);
        let mut above =
            std::iter::successors(context(&self.entries[entry].statement), |it| context(it));
        above.find(|it| it.kind == Kind::Heading).map(|it| &*it.text)
    }

    /// The entries of a statement, by its `number` in the source that has this `spelling`, if one has.
    pub fn statement_of(&self, spelling: &str, number: usize) -> Option<Vec<usize>> {
        let (_, firsts) = self.spellings.iter().find(|(own, _)| own == spelling)?;
        Some((*firsts.get(number)?..*firsts.get(number + 1)?).collect())
    }

    /// The entries that start within some code points of a `source`, which is counted as it was given.
    pub fn entries_in(&self, source: usize, code_points: Range<usize>) -> Range<usize> {
        let all = self.sources[self.places[source]].clone();
        let first_from = |start: usize| {
            let is_before = |entry: &Entry| entry.statement.range.start < start;
            all.start + self.entries[all.clone()].partition_point(is_before)
        };
        first_from(code_points.start)..first_from(code_points.end)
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

    /// An entry, and then those that say what it is about, the nearest first.
    pub(super) fn with_context(&self, entry: usize) -> impl Iterator<Item = usize> {
        let context = |&entry: &usize| self.entries[entry].statement.context;
        std::iter::successors(Some(entry), context).take(1 + DEEPEST)
    }

    /// Whether a `neighbour` may be speaking of an `entry`: it shares a term, is short, or opens as "That" and "But" do.
    fn is_linked(&self, entry: usize, neighbour: usize) -> bool {
        let Entry { statement, tokens, terms, .. } = &self.entries[neighbour];
        let opener = statement.text.split([' ', ',']).next().unwrap_or_default().to_lowercase();
        terms.iter().any(|term| self.entries[entry].terms.contains(term))
            || *tokens <= SHORT
            || (is_stop_word(&opener) || is_portuguese_stop_word(&opener))
                && !["the", "a", "an", "o"].contains(&&*opener)
    }

    /// Those that may take an entry back or put it in another light: the next, the one before, and the
    /// first of its paragraph. A row of a table says nothing of the rows around it, and a sentence on another
    /// subject only distracts a model.
    pub(super) fn neighbours(&self, entry: usize) -> impl Iterator<Item = usize> {
        let Entry { source, statement, .. } = &self.entries[entry];
        let is_neighbour = move |&other: &usize| {
            self.entries.get(other).is_some_and(|other| {
                let is_apart =
                    matches!(other.statement.kind, Kind::Heading | Kind::Header | Kind::Row);
                other.source == *source && !is_apart
            }) && self.is_linked(entry, other)
        };
        let before = entry.checked_sub(1).filter(|_| statement.kind != Kind::Heading);
        [Some(entry + 1), before, statement.opener].into_iter().flatten().filter(is_neighbour)
    }
}
