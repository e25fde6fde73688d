//! The passages that a model is trained on. One that is yet to be trained has no say in what it reads.

use super::index::Index;
use super::matching::Matches;
use super::query::Query;
use super::sums::premise;
use super::vocabulary::Vocabulary;

/// With its window.
pub(super) struct Untrained(usize);

impl Untrained {
    /// A tokenizer may count a fifth more than this does, and that still fits in 512.
    pub(super) const FOR_CHECKS: Self = Self(420);
}

impl Vocabulary for Untrained {
    fn window(&self) -> usize {
        self.0
    }

    fn count_tokens(&self, text: &str) -> usize {
        let marks = text.chars().filter(|c| c.is_ascii_punctuation()).count();
        text.split(' ').map(|word| 1 + word.len() / 9).sum::<usize>() + marks
    }

    fn piece(&self, _: &str) -> Option<u32> {
        None
    }

    fn direction(&self, _: u32) -> Vec<f32> {
        Vec::new()
    }
}

/// The digest of a `source` for a claim, with no neighbours, in about so many `tokens`: each statement in the source's
/// order, with the share of the claim that the others would have without it; and the share that all have.
pub fn closest_statements(source: &str, claim: &str, tokens: usize) -> (Vec<(String, f32)>, f32) {
    let vocabulary = Untrained(250);
    let index = Index::new(&[source], &vocabulary);
    let matches = Matches::new(&index, &Query::new(claim), &vocabulary);
    let mut digest = matches.bare_digest(&Vec::from_iter(matches.entries()), tokens);
    digest.sort_unstable();
    let statement = |&entry: &usize| {
        let others = Vec::from_iter(digest.iter().copied().filter(|&other| other != entry));
        (index.text(&[entry]), matches.closeness(&others))
    };
    (digest.iter().map(statement).collect(), matches.closeness(&digest))
}

/// What a model should learn a `query` from: all of the `sources` if they fit, and else their closest statements.
pub fn training_premise(sources: &[&str], query: &Query<'_>) -> String {
    let vocabulary = Untrained::FOR_CHECKS;
    let index = Index::new(sources, &vocabulary);
    let matches = Matches::new(&index, query, &vocabulary);
    let room = vocabulary.window().saturating_sub(vocabulary.count_tokens(&query.hypothesis()));
    let entries = matches.fullest(room.max(vocabulary.window() / 2));
    premise(&index, &entries, &matches.sums(query))
}
