//! Which of the phrases that differ decide a verdict.
//!
//! Leaving out a word that both texts share lowers almost any verdict, so only those that differ are tried.

use sequitur_types::{Label, Pair, Result, Span, Verdict};

use super::phrases::{Class, Phrase, Word, are_neighbours, middles, own_phrases, span, with_lead};
use super::trial::{Trial, log_odds};

const PREMISE: usize = 0;
const HYPOTHESIS: usize = 1;

/// Up to so many phrases of a text are each tried alone. More are first narrowed down in groups.
const MOST_TRIED: usize = 8;
/// How many groups they are then cut into. The two strongest go on.
const GROUPS: usize = 6;
/// A phrase of the premise is quoted beside the strongest if it has this share of its strength.
const NEIGHBOURS_SHARE: f64 = 0.6;
/// What a phrase does alone counts for more than its absence, since another may say the same.
const WEIGHT_ALONE: f64 = 2.0;
const WEIGHT_CHANGED: f64 = 0.5;
/// Words have no part in a verdict if its log odds lose less than this when they are changed.
const IDLE: f64 = 1.0;
/// The most words that are quoted where only their order differs.
const LONGEST_REORDERED: usize = 10;

pub struct Search<'a, R> {
    pub trial: Trial<'a, R>,
    pub words: &'a [Vec<Word>; 2],
    /// The log odds of the verdict with every word in place.
    pub whole: f64,
}

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'_, R> {
    /// The phrases to quote from each text.
    pub async fn quotes(&mut self) -> Result<[Vec<Phrase>; 2]> {
        let words = self.words;
        let label = self.trial.label;
        let mut middles = middles(words);
        if self.trial.pair.is_single() {
            let each = (0..words[HYPOTHESIS].len()).map(|at| at..at + 1).collect();
            return Ok([Vec::new(), self.strongest(HYPOTHESIS, each, None).await?]);
        }
        if *label != Label::Neutral && middles.iter().all(|middle| middle.len() == 1) {
            return Ok([0, 1].map(|side| vec![with_lead(middles[side].clone(), &words[side])]));
        }
        let [given, mut claimed] = [0, 1].map(|side| own_phrases(&words[side]));
        if let Some(subject) = self.idle_subject(&claimed).await? {
            claimed.remove(0);
            middles[HYPOTHESIS].start = middles[HYPOTHESIS].start.max(subject.end);
        }
        let claimed = self.strongest(HYPOTHESIS, claimed, None).await?;
        let reordered = |side: usize| {
            let Phrase { start, end } = middles[side];
            Vec::from_iter((start < end).then_some(start..end.min(start + LONGEST_REORDERED)))
        };
        let has_denial = words[PREMISE].iter().any(|it| it.is_own && it.class == Class::Negation);
        let is_reordering = middles[PREMISE].len() <= middles[HYPOTHESIS].len() + 2;
        match label {
            Label::Neutral if claimed.is_empty() => return Ok([Vec::new(), reordered(HYPOTHESIS)]),
            Label::Neutral => return Ok([Vec::new(), claimed]),
            Label::Entailment if claimed.is_empty() => return Ok([self.repeated(), Vec::new()]),
            _ if claimed.is_empty() && !has_denial && is_reordering => {
                return Ok([0, 1].map(reordered));
            }
            _ => {}
        }
        let clash = claimed.first().zip(claimed.last()).filter(|_| *label == Label::Contradiction);
        let clash = clash.map(|(first, last)| span(&(first.start..last.end), &words[HYPOTHESIS]));
        let given = self.strongest(PREMISE, given, clash).await?;

        // A denial stands against the very word that it denies.
        let is_bare = claimed.iter().map(Phrase::len).sum::<usize>() <= 3;
        let affirmed = self.affirmed(PREMISE, &claimed);
        let given = match affirmed.filter(|_| given.is_empty() || is_bare && clash.is_some()) {
            Some(affirmed) => vec![affirmed],
            None => given,
        };
        let claimed = match claimed.is_empty() {
            true => self.affirmed(HYPOTHESIS, &given).map_or(reordered(HYPOTHESIS), |it| vec![it]),
            false => claimed,
        };
        Ok([given, claimed])
    }

    /// The phrase that opens a contradicted hypothesis, if the verdict stays where "it" takes its place. A
    /// passage often has only a pronoun for it.
    async fn idle_subject(&mut self, claimed: &[Phrase]) -> Result<Option<Phrase>> {
        let words = &self.words[HYPOTHESIS];
        let is_subject = |phrase: &&Phrase| {
            phrase.start == 0
                && words[0].text == "the"
                && words.get(phrase.end).is_some_and(|it| it.class == Class::Other)
        };
        let subject = claimed.first().filter(is_subject);
        let Some(subject) = subject.filter(|_| *self.trial.label == Label::Contradiction) else {
            return Ok(None);
        };
        let left = self.trial.with(&[(span(subject, words), "It")]).await?;
        Ok(left.is_some_and(|left| self.whole - log_odds(left) < IDLE).then(|| subject.clone()))
    }

    /// The strongest of some `phrases` of one text, and those beside it that count too.
    async fn strongest(
        &mut self,
        side: usize,
        mut phrases: Vec<Phrase>,
        clash: Option<Span>,
    ) -> Result<Vec<Phrase>> {
        while phrases.len() > MOST_TRIED {
            let groups = Vec::from_iter(phrases.chunks(phrases.len().div_ceil(GROUPS)));
            let strengths = self.strengths(side, &groups, None).await?;
            let first = highest(&strengths, None);
            let second = highest(&strengths, Some(first));
            phrases = [groups[first.min(second)], groups[first.max(second)]].concat();
        }
        if phrases.len() < 2 {
            return Ok(phrases);
        }
        let strengths = self.strengths(side, &Vec::from_iter(phrases.chunks(1)), clash).await?;
        let best = highest(&strengths, None);
        let (share, most) = match side == PREMISE || self.trial.pair.is_single() {
            true => (NEIGHBOURS_SHARE, 2),
            false => (0.0, 3 + usize::from(*self.trial.label == Label::Neutral)),
        };
        let joins = |at: usize, first: usize| {
            strengths[at] >= share * strengths[best]
                && are_neighbours(&phrases[first], &phrases[first + 1], &self.words[side])
        };
        let mut chosen = best..best + 1;
        while chosen.len() < most && chosen.start > 0 && joins(chosen.start - 1, chosen.start - 1) {
            chosen.start -= 1;
        }
        while chosen.len() < most && chosen.end < phrases.len() && joins(chosen.end, chosen.end - 1)
        {
            chosen.end += 1;
        }
        Ok(phrases[chosen].to_vec())
    }

    /// For each group of phrases, what the verdict loses without it, what it gives without the other groups, and
    /// what the verdict loses where the words of the `clash` take its place.
    async fn strengths(
        &mut self,
        side: usize,
        groups: &[&[Phrase]],
        clash: Option<Span>,
    ) -> Result<Vec<f64>> {
        let words = &self.words[side];
        let is_single = self.trial.pair.is_single();
        // A shared word stays, also where it is part of a phrase.
        let gone = |is_gone: &dyn Fn(usize) -> bool| {
            let groups = groups.iter().enumerate().filter(|&(at, _)| is_gone(at));
            let words =
                groups.flat_map(|(_, group)| *group).flat_map(|phrase| &words[phrase.clone()]);
            Vec::from_iter(
                words.filter(|it| it.is_own || it.class != Class::Content).map(|it| it.span),
            )
        };
        let none = self.trial.without(&gone(&|_| true)).await?.map_or(log_odds(0.1), log_odds);
        let whole = self.whole;
        let loss = |left: Option<f64>| left.map_or(0.0, |left| whole - log_odds(left)).max(0.0);
        let mut strengths = Vec::new();
        for (own, group) in groups.iter().enumerate() {
            let mut strength = loss(self.trial.without(&gone(&|at| at == own)).await?);
            if !is_single && let Some(alone) = self.trial.without(&gone(&|at| at != own)).await? {
                strength += WEIGHT_ALONE * (log_odds(alone) - none).max(0.0);
            }
            if let Some(clash) = clash {
                let claimed = clash.text(self.trial.pair);
                let change = (span(&group[0], words), claimed.as_str());
                strength += WEIGHT_CHANGED * loss(self.trial.with(&[change]).await?);
            }
            strengths.push(strength);
        }
        Ok(strengths)
    }

    /// The word on this `side` that one of the other text's `phrases` denies.
    fn affirmed(&self, side: usize, phrases: &[Phrase]) -> Option<Phrase> {
        let phrases = phrases.iter().map(|phrase| &self.words[1 - side][phrase.clone()]);
        let denials = phrases.filter(|words| words.iter().any(|it| it.class == Class::Negation));
        let denied = denials.flatten().find(|word| word.class == Class::Content && !word.is_own)?;
        let at = self.words[side].iter().position(|word| word.key == denied.key)?;
        Some(at..at + 1)
    }

    /// The words of a premise that the hypothesis repeats, from the place where they stand closest together.
    fn repeated(&self) -> Vec<Phrase> {
        let [given, claimed] = self.words;
        let claimed = Vec::from_iter(claimed.iter().filter(|word| word.class.has_meaning()));
        let nearest = |anchor: usize| {
            let place = |word: &&Word| {
                (0..given.len())
                    .filter(|&at| given[at].key == word.key)
                    .min_by_key(|at| at.abs_diff(anchor))
            };
            Vec::from_iter(claimed.iter().filter_map(place))
        };
        let anchors = (0..given.len())
            .filter(|&at| claimed.first().is_some_and(|it| it.key == given[at].key));
        let spread =
            |places: &Vec<usize>| places.iter().map(|at| at.abs_diff(places[0])).sum::<usize>();
        let places = anchors.map(nearest).min_by_key(spread).unwrap_or_default();
        places.into_iter().map(|at| at..at + 1).collect()
    }
}

/// The index of the first of the highest `strengths`, but for one that is `taken`.
fn highest(strengths: &[f64], taken: Option<usize>) -> usize {
    let open = (0..strengths.len()).filter(|&at| Some(at) != taken);
    open.reduce(|best, at| if strengths[at] > strengths[best] { at } else { best }).unwrap_or(0)
}
