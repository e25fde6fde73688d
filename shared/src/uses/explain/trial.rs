//! Asking an encoder about a pair again, with some of its words left out or changed.

use sequitur_types::{EvidenceKind, Label, Pair, Result, Side, Span, Verdict};

/// Some words of a pair, and what stands in their place.
pub type Change<'a> = (Span, &'a str);

pub struct Trial<'a, R> {
    pub pair: &'a Pair,
    pub label: &'a Label,
    pub read: R,
    /// What is always left out.
    pub unread: Vec<Span>,
}

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Trial<'_, R> {
    /// The probability of the label without some words. There is none if too little is left to judge.
    pub async fn without(&mut self, gone: &[Span]) -> Result<Option<f64>> {
        self.with(&Vec::from_iter(gone.iter().map(|&span| (span, "")))).await
    }

    /// The same after some `changes`.
    pub async fn with(&mut self, changes: &[Change<'_>]) -> Result<Option<f64>> {
        let [premise, hypothesis] = changed(self.pair, &self.unread, changes);
        let rest = match self.pair.is_single() {
            true => Pair::single(hypothesis, usize::MAX),
            false => Pair::with_limit(premise, hypothesis, usize::MAX),
        };
        let Ok(rest) = rest else { return Ok(None) };
        Ok((self.read)(&rest).await?.scores.get(self.label).copied())
    }

    /// Whether the encoder takes one phrase to imply another.
    pub async fn implies(&mut self, one: &str, other: &str) -> Result<bool> {
        Ok((self.read)(&Pair::new(one, other)?).await?.label == Some(Label::Entailment))
    }
}

/// The texts of a `pair` without what is `unread`, and after some `changes`.
pub fn changed(pair: &Pair, unread: &[Span], changes: &[Change<'_>]) -> [String; 2] {
    Side::BOTH.map(|side| {
        let mut text = String::new();
        for (at, letter) in pair.text(side).chars().enumerate() {
            match changes.iter().find(|(span, _)| covers(&[*span], side, at)) {
                Some((span, words)) if span.start == at => text.push_str(words),
                Some(_) => {}
                None => text.push(if covers(unread, side, at) { ' ' } else { letter }),
            }
        }
        let mut tidy = String::new();
        for piece in text.split_whitespace() {
            let is_mark = piece.chars().all(|letter| ".,;:!?".contains(letter));
            tidy.extend([if is_mark || tidy.is_empty() { "" } else { " " }, piece]);
        }
        tidy
    })
}

/// What the encoder did not read, and all of a long premise but the passage that decided.
pub fn unread(pair: &Pair, verdict: &Verdict) -> Vec<Span> {
    let of = |kinds: &[EvidenceKind]| {
        let found = verdict.evidence.iter().find(|evidence| kinds.contains(&evidence.kind));
        found.map_or_else(Vec::new, |evidence| evidence.spans.clone())
    };
    let mut unread = of(&[EvidenceKind::Truncation]);
    let mut keep_only = |side: Side, mut kept: Vec<Span>| {
        kept.sort();
        let starts = [0].into_iter().chain(kept.iter().map(|span| span.end));
        let ends = kept.iter().map(|span| span.start).chain([pair.text(side).len()]);
        unread.extend(starts.zip(ends).map(|(start, end)| Span { side, start, end }));
    };
    if verdict.passages().is_some() {
        keep_only(Side::Premise, of(&[EvidenceKind::Supports, EvidenceKind::Opposes]));
    }
    let readings = verdict.evidence.iter().filter(|it| it.kind == EvidenceKind::Reading);
    if let Some(&weakest_part) = readings.flat_map(|reading| &reading.spans).next() {
        keep_only(Side::Hypothesis, vec![weakest_part]);
    }
    unread
}

pub fn covers(spans: &[Span], side: Side, at: usize) -> bool {
    spans.iter().any(|span| span.side == side && (span.start..span.end).contains(&at))
}

/// A probability on a scale where a change near certainty still shows.
pub fn log_odds(probability: f64) -> f64 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}
