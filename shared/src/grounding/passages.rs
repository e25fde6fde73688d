//! Which statements a model reads together, and in what order.

use std::ops::Range;

use super::index::Index;
use super::matching::Matches;
use super::vocabulary::Vocabulary;

/// The most passages that are read for a claim. That is all of 2,000 words.
const MOST_PASSAGES: usize = 16;
/// The tokens of a digest, unless it takes more to have every term.
const DIGEST_TOKENS: usize = 120;
/// A statement that has this share of a claim is read alone too, lest a like one beside it confuse the model.
const NEARLY_ALL: f32 = 0.8;
const MOST_ALONE: usize = 2;
/// A statement with less of a claim than this is not about it.
pub const RELATED: f32 = 0.25;
/// A statement that adds less than this, in terms, adds nothing.
const LEAST_GAIN: f32 = 0.5;
/// How much less a term is worth, each time that it comes again.
const FADING: f32 = 0.5;

/// Entries of the index, the most telling first.
pub struct Passage {
    pub entries: Vec<usize>,
    pub closeness: f32,
    /// Whether it is just a stretch of its source, where the others were chosen for the claim.
    pub is_stretch: bool,
}

impl Matches<'_> {
    /// Those to read, of at most `room` tokens each, the closest first.
    pub fn passages(&self, room: usize) -> Vec<Passage> {
        let passage = |entries: Vec<usize>, is_stretch| Passage {
            closeness: self.closeness(&entries),
            entries,
            is_stretch,
        };
        let sources = &self.index.sources;
        let digests =
            Vec::from_iter(sources.iter().map(|source| self.digest(source.clone(), room)));
        let joint = self.joint_digest(&digests, room);
        let ranked = self.ranked(0..self.index.entries.len());
        let alone =
            ranked.iter().take(MOST_ALONE).filter(|&&it| self.closeness(&[it]) >= NEARLY_ALL);
        let alone = alone.map(|&entry| self.filled(Vec::new(), [entry], room));
        let chosen = alone.chain(digests).chain(joint).map(|entries| passage(entries, false));
        let stretches = sources.iter().flat_map(|source| self.stretches(source.clone(), room));
        let mut all = Vec::from_iter(chosen.chain(stretches.map(|entries| passage(entries, true))));
        all.sort_by(|a, b| b.closeness.total_cmp(&a.closeness));

        let mut distinct = Vec::<Passage>::new();
        for passage in all.into_iter().filter(|passage| !passage.entries.is_empty()) {
            let is_same = |other: &Passage| {
                other.entries.len() == passage.entries.len()
                    && other.entries.iter().all(|entry| passage.entries.contains(entry))
            };
            if distinct.len() < MOST_PASSAGES && !distinct.iter().any(is_same) {
                distinct.push(passage);
            }
        }
        distinct
    }

    /// The statements of a source that together have the claim's terms, wherever they stand, and
    /// then the next closest. A source that fits is taken whole.
    fn digest(&self, source: Range<usize>, room: usize) -> Vec<usize> {
        let all = Vec::from_iter(source.clone());
        let weights = self.weights(source.clone());
        let mut needed = self.covering(&all, &weights, room);
        if needed.is_empty() {
            needed = self.filled(needed, self.ranked(source.clone()).into_iter().take(1), room);
        }
        if self.index.tokens(&all) <= room {
            return self.filled(needed, self.ranked(all), room);
        }
        let room = room.min(DIGEST_TOKENS);
        let mut chosen = needed;
        // The next sentence often goes on with the same subject, in other words.
        let next = chosen.first().map(|first| first + 1).filter(|next| source.contains(next));
        while let Some(entry) =
            self.most_telling(&all, &chosen, &self.faded(&chosen, &weights), &[], room)
        {
            chosen = self.filled(chosen, [entry], room);
        }
        self.filled(chosen, next, room)
    }

    /// The `weights`, less for each of the `chosen` that has a term already.
    fn faded(&self, chosen: &[usize], weights: &[f32]) -> Vec<f32> {
        let mut faded = weights.to_vec();
        for &entry in chosen {
            faded
                .iter_mut()
                .zip(self.cover(&[entry]))
                .for_each(|(weight, own)| *weight *= 1.0 - FADING * own);
        }
        faded
    }

    /// The one of the `candidates` that adds most to what some are `covering`, if it adds anything,
    /// fits beside the `chosen`, and repeats none of those.
    fn most_telling(
        &self,
        candidates: &[usize],
        chosen: &[usize],
        weights: &[f32],
        covering: &[usize],
        room: usize,
    ) -> Option<usize> {
        let cover = self.cover(covering);
        let left = room.saturating_sub(self.index.tokens(chosen));
        let text = |entry: usize| &self.index.entries[entry].statement.text;
        let fits = |&&entry: &&usize| {
            self.index.tokens(&[entry]) <= left
                && chosen.iter().all(|&other| text(other) != text(entry))
        };
        let gains = candidates
            .iter()
            .rev()
            .filter(fits)
            .map(|&entry| (self.gain(entry, &cover, weights), entry));
        gains
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|&(gain, _)| gain >= LEAST_GAIN)
            .map(|(_, entry)| entry)
    }

    /// One across the sources, if several are about the claim and none has all that they have together.
    fn joint_digest(&self, digests: &[Vec<usize>], room: usize) -> Option<Vec<usize>> {
        let related = digests.iter().flatten().filter(|&&it| self.closeness(&[it]) >= RELATED);
        let evenly = Vec::from_iter(self.cover(&[]).iter().map(|_| 1.0));
        let joint = self.covering(&Vec::from_iter(related.copied()), &evenly, room);
        let closeness = self.closeness(&joint);
        digests.iter().all(|digest| self.closeness(digest) < closeness).then_some(joint)
    }

    /// Takes whichever of the `candidates` adds most, for as long as one adds anything.
    fn covering(&self, candidates: &[usize], weights: &[f32], room: usize) -> Vec<usize> {
        let mut chosen = Vec::new();
        while let Some(entry) = self.most_telling(candidates, &chosen, weights, &chosen, room) {
            chosen = self.filled(chosen, [entry], room);
        }
        chosen
    }

    /// Adds each of `more` that fits, and its context if that does too.
    fn filled(
        &self,
        mut chosen: Vec<usize>,
        more: impl IntoIterator<Item = usize>,
        room: usize,
    ) -> Vec<usize> {
        let mut tokens = self.index.tokens(&chosen);
        for entry in more {
            for entry in self.index.with_context(entry) {
                if chosen.contains(&entry) {
                    continue;
                } else if tokens + self.index.tokens(&[entry]) > room {
                    break;
                }
                tokens += self.index.tokens(&[entry]);
                chosen.push(entry);
            }
        }
        chosen
    }

    /// A source from end to end, for what it says in other words than the claim's.
    fn stretches(&self, source: Range<usize>, room: usize) -> Vec<Vec<usize>> {
        let mut stretches = Vec::<Vec<usize>>::new();
        for entry in source {
            match stretches.last_mut() {
                Some(last) if self.index.tokens(last) + self.index.tokens(&[entry]) <= room => {
                    last.push(entry)
                }
                _ => stretches.push(self.filled(Vec::new(), [entry], room)),
            }
        }
        stretches.into_iter().map(|stretch| self.ranked(stretch)).collect()
    }
}

/// A model that is yet to be trained has no say in what it reads.
struct Untrained;

impl Vocabulary for Untrained {
    fn window(&self) -> usize {
        250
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

/// The digest of a `source` for a claim, in about so many `tokens`: each statement in the source's
/// order, with the share of the claim that the others would have without it; and the share that all have.
pub fn closest_statements(source: &str, claim: &str, tokens: usize) -> (Vec<(String, f32)>, f32) {
    let index = Index::new(&[source], &Untrained);
    let matches = Matches::new(&index, claim, &Untrained);
    let mut digest = matches.digest(0..index.entries.len(), tokens);
    digest.sort_unstable();
    let statement = |&entry: &usize| {
        let others = Vec::from_iter(digest.iter().copied().filter(|&other| other != entry));
        (index.text(&[entry]), matches.closeness(&others))
    };
    (digest.iter().map(statement).collect(), matches.closeness(&digest))
}
