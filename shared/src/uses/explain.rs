//! The words that an encoder's verdict rests on, found by judging the pair again without them.

use std::collections::HashSet;

use sequitur_language::{folded, words};
use sequitur_types::{
    Evidence, EvidenceKind, Label, Message, Pair, Result, Side, Span, Verdict, message,
};

/// Up to so many words are each left out alone. More are first narrowed down by phrases.
const MOST_TRIED: usize = 24;
/// How many phrases the words are cut into at a time. The strongest third go on.
const PHRASES: usize = 12;
/// At most a fifth of the words are marked, and never more than this.
const MOST_MARKED: usize = 6;
/// The most words of a hypothesis that are named as what it adds.
const MOST_ADDED: usize = 12;
/// Words that take less than this off a neutral verdict are no reason for it, whatever their log odds.
const LEAST_FALL: f64 = 0.01;
/// What a word must take off the verdict's log odds to be marked.
const LEAST_EFFECT: f64 = 0.1;
/// Under this probability the verdict is undone, and no further word is needed.
const UNDONE: f64 = 0.1;

/// Evidence of the kind [`Effect`](EvidenceKind::Effect) for an encoder's `verdict` on a `pair`. A second item may have
/// further words that the first one's note names: the other text's, or the rest of what a hypothesis adds. `read` gives
/// that encoder's verdict on other pairs, and is called a few dozen times. There is none for a verdict
/// without probabilities, or where no word makes a difference.
///
/// Of a long text, only the passage or the part that decided is read again.
pub async fn effect(
    pair: &Pair,
    verdict: &Verdict,
    read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
) -> Result<Vec<Evidence>> {
    let Some(label) = verdict.label.as_ref().filter(|label| verdict.scores.contains_key(label))
    else {
        return Ok(Vec::new());
    };
    let mut trial = Trial { pair, label, read, unread: unread(pair, verdict) };
    let Some(whole) = trial.probability(&[]).await? else { return Ok(Vec::new()) };

    let words = trial.words();
    let most = (words.len() / 5).clamp(1, MOST_MARKED);
    let own = unshared(pair, &words);
    let mut candidates = words.clone();
    if *label == Label::Neutral {
        // What makes a pair neutral is something that the hypothesis adds, or else its order.
        let adds = own.iter().any(|word| word.side == Side::Hypothesis);
        candidates.retain(|word| word.side == Side::Hypothesis && (!adds || own.contains(word)));
    }
    while candidates.len() > MOST_TRIED {
        let length = candidates.len().div_ceil(PHRASES);
        let phrases = trial.strongest_first(&candidates, length).await?;
        candidates = phrases.into_iter().take(PHRASES / 3).flat_map(|(_, it)| it).collect();
        candidates.sort();
    }

    let mut marked = Vec::new();
    let mut left = whole;
    let ranked = trial.strongest_first(&candidates, 1).await?;
    for (_, word) in ranked.iter().take(2 * most) {
        let more = [&marked[..], word].concat();
        if let Some(lower) = trial.probability(&more).await?
            && log_odds(left) - log_odds(lower) >= LEAST_EFFECT
        {
            marked = more;
            left = lower;
        }
        if marked.len() == most || left < UNDONE {
            break;
        }
    }
    let beside = if *label == Label::Neutral {
        // Where the hypothesis adds several things, the verdict stands until all of them are gone.
        let added = Vec::from_iter(own.iter().copied().filter(|it| it.side == Side::Hypothesis));
        marked.retain(|_| whole - left >= LEAST_FALL);
        let is_open = left > 0.5 && added.len() <= MOST_ADDED;
        Vec::from_iter(added.into_iter().filter(|word| is_open && !marked.contains(word)))
    } else {
        let is_telling = |left: f64| log_odds(whole) - log_odds(left) >= LEAST_EFFECT;
        let telling = ranked.iter().filter(|(left, _)| is_telling(*left)).map(|(_, word)| word[0]);
        Vec::from_iter(counterpart(pair, &words, &marked, &own, telling))
    };
    let note = note(pair, label, &joined(pair, [&marked[..], &beside].concat()));
    let kind =
        if *label == Label::Entailment { EvidenceKind::Supports } else { EvidenceKind::Opposes };
    let effect = Evidence::new(EvidenceKind::Effect, note.clone(), joined(pair, marked));
    let further = if effect.spans.is_empty() {
        note
    } else {
        message!("further-words", "These words bear on that too.")
    };
    let further = Evidence::new(kind, further, joined(pair, beside));
    let both = [effect.weighing(whole - left), further];
    Ok(both.into_iter().filter(|evidence| !evidence.spans.is_empty()).collect())
}

/// For words that are `marked` in one text alone, a word of the other: one that only it has, in the same
/// place; the one before which they were put in; or else the first of those that are `telling`.
fn counterpart(
    pair: &Pair,
    words: &[Span],
    marked: &[Span],
    unshared: &[Span],
    telling: impl Iterator<Item = Span>,
) -> Option<Span> {
    let is_other = |word: &Span| marked.iter().all(|it| it.side != word.side);
    let neighbours = |word: &Span| {
        let at = words.partition_point(|other| other < word);
        [at.wrapping_sub(1), at + 1].map(|at| {
            words.get(at).filter(|it| it.side == word.side).map(|it| folded(&it.text(pair)))
        })
    };
    let place = neighbours(marked.first()?);
    let is_in_place = |word: &Span| {
        neighbours(word).iter().zip(&place).any(|(own, other)| own.is_some() && own == other)
    };
    let in_place = unshared.iter().copied().filter(is_other).find(is_in_place);
    let follows_gap =
        |word: &Span| Some(folded(&word.text(pair))) == place[1] && neighbours(word)[0] == place[0];
    let after_gap = || words.iter().copied().filter(is_other).find(follows_gap);
    in_place
        .or_else(after_gap)
        .or_else(|| telling.filter(is_other).min_by_key(|word| !unshared.contains(word)))
}

/// Those of the `words` that only one of the texts has.
fn unshared(pair: &Pair, words: &[Span]) -> Vec<Span> {
    let letters = Side::BOTH.map(|side| Vec::from_iter(pair.text(side).chars()));
    let spelt = |word: &Span| {
        folded(&String::from_iter(&letters[word.side as usize][word.start..word.end]))
    };
    let all =
        HashSet::<_>::from_iter(words.iter().map(|word| (word.side == Side::Premise, spelt(word))));
    words
        .iter()
        .copied()
        .filter(|it| !all.contains(&(it.side != Side::Premise, spelt(it))))
        .collect()
}

struct Trial<'a, R> {
    pair: &'a Pair,
    label: &'a Label,
    read: R,
    /// What is always left out.
    unread: Vec<Span>,
}

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Trial<'_, R> {
    /// The words that are read, without the punctuation around them.
    fn words(&self) -> Vec<Span> {
        let of = |side: Side| {
            let letters = Vec::from_iter(self.pair.text(side).chars());
            words(self.pair.text(side), side).into_iter().filter_map(move |word| {
                let is_letter = |&at: &usize| letters[at].is_alphanumeric();
                let start = (word.span.start..word.span.end).find(is_letter)?;
                let last = (word.span.start..word.span.end).rfind(is_letter)?;
                Some(Span { side, start, end: last + 1 })
            })
        };
        let is_read = |word: &Span| !covers(&self.unread, word.side, word.start);
        Side::BOTH.into_iter().flat_map(of).filter(is_read).collect()
    }

    /// That of the label, without some words. There is none if too little is left to judge.
    async fn probability(&mut self, without: &[Span]) -> Result<Option<f64>> {
        let gone = [&self.unread[..], without].concat();
        let [premise, hypothesis] = Side::BOTH.map(|side| {
            let letters = self.pair.text(side).chars().enumerate();
            let kept = letters.map(|(at, it)| if covers(&gone, side, at) { ' ' } else { it });
            Vec::from_iter(String::from_iter(kept).split_whitespace()).join(" ")
        });
        let rest = match self.pair.is_single() {
            true => Pair::single(hypothesis, usize::MAX),
            false => Pair::with_limit(premise, hypothesis, usize::MAX),
        };
        let Ok(rest) = rest else { return Ok(None) };
        Ok((self.read)(&rest).await?.scores.get(self.label).copied())
    }

    /// The `words` in phrases of a `length`, each with the probability without it, the lowest first.
    async fn strongest_first(
        &mut self,
        words: &[Span],
        length: usize,
    ) -> Result<Vec<(f64, Vec<Span>)>> {
        let mut ranked = Vec::<(f64, Vec<Span>)>::new();
        for phrase in words.chunks(length) {
            let left = self.probability(phrase).await?.unwrap_or(1.0);
            let place = ranked.partition_point(|&(other, _)| other <= left);
            ranked.insert(place, (left, phrase.to_vec()));
        }
        Ok(ranked)
    }
}

/// What the encoder did not read, and all of a long premise but the passage that decided.
fn unread(pair: &Pair, verdict: &Verdict) -> Vec<Span> {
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

fn covers(spans: &[Span], side: Side, at: usize) -> bool {
    spans.iter().any(|span| span.side == side && (span.start..span.end).contains(&at))
}

fn log_odds(probability: f64) -> f64 {
    let probability = probability.clamp(1e-6, 1.0 - 1e-6);
    (probability / (1.0 - probability)).ln()
}

/// In order, with neighbours as one phrase.
fn joined(pair: &Pair, mut words: Vec<Span>) -> Vec<Span> {
    words.sort();
    words.dedup_by(|next, last| {
        let between = Span { side: last.side, start: last.end, end: next.start };
        let is_neighbour = next.side == last.side && between.text(pair).trim().is_empty();
        if is_neighbour {
            last.end = next.end;
        }
        is_neighbour
    });
    words
}

/// The words that some `spans` mark in each text, in quotation marks.
fn quoted(pair: &Pair, spans: &[Span]) -> [String; 2] {
    Side::BOTH.map(|side| {
        let own = spans.iter().filter(|span| span.side == side);
        Vec::from_iter(own.map(|span| format!("“{}”", span.text(pair)))).join(", ")
    })
}

fn note(pair: &Pair, label: &Label, spans: &[Span]) -> Message {
    match quoted(pair, spans) {
        [_, words] if pair.is_single() => message!("text-says", "The text says {words}.", words),
        [_, words] if *label == Label::Neutral => {
            message!("premise-does-not-settle", "The premise does not settle {words}.", words)
        }
        [given, words] if given.is_empty() => {
            message!("hypothesis-says", "The hypothesis says {words}.", words)
        }
        [given, words] if words.is_empty() => {
            message!("premise-says", "The premise says {given}.", given)
        }
        [given, words] => message!(
            "both-say",
            "The premise says {given}; the hypothesis says {words}.",
            given,
            words
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The effect for a model that gives `label` by how many of its `cues` a pair has, and how often that was asked.
    fn explained(texts: [&str; 2], label: Label, cues: &[&str]) -> (Vec<Evidence>, usize) {
        let judge = |pair: &Pair| {
            let has = |cue: &&&str| Side::BOTH.iter().any(|&side| pair.text(side).contains(**cue));
            let score = [0.05, 0.6, 0.95][cues.iter().filter(has).count()];
            let scores = [(label.clone(), score), (Label::Entailment, 1.0 - score)];
            Verdict::scored(scores.into(), Vec::new())
        };
        let pair = Pair::new(texts[0], texts[1]).unwrap();
        let mut readings = 0;
        let read = async |pair: &Pair| {
            readings += 1;
            Ok(judge(pair))
        };
        let found = pollster::block_on(effect(&pair, &judge(&pair), read)).unwrap();
        (found, readings)
    }

    #[test]
    fn the_words_that_decide_are_named_on_both_sides() {
        let texts = ["🦊 Our order came on Monday.", "The order came on “Friday”, late."];
        let found = explained(texts, Label::Contradiction, &["Monday", "Friday"]).0.remove(0);
        assert_eq!(found.note, "The premise says “Monday”; the hypothesis says “Friday”.");
        assert!((found.weight.unwrap() - 0.9).abs() < 1e-9);
    }

    #[test]
    fn a_word_that_decides_alone_is_set_against_one_of_the_other_text() {
        let found =
            explained(["It took 40.", "It took 400."], Label::Contradiction, &["40.", "400"]).0;
        assert_eq!(found[0].note, "The premise says “40”; the hypothesis says “400”.");
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.spans.len())), [1, 1]);
    }

    #[test]
    fn a_word_that_was_put_in_is_set_against_the_one_after_it() {
        let texts = ["My order arrived today.", "The order never arrived."];
        let found = explained(texts, Label::Contradiction, &["never"]).0;
        assert_eq!(found[0].note, "The premise says “arrived”; the hypothesis says “never”.");
    }

    #[test]
    fn for_neutral_it_is_what_the_hypothesis_adds() {
        let texts = ["Ana left the office at six.", "Ana left by night bus."];
        let found = explained(texts, Label::Neutral, &["night", "bus"]).0.remove(0);
        assert_eq!(found.note, "The premise does not settle “night bus”.");
    }

    #[test]
    fn several_additions_are_named_though_none_decides_alone() {
        let pair = Pair::new("Ana bought a bicycle.", "Ana bought a red bicycle for Rui.").unwrap();
        let judge = |pair: &Pair| {
            let adds = ["red", "Rui"].iter().any(|it| pair.text(Side::Hypothesis).contains(it));
            let neutral = if adds { 0.99 } else { 0.01 };
            let scores = [(Label::Neutral, neutral), (Label::Entailment, 1.0 - neutral)];
            Verdict::scored(scores.into(), Vec::new())
        };
        let found = pollster::block_on(effect(&pair, &judge(&pair), async |it| Ok(judge(it))));
        assert_eq!(found.unwrap()[0].note, "The premise does not settle “red”, “for Rui”.");
    }

    #[test]
    fn a_long_text_is_searched_by_phrases() {
        let premise = format!("{0}never {0}", "so it went ".repeat(30));
        let (found, readings) = explained([&premise, "Yes"], Label::Contradiction, &["never"]);
        assert_eq!(found[0].note, "The premise says “never”.");
        assert!(readings < 80, "{readings}");
    }

    #[test]
    fn no_word_is_blamed_where_none_matters() {
        assert_eq!(explained(["It rains.", "Yes"], Label::Contradiction, &["."]).0, []);
    }
}
