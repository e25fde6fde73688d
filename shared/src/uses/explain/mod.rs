//! The phrases that an encoder's verdict rests on, found by judging the pair again without them, or with
//! others in their place.

mod phrases;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod undoing;

use phrases::{compared, joined, span, with_noun};
use search::Search;
use sequitur_types::{
    Evidence, EvidenceKind, Label, Message, Pair, Result, Side, Span, Verdict, message,
};
pub use trial::log_odds;
use trial::{Trial, changed, covers, unread};
use undoing::{LEAST_EFFECT, undoing};

/// Evidence of the kind [`Effect`](EvidenceKind::Effect) for an encoder's `verdict` on a `pair`. Its note is the
/// reason, and its weight is what the verdict's probability loses without its spans. Where those are not just
/// the phrases that the note quotes, a second item has the phrases.
///
/// `read` gives that encoder's verdict on other pairs, and is called from 10 to 50 times for a short pair. There is
/// no evidence for a verdict without probabilities, or where no phrase makes a difference. Of a long text, only
/// the [`passage`] that decided is read again.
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
    let Some(whole) = trial.without(&[]).await? else { return Ok(Vec::new()) };
    let is_read = |word: &Span| !covers(&trial.unread, word.side, word.start);
    let words = compared(Side::BOTH.map(|side| pair.text(side)), is_read);
    let mut search = Search { trial, words: &words, whole: log_odds(whole) };
    let found = search.quotes().await?;
    let [given, claimed] = [0, 1].map(|side| {
        let words = &words[side];
        let whole_phrases = found[side].iter().map(|phrase| with_noun(phrase.clone(), words));
        Vec::from_iter(joined(whole_phrases.collect(), words).iter().map(|it| span(it, words)))
    });

    let quoted = [&given[..], &claimed].concat();
    let mut trial = search.trial;
    let (marked, left) = undoing([&given, &claimed], whole, &words, &mut trial).await?;
    // A hypothesis may be all new, and then stays neutral whatever is taken from it.
    if quoted.is_empty()
        || *label != Label::Neutral && log_odds(whole) - log_odds(left) < LEAST_EFFECT
    {
        return Ok(Vec::new());
    }
    let is_kind = *label == Label::Entailment && is_kind_of(&given, &claimed, &mut trial).await?;
    let note = note(pair, label, [&given, &claimed], is_kind);
    let kind =
        if *label == Label::Entailment { EvidenceKind::Supports } else { EvidenceKind::Opposes };
    let quotes = (marked != quoted).then(|| {
        Evidence::new(
            kind,
            message!("quoted-phrases", "These are the phrases of that reason."),
            quoted,
        )
    });
    let effect = Evidence::new(EvidenceKind::Effect, note, marked).weighing(whole - left);
    Ok([effect].into_iter().chain(quotes).collect())
}

/// What a `verdict` rests on: both texts, or of a long one just the part that decided.
pub fn passage(pair: &Pair, verdict: &Verdict) -> [String; 2] {
    changed(pair, &unread(pair, verdict), &[])
}

/// Whether both quotes name one thing, and the encoder takes the first to imply the second, but not the reverse.
async fn is_kind_of(
    given: &[Span],
    claimed: &[Span],
    trial: &mut Trial<'_, impl AsyncFnMut(&Pair) -> Result<Verdict>>,
) -> Result<bool> {
    let ([given], [claimed]) = (given, claimed) else { return Ok(false) };
    let [narrow, wide] = [given, claimed].map(|span| span.text(trial.pair));
    let is_thing = |phrase: &str| {
        let (article, noun) = phrase.split_once(' ').unwrap_or_default();
        ["a", "an", "um", "uma"].contains(&&*article.to_lowercase()) && noun.split(' ').count() <= 2
    };
    Ok(is_thing(&narrow)
        && is_thing(&wide)
        && trial.implies(&narrow, &wide).await?
        && !trial.implies(&wide, &narrow).await?)
}

fn note(pair: &Pair, label: &Label, quotes: [&[Span]; 2], is_kind: bool) -> Message {
    let [given, words] = quotes.map(|spans| {
        Vec::from_iter(spans.iter().map(|span| format!("“{}”", span.text(pair)))).join(", ")
    });
    let side = Side::Premise;
    match label {
        _ if pair.is_single() => message!("text-says", "The text says {words}.", words),
        Label::Neutral => {
            message!("premise-does-not-settle", "The {side} does not settle {words}.", side, words)
        }
        Label::Entailment if words.is_empty() => {
            message!("premise-says-it-all", "The {side} says so itself: {given}.", side, given)
        }
        _ if given.is_empty() => {
            message!("hypothesis-says", "The {side} says {words}.", side = Side::Hypothesis, words)
        }
        _ if words.is_empty() => message!("premise-says", "The {side} says {given}.", side, given),
        _ if is_kind => message!(
            "says-kind-of",
            "The {side} says {given}, which is one kind of {words}.",
            side,
            given,
            words
        ),
        Label::Entailment => message!(
            "says-and-implies",
            "The {side} says {given}, which implies {words}.",
            side,
            given,
            words
        ),
        Label::Contradiction => message!(
            "says-and-rules-out",
            "The {side} says {given}, which rules out {words}.",
            side,
            given,
            words
        ),
        _ => message!(
            "both-say",
            "The premise says {given}; the hypothesis says {words}.",
            given,
            words
        ),
    }
}
