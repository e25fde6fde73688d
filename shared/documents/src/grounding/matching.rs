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
    rows: Vec<Vec<f32>>,
    /// The same, in its own words alone.
    own: Vec<Vec<f32>>,
    width: usize,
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
        let by_term =
            Vec::from_iter(index.terms.iter().map(|(key, piece)| likeness.to(key, *piece)));
        let width = wanted.len();
        let own = Vec::from_iter(
            index
                .entries
                .iter()
                .map(|entry| highest(width, entry.terms.iter().map(|&term| &by_term[term]))),
        );
        let with_context = |(row, entry): (&Vec<f32>, &super::index::Entry)| {
            let inherited = entry
                .statement
                .context
                .map(|context| Vec::from_iter(own[context].iter().map(|value| INHERITED * value)));
            highest(width, inherited.iter().chain([row]))
        };
        let rows = own.iter().zip(&index.entries).map(with_context).collect();
        let sources = query.scope.unwrap_or(&index.sources).to_vec();
        Self { index, sources, is_narrowed: query.scope.is_some(), rows, own, width }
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
        highest(self.width, entries.iter().map(|&entry| &self.rows[entry]))
    }

    /// The share of the claim that they have.
    pub fn closeness(&self, entries: &[usize]) -> f32 {
        self.cover(entries).iter().sum::<f32>() / self.width.max(1) as f32
    }

    /// The same, less what only their contexts have.
    pub fn own_closeness(&self, entries: &[usize]) -> f32 {
        let cover = highest(self.width, entries.iter().map(|&entry| &self.own[entry]));
        cover.iter().sum::<f32>() / self.width.max(1) as f32
    }

    /// From 1 for a term that all of a `source` has, to 2 for one that is rare in it.
    pub fn weights(&self, source: &[usize]) -> Vec<f32> {
        let all = 1.0 + source.len() as f32;
        let weight = |term: usize| {
            let having = source.iter().filter(|&&entry| self.rows[entry][term] == 1.0).count();
            2.0 - (1.0 + having as f32).ln() / all.ln().max(1.0)
        };
        (0..self.width).map(weight).collect()
    }

    /// What an entry adds to a `cover`.
    pub fn gain(&self, entry: usize, cover: &[f32], weights: &[f32]) -> f32 {
        let terms = self.rows[entry].iter().zip(cover).zip(weights);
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

fn highest<'a>(width: usize, rows: impl Iterator<Item = &'a Vec<f32>>) -> Vec<f32> {
    let mut highest = vec![0.0_f32; width];
    for row in rows {
        highest.iter_mut().zip(row).for_each(|(highest, value)| *highest = highest.max(*value));
    }
    highest
}
