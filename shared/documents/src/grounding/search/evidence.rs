//! Cutting the passage that decided down to its evidence, and finding what is in conflict with that.

use sequitur_types::{Label, Pair, Result, Verdict};

use super::Search;
use crate::grounding::finding::probability;
use crate::grounding::passages::SURE;
use crate::grounding::terms::{Term, TermKind, terms};

/// How many of a passage's statements are tried alone as its evidence.
const MOST_TRIED_ALONE: usize = 3;
const MOST_RIVALS: usize = 2;

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'_, R> {
    /// One of a passage's closest statements that carries the `label` by itself.
    pub(super) async fn enough_alone(
        &mut self,
        passage: &[usize],
        label: &Label,
    ) -> Result<Option<usize>> {
        for entry in self.matches.ranked(passage.iter().copied()).into_iter().take(MOST_TRIED_ALONE)
        {
            if self.carries(&[entry], label).await? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// One statement if one is enough. Otherwise the passage's first few, less each that can be spared.
    pub(super) async fn fewest(&mut self, passage: &[usize], label: &Label) -> Result<Vec<usize>> {
        if let Some(entry) = self.enough_alone(passage, label).await? {
            return Ok(vec![entry]);
        }
        let mut length = 2;
        while length < passage.len() && !self.carries(&passage[..length], label).await? {
            length += length.div_ceil(2);
        }
        let mut kept = passage[..length.min(passage.len())].to_vec();
        for at in (0..kept.len()).rev() {
            let rest = [&kept[..at], &kept[at + 1..]].concat();
            if !rest.is_empty() && self.carries(&rest, label).await? {
                kept = rest;
            }
        }
        Ok(kept)
    }

    pub(super) async fn conflict(&mut self, evidence: &[usize]) -> Result<Option<usize>> {
        let index = self.matches.index;
        let given = index.text(evidence);
        let rivals =
            self.close().into_iter().filter(|&entry| self.is_rival(entry, evidence, &given));
        'rivals: for rival in Vec::from_iter(rivals.take(MOST_RIVALS)) {
            if probability(&self.verdict(&[rival]).await?, &Label::Contradiction) < SURE {
                continue;
            }
            let other = index.text(&[rival]);
            for [premise, hypothesis] in [[&other, &given], [&given, &other]] {
                if probability(&self.ask(premise, hypothesis).await?, &Label::Contradiction) < SURE
                {
                    continue 'rivals;
                }
            }
            return Ok(Some(rival));
        }
        Ok(None)
    }

    /// A model takes any two like sentences to be of one thing. So a rival must have the claim's
    /// subject, stand under the same heading if it is of the same source, and differ in at most one
    /// name or figure: "5% in 2019" and "8% in 2020" are no conflict.
    fn is_rival(&self, entry: usize, evidence: &[usize], given: &str) -> bool {
        let entries = &self.matches.index.entries;
        let rival = &entries[entry];
        let is_apart = |&other: &usize| {
            other == entry
                || entries[other].source == rival.source
                    && entries[other].statement.context != rival.statement.context
        };
        let known = terms(given);
        let is_new = |term: &&Term<'_>| known.iter().all(|known| known.key != term.key);
        let own = terms(&rival.statement.text);
        let new =
            Vec::from_iter(own.iter().filter(is_new).filter(|term| term.kind != TermKind::Word));
        self.has_subject(entry)
            && !evidence.iter().any(is_apart)
            && !given.contains(&rival.statement.text)
            && new.len() <= 1
            && own.first().is_some_and(|first| !is_new(&first))
    }
}
