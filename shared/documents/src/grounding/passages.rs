//! Which statements a model reads together, and in what order.

use std::ops::Range;

use super::matching::Matches;
use crate::document::Kind;

/// The most passages that are read for a claim, and their most tokens. That is all of 2,000 words.
const MOST_PASSAGES: usize = 16;
const MOST_READ: usize = 4000;
/// The tokens of a digest, unless it takes more to have every term.
const DIGEST_TOKENS: usize = 120;
/// A statement that has this share of a claim is also read with only what stands around it, lest a like one elsewhere confuse the model.
const NEARLY_ALL: f32 = 0.8;
const MOST_ALONE: usize = 2;
/// A statement with less of a claim than this is not about it.
pub const RELATED: f32 = 0.25;
/// The probability from which a model is sure.
pub const SURE: f64 = 0.9;
/// A statement that adds less than this, in terms, adds nothing.
const LEAST_GAIN: f32 = 0.5;
/// How much less a term is worth, each time that it comes again.
const FADING: f32 = 0.5;

/// Entries of the index, the most telling first.
pub struct Passage {
    pub entries: Vec<usize>,
    pub closeness: f32,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// It is all of a source, or what was chosen of one for the claim.
    Chosen,
    /// It is just a stretch of its source.
    Stretch,
    /// It was put together from several sources.
    Joint,
}

impl Origin {
    /// The probability over which such a passage decides. Among many stretches some seem to support any claim.
    pub fn threshold(self) -> f64 {
        if self == Self::Stretch { SURE } else { 0.5 }
    }
}

/// What a digest is made of.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// All of a source that fits, and of any other an excerpt.
    Whole,
    /// The telling statements, each with its context and its neighbours.
    Excerpt,
    /// The same with no neighbours.
    Bare,
}

impl Matches<'_> {
    /// Those to read, of at most `room` tokens each, the closest first. A source that fits is only read whole,
    /// unless the claim `is_part` of a long text: among so many parts, one would be misread.
    pub fn passages(&self, room: usize, is_part: bool) -> Vec<Passage> {
        let passage = |origin| {
            move |entries: Vec<usize>| Passage {
                closeness: self.closeness(&entries),
                entries,
                origin,
            }
        };
        let sources = &self.sources;
        let digests = Vec::from_iter(
            sources.iter().map(|source| self.digest(source.clone(), room, Extent::Whole)),
        );
        let joint = self.joint_digest(&digests, room);
        let is_long =
            |&source: &&Range<usize>| self.index.tokens(&Vec::from_iter(source.clone())) > room;
        let long = Vec::from_iter(sources.iter().filter(is_long).cloned());
        let ranked = self.ranked(long.iter().cloned().flatten());
        let alone =
            ranked.iter().take(MOST_ALONE).filter(|&&it| self.closeness(&[it]) >= NEARLY_ALL);
        let alone = alone.map(|&entry| self.surrounded(Vec::new(), entry, room));
        let short = sources.iter().filter(|source| is_part && !is_long(source));
        let excerpts = short.map(|source| self.digest(source.clone(), room, Extent::Excerpt));
        let stretches = long.iter().flat_map(|source| self.stretches(source.clone(), room));
        let mut all =
            Vec::from_iter(alone.chain(digests).chain(excerpts).map(passage(Origin::Chosen)));
        all.extend(stretches.map(passage(Origin::Stretch)));
        all.sort_by(|a, b| b.closeness.total_cmp(&a.closeness));

        let mut distinct = Vec::<Passage>::new();
        let mut read = 0;
        for passage in all.into_iter().filter(|passage| !passage.entries.is_empty()) {
            let tokens = self.index.tokens(&passage.entries);
            let is_same = |other: &Passage| {
                other.entries.len() == passage.entries.len()
                    && other.entries.iter().all(|entry| passage.entries.contains(entry))
            };
            if distinct.len() < MOST_PASSAGES
                && read + tokens <= MOST_READ
                && !distinct.iter().any(is_same)
            {
                read += tokens;
                distinct.push(passage);
            }
        }
        distinct.extend(joint.map(passage(Origin::Joint)));
        distinct
    }

    /// The telling ones of some `entries`, with no neighbours.
    pub fn bare_digest(&self, entries: &[usize], room: usize) -> Vec<usize> {
        self.digest(entries.iter().copied(), room, Extent::Bare)
    }

    /// As much of all sources as fits, the closest first.
    pub fn fullest(&self, room: usize) -> Vec<usize> {
        let digest = self.digest(0..self.index.entries.len(), room, Extent::Whole);
        self.filled(digest, self.ranked(self.entries()), room)
    }

    /// The statements of a source that together have the claim's terms, wherever they stand, and
    /// then the next closest.
    fn digest(
        &self,
        source: impl Iterator<Item = usize>,
        room: usize,
        extent: Extent,
    ) -> Vec<usize> {
        let all = Vec::from_iter(source);
        let weights = self.weights(&all);
        let mut needed = self.covering(&all, &weights, room);
        if needed.is_empty() {
            needed.extend(self.ranked(all.iter().copied()).first());
        }
        if self.index.tokens(&all) <= room && extent != Extent::Excerpt {
            return self.filled(self.filled(Vec::new(), needed, room), self.ranked(all), room);
        }
        let mut chosen = if extent == Extent::Bare {
            self.filled(Vec::new(), needed, room)
        } else {
            self.in_context(&needed, room)
        };
        let room = room.min(DIGEST_TOKENS);
        while let Some(entry) =
            self.most_telling(&all, &chosen, &self.faded(&chosen, &weights), &[], room)
        {
            chosen = self.filled(chosen, [entry], room);
        }
        chosen
    }

    /// The `needed` entries, each with its context and, as far as they fit, its neighbours. The first has those before all else.
    fn in_context(&self, needed: &[usize], room: usize) -> Vec<usize> {
        let Some(&first) = needed.first() else { return Vec::new() };
        let mut chosen = self.surrounded(Vec::new(), first, room);
        chosen = self.filled(chosen, needed.iter().copied(), room);
        chosen = needed.iter().fold(chosen, |chosen, &entry| self.surrounded(chosen, entry, room));
        chosen.sort_by_key(|entry| needed.iter().position(|it| it == entry).unwrap_or(usize::MAX));
        chosen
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
        let context = |entry: usize| self.index.entries[entry].statement.context;
        let fits = |entry: usize| {
            let is_repeated =
                |&other: &usize| text(other) == text(entry) && context(other) == context(entry);
            !chosen.iter().any(is_repeated)
                && self.index.tokens(&self.lacking(chosen, entry, room)) <= left
        };
        let gains =
            candidates.iter().rev().map(|&entry| (self.gain(entry, &cover, weights), entry));
        let able = gains.filter(|&(gain, entry)| gain >= LEAST_GAIN && fits(entry));
        able.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entry)| entry)
    }

    /// One across the sources, if several are about the claim and none has all that they have together.
    /// A title speaks only of its own document, so what the titles have does not count for that.
    fn joint_digest(&self, digests: &[Vec<usize>], room: usize) -> Option<Vec<usize>> {
        let is_related = |&entry: &usize| {
            self.index.entries[entry].statement.kind != Kind::Heading
                && self.own_closeness(&[entry]) >= RELATED
        };
        let related = Vec::from_iter(digests.iter().flatten().copied().filter(is_related));
        let evenly = Vec::from_iter(self.cover(&[]).iter().map(|_| 1.0));
        let needed = self.covering(&related, &evenly, room);
        let closeness = self.own_closeness(&needed);
        let adds = digests.iter().all(|digest| self.closeness(digest) < closeness);
        adds.then(|| self.in_context(&needed, room))
    }

    /// Takes whichever of the `candidates` adds most, for as long as one adds anything and fits with its context.
    fn covering(&self, candidates: &[usize], weights: &[f32], room: usize) -> Vec<usize> {
        let mut needed = Vec::new();
        let mut chosen = Vec::new();
        while let Some(entry) = self.most_telling(candidates, &chosen, weights, &chosen, room) {
            needed.push(entry);
            chosen = self.filled(chosen, [entry], room);
        }
        needed
    }

    /// What the `chosen` lack of an entry and its context. Of a context that fills all the `room`, the outermost is left off.
    fn lacking(&self, chosen: &[usize], entry: usize, room: usize) -> Vec<usize> {
        let mut tokens = 0;
        let within = self.index.with_context(entry).take_while(|&it| {
            tokens += self.index.tokens(&[it]);
            it == entry || tokens <= room
        });
        within.filter(|it| !chosen.contains(it) && self.may_read(*it)).collect()
    }

    /// Adds each of `more` that fits with its context.
    fn filled(
        &self,
        mut chosen: Vec<usize>,
        more: impl IntoIterator<Item = usize>,
        room: usize,
    ) -> Vec<usize> {
        for entry in more {
            let lacking = self.lacking(&chosen, entry, room);
            if self.index.tokens(&chosen) + self.index.tokens(&lacking) <= room {
                chosen.extend(lacking);
            }
        }
        chosen
    }

    /// Adds an `entry` and, if that fits, its neighbours.
    fn surrounded(&self, chosen: Vec<usize>, entry: usize, room: usize) -> Vec<usize> {
        let chosen = self.filled(chosen, [entry], room);
        let neighbours = self.index.neighbours(entry).filter(|_| chosen.contains(&entry));
        let neighbours = Vec::from_iter(neighbours);
        self.filled(chosen, neighbours, room)
    }

    /// A source from end to end, for what it says in other words than the claim's. Where the closest
    /// statement is at the edge of a stretch, the furthest make way for its neighbours.
    fn stretches(&self, source: Range<usize>, room: usize) -> Vec<Vec<usize>> {
        let mut stretches = vec![Vec::new()];
        for entry in source {
            let last = stretches.pop().unwrap_or_default();
            stretches.push(self.filled(last, [entry], room));
            if stretches.last().is_some_and(|last| !last.contains(&entry)) {
                stretches.push(self.filled(Vec::new(), [entry], room));
            }
        }
        let around_closest = |stretch: Vec<usize>| {
            let ranked = self.ranked(stretch);
            self.filled(self.in_context(&ranked[..ranked.len().min(1)], room), ranked, room)
        };
        stretches.into_iter().map(around_closest).collect()
    }
}
