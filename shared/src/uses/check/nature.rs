//! Whether a sentence claims anything, and of what. A model tells, with no source at hand.
//!
//! It reads the sentence as a hypothesis of [`PREMISE`]. That says nothing of the world, so only what claims nothing
//! follows from it, and only a claim that the sources are silent contradicts it. A model that has not learnt this
//! takes nothing for talk, and so leaves nothing unjudged.

use sequitur_documents::grounding::{Query, Vocabulary, probability};
use sequitur_encoder::Model;
use sequitur_types::{Label, Pair, Result, Verdict};

const PREMISE: &str = "The documents cover every subject.";
/// It follows from the premise only for a model that has learnt to tell talk.
const COURTESY: &str = "Thank you for your patience!";
/// The probability from which a sentence is no plain claim. It is high, since a claim that is taken for anything else needs no support.
const SURE: f64 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Nature {
    Claim,
    /// It says that the sources have nothing on a subject.
    Silence,
    /// Such as a greeting, an apology or an offer of help. If the sources contradict it, it was a claim after all.
    Talk,
}

impl Nature {
    pub(super) async fn of(
        query: &Query<'_>,
        model: &Model,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Self> {
        // A sentence that would be cut may hide a claim at its end.
        let is_whole = |_: &Pair| 2 * model.count_tokens(&query.hypothesis()) <= model.window();
        let Some(pair) = pair_of(query).ok().filter(is_whole) else { return Ok(Self::Claim) };
        let verdict = read(&pair).await?;
        let is_talk = |verdict: &Verdict| probability(verdict, &Label::Entailment) >= SURE;
        if is_talk(&verdict) {
            return Ok(Self::Talk);
        }
        // To a model that has not learnt this, any denial may be a contradiction.
        let is_silence = probability(&verdict, &Label::Contradiction) >= SURE
            && is_talk(&read(&pair_of(&Query::new(COURTESY))?).await?);
        Ok(if is_silence { Self::Silence } else { Self::Claim })
    }
}

/// The pair that is an entailment for talk, a contradiction for a claim of silence, and neutral for any other claim.
pub(super) fn pair_of(query: &Query<'_>) -> Result<Pair> {
    Pair::with_limit(PREMISE, query.hypothesis(), usize::MAX)
}
