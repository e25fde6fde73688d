//! How much of a claim each statement has, in the same words or in words like them.

use std::ops::Range;

use super::index::Index;
use super::query::Query;
use super::terms::{Likeness, terms};
use super::vocabulary::Vocabulary;
use crate::document::Kind;

/// The most terms of a claim that are looked for.
const MOST_TERMS: usize = 64;
/// What a word counts for in a statement, if only its context has it.
const INHERITED: f32 = 0.8;

pub struct Matches<'a> {
    pub index: &'a Index,
    /// The entries of each source that counts.
    pub sources: Vec<Range<usize>>,
    /// Whether some do not.
    is_narrowed: bool,
    /// For each entry, how well it has each of the claim's terms, from 0 to 1.
    rows: Table,
    /// The same, in its own words alone.
    own: Table,
}

/// Rows of one width, in one piece of memory. There is a row for every statement of the sources, for every claim.
#[derive(Clone)]
struct Table {
    width: usize,
    values: Vec<f32>,
}

impl Table {
    fn row(&self, at: usize) -> &[f32] {
        &self.values[at * self.width..][..self.width]
    }

    fn row_mut(&mut self, at: usize) -> &mut [f32] {
        &mut self.values[at * self.width..][..self.width]
    }

    /// The highest value in each column of some `rows`.
    fn highest(&self, rows: &[usize]) -> impl Iterator<Item = f32> {
        let highest = move |column| rows.iter().map(|&at| self.row(at)[column]).fold(0.0, f32::max);
        (0..self.width).map(highest)
    }

    /// The mean of those.
    fn share(&self, rows: &[usize]) -> f32 {
        self.highest(rows).sum::<f32>() / self.width.max(1) as f32
    }
}

impl<'a> Matches<'a> {
    pub fn new(index: &'a Index, query: &Query<'_>, vocabulary: &dyn Vocabulary) -> Self {
        let cues = query.cues();
        let mut wanted = Vec::<super::Term<'_>>::new();
        for term in terms(&cues) {
            if wanted.len() < MOST_TERMS && wanted.iter().all(|other| other.key != term.key) {
                wanted.push(term);
            }
        }
        let likeness = Likeness::new(&wanted, vocabulary);
        let width = wanted.len();
        let by_term = index.terms.iter().flat_map(|(key, piece)| likeness.to(key, *piece));
        let by_term = Table { width, values: by_term.collect() };
        let mut own = Table { width, values: vec![0.0; width * index.entries.len()] };
        for (at, entry) in index.entries.iter().enumerate() {
            entry.terms.iter().for_each(|&term| raise(own.row_mut(at), by_term.row(term), 1.0));
        }
        let mut rows = own.clone();
        for (at, entry) in index.entries.iter().enumerate() {
            let context = entry.statement.context.into_iter();
            context.for_each(|context| raise(rows.row_mut(at), own.row(context), INHERITED));
        }
        let sources = query.scope.unwrap_or(&index.sources).to_vec();
        Self { index, sources, is_narrowed: query.scope.is_some(), rows, own }
    }

    /// All that count.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().cloned().flatten()
    }

    /// Whether an `entry` counts, or is a heading, which may stand over one that does.
    pub fn may_read(&self, entry: usize) -> bool {
        !self.is_narrowed
            || self.index.entries[entry].statement.kind == Kind::Heading
            || self.sources.iter().any(|source| source.contains(&entry))
    }

    /// How well some entries together have each term.
    pub fn cover(&self, entries: &[usize]) -> Vec<f32> {
        self.rows.highest(entries).collect()
    }

    /// The share of the claim that they have.
    pub fn closeness(&self, entries: &[usize]) -> f32 {
        self.rows.share(entries)
    }

    /// The same, less what only their contexts have.
    pub fn own_closeness(&self, entries: &[usize]) -> f32 {
        self.own.share(entries)
    }

    /// From 1 for a term that all of a `source` has, to 2 for one that is rare in it.
    pub fn weights(&self, source: &[usize]) -> Vec<f32> {
        let all = 1.0 + source.len() as f32;
        let weight = |term: usize| {
            let having = source.iter().filter(|&&entry| self.rows.row(entry)[term] == 1.0).count();
            2.0 - (1.0 + having as f32).ln() / all.ln().max(1.0)
        };
        (0..self.rows.width).map(weight).collect()
    }

    /// What an entry adds to a `cover`.
    pub fn gain(&self, entry: usize, cover: &[f32], weights: &[f32]) -> f32 {
        let terms = self.rows.row(entry).iter().zip(cover).zip(weights);
        terms.map(|((own, covered), weight)| weight * (own - covered).max(0.0)).sum()
    }

    /// The closest first; of equals the shorter, and then the earlier.
    pub fn ranked(&self, entries: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut ranked = Vec::from_iter(entries.into_iter().map(|it| (self.closeness(&[it]), it)));
        let tokens = |entry: usize| self.index.entries[entry].tokens;
        ranked
            .sort_by(|a, b| b.0.total_cmp(&a.0).then((tokens(a.1), a.1).cmp(&(tokens(b.1), b.1))));
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }
}

/// Raises each of some `values` to the `share` of the other, if that is higher.
fn raise(values: &mut [f32], others: &[f32], share: f32) {
    values.iter_mut().zip(others).for_each(|(value, other)| *value = value.max(share * other));
}
