//! Reading passages until one decides, and cutting that one down to its evidence.

use std::collections::BTreeSet;

use super::index::Index;
use super::matching::Matches;
use super::passages::{Passage, RELATED};
use super::terms::{Term, TermKind, terms};
use super::vocabulary::Vocabulary;
use crate::types::{Label, Pair, Result, Verdict};

/// Among many stretches some seem to support any claim, so one counts only from this probability up.
const SURE: f64 = 0.9;
/// A passage may contradict if it has this much of what the closest one has.
const NEARLY_AS_CLOSE: f32 = 0.8;
/// How many of a passage's statements are tried alone as its evidence.
const MOST_TRIED_ALONE: usize = 3;
/// A statement with this share of a supported claim may be in conflict with its evidence.
const RIVALLING: f32 = 0.6;
const MOST_RIVALS: usize = 2;
/// Tokens that are kept free, since a text may take a few more than its parts, or become a question.
const SLACK: usize = 4;

/// How much is wanted of a [`Finding`].
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Its `evidence` is the whole passage, and no conflict is looked for.
    Label,
    Evidence,
}

pub struct Finding {
    /// Entailment, contradiction or neutral.
    pub label: Label,
    /// The model's, on the passage that decided.
    pub verdict: Verdict,
    /// The fewest entries that carry the label, in order. For neutral, the closest one, if any is close.
    pub evidence: Vec<usize>,
    /// An entry that contradicts both a supported claim and its evidence.
    pub conflict: Option<usize>,
    /// How many entries the model did not read.
    pub unread: usize,
}

struct Search<'a, R> {
    matches: Matches<'a>,
    claim: &'a str,
    read: R,
    seen: BTreeSet<usize>,
}

fn probability(verdict: &Verdict, label: &Label) -> f64 {
    verdict.scores.get(label).copied().unwrap_or(0.0)
}

impl Index {
    /// What the sources say of a `claim`. `read` gives the model's verdict on a pair that fits it.
    pub async fn search(
        &self,
        claim: &str,
        vocabulary: &dyn Vocabulary,
        detail: Detail,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Finding> {
        let window = vocabulary.window();
        let room = window.saturating_sub(vocabulary.count_tokens(claim) + SLACK).max(window / 2);
        let matches = Matches::new(self, claim, vocabulary);
        let passages = matches.passages(room);
        let mut search = Search { matches, claim, read, seen: BTreeSet::new() };
        let (label, passage, verdict) = search.decide(&passages).await?;
        let mut evidence = passage.to_vec();
        let mut conflict = None;
        if label == Label::Neutral {
            evidence = search.matches.ranked(0..self.entries.len());
            evidence.truncate(1);
            evidence.retain(|&entry| search.matches.closeness(&[entry]) >= RELATED);
        } else if detail == Detail::Evidence {
            evidence = search.fewest(passage, &label).await?;
        }
        if label == Label::Entailment && detail == Detail::Evidence {
            conflict = search.conflict(&evidence).await?;
        }
        evidence.sort_unstable();
        Ok(Finding {
            label,
            verdict,
            evidence,
            conflict,
            unread: self.entries.len() - search.seen.len(),
        })
    }

    /// An entry that contradicts a `claim` for which the `evidence` is known.
    pub async fn conflict(
        &self,
        claim: &str,
        evidence: &[usize],
        vocabulary: &dyn Vocabulary,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Option<usize>> {
        let matches = Matches::new(self, claim, vocabulary);
        Search { matches, claim, read, seen: BTreeSet::new() }.conflict(evidence).await
    }
}

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'_, R> {
    async fn ask(&mut self, premise: &str, hypothesis: &str) -> Result<Verdict> {
        match Pair::with_limit(premise, hypothesis, usize::MAX) {
            Ok(pair) => (self.read)(&pair).await,
            Err(error) => Ok(Verdict::abstained(error.to_string())),
        }
    }

    async fn verdict(&mut self, entries: &[usize]) -> Result<Verdict> {
        self.seen.extend(entries);
        self.ask(&self.matches.index.text(entries), self.claim).await
    }

    async fn carries(&mut self, entries: &[usize], label: &Label) -> Result<bool> {
        Ok(probability(&self.verdict(entries).await?, label) > 0.5)
    }

    /// The first passage that supports; else the close one that most contradicts; else the one that
    /// comes nearest to support.
    async fn decide<'p>(
        &mut self,
        passages: &'p [Passage],
    ) -> Result<(Label, &'p [usize], Verdict)> {
        let mut read = Vec::new();
        for passage in passages {
            let verdict = self.verdict(&passage.entries).await?;
            let support = probability(&verdict, &Label::Entailment);
            if support > if passage.is_stretch { SURE } else { 0.5 } {
                return Ok((Label::Entailment, &passage.entries, verdict));
            } else if support <= 0.5 {
                read.push((passage, verdict));
            }
        }
        let least =
            passages.first().map_or(0.0, |first| NEARLY_AS_CLOSE * first.closeness).max(RELATED);
        let most = |label: Label, may_decide: &dyn Fn(&Passage, &Verdict) -> bool| {
            let able = read.iter().rev().filter(|(passage, verdict)| may_decide(passage, verdict));
            able.max_by(|a, b| probability(&a.1, &label).total_cmp(&probability(&b.1, &label)))
        };
        let contradicts = |verdict: &Verdict| probability(verdict, &Label::Contradiction) > 0.5;
        let contradicting = most(Label::Contradiction, &|passage, verdict| {
            !passage.is_stretch && passage.closeness >= least && contradicts(verdict)
        });
        let undecided = most(Label::Entailment, &|_, verdict| !contradicts(verdict));
        Ok(match (contradicting, undecided.or(read.first())) {
            (Some((passage, verdict)), _) => {
                (Label::Contradiction, &passage.entries, verdict.clone())
            }
            (_, Some((passage, verdict))) => (Label::Neutral, &passage.entries, verdict.clone()),
            _ => (Label::Neutral, &[], Verdict::abstained("The premise has no words.")),
        })
    }

    /// One statement if one is enough. Otherwise the passage's first few, less each that can be spared.
    async fn fewest(&mut self, passage: &[usize], label: &Label) -> Result<Vec<usize>> {
        if passage.len() == 1 {
            return Ok(passage.to_vec());
        }
        for entry in self.matches.ranked(passage.iter().copied()).into_iter().take(MOST_TRIED_ALONE)
        {
            if self.carries(&[entry], label).await? {
                return Ok(vec![entry]);
            }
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

    async fn conflict(&mut self, evidence: &[usize]) -> Result<Option<usize>> {
        let index = self.matches.index;
        let given = index.text(evidence);
        let close = self.matches.ranked(0..index.entries.len()).into_iter();
        let close = close.take_while(|&entry| self.matches.closeness(&[entry]) >= RIVALLING);
        let rivals = close.filter(|&entry| self.is_rival(entry, evidence, &given));
        'rivals: for rival in Vec::from_iter(rivals.take(MOST_RIVALS)) {
            self.seen.insert(rival);
            let other = index.text(&[rival]);
            for [premise, hypothesis] in [[&*other, self.claim], [&other, &given], [&given, &other]]
            {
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
        let has_subject =
            self.matches.cover(&[entry]).first().is_some_and(|&subject| subject == 1.0);
        has_subject
            && !evidence.iter().any(is_apart)
            && !given.contains(&rival.statement.text)
            && new.len() <= 1
            && own.first().is_some_and(|first| !is_new(&first))
    }
}
