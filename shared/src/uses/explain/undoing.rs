//! The words without which a verdict falls.
//!
//! A reason's phrases may not be enough for that: take "a puppy" and "a dog" from a pair, and the rest still follows.

use sequitur_types::{Pair, Result, Span, Verdict};

use super::phrases::Word;
use super::trial::{Trial, covers, log_odds};

/// What some words must take off a verdict's log odds to count.
pub const LEAST_EFFECT: f64 = 0.1;
/// Over this probability a verdict still stands without its phrases, and single words are tried too.
const STANDING: f64 = 0.2;
/// Under this one, no further word is needed.
const UNDONE: f64 = 0.1;
const MOST_TRIED: usize = 24;
const MOST_ADDED: usize = 4;

/// Those of one text's `quotes` or of both, with any further words, and the probability that is left without them.
/// With every word it is `whole`.
pub async fn undoing(
    quotes: [&[Span]; 2],
    whole: f64,
    [given, claimed]: &[Vec<Word>; 2],
    trial: &mut Trial<'_, impl AsyncFnMut(&Pair) -> Result<Verdict>>,
) -> Result<(Vec<Span>, f64)> {
    let both = quotes.concat();
    let halves = quotes.into_iter().rev().filter(|half| (1..both.len()).contains(&half.len()));
    let mut marked = Vec::new();
    let mut left = whole;
    for spans in [&both[..]].into_iter().chain(halves) {
        if let Some(lower) = trial.without(spans).await?.filter(|&lower| lower < left) {
            marked = spans.to_vec();
            left = lower;
        }
    }
    if left <= STANDING {
        return Ok((marked, left));
    }

    let own_first = [claimed, given].into_iter().flat_map(|words| {
        [true, false]
            .into_iter()
            .flat_map(|is_own| words.iter().filter(move |it| it.is_own == is_own))
    });
    let others = own_first.filter(|word| word.class.has_meaning()).map(|word| word.span);
    let others =
        Vec::from_iter(others.filter(|it| !covers(&marked, it.side, it.start)).take(MOST_TRIED));
    let mut ranked = Vec::<(f64, Span)>::new();
    for word in others {
        if let Some(lower) = trial.without(&[&marked[..], &[word]].concat()).await? {
            ranked.insert(ranked.partition_point(|&(other, _)| other <= lower), (lower, word));
        }
    }
    for (_, word) in ranked.into_iter().take(MOST_ADDED) {
        let more = [&marked[..], &[word]].concat();
        if left >= UNDONE
            && let Some(lower) = trial.without(&more).await?
            && log_odds(left) - log_odds(lower) >= LEAST_EFFECT
        {
            marked = more;
            left = lower;
        }
    }
    marked.sort();
    Ok((marked, left))
}
