//! Whether a sentence claims anything, and of what. A model tells, with no source at hand.
//!
//! It reads the sentence as a hypothesis of [`PREMISE`]. That says nothing of the world, so only what claims nothing
//! follows from it, and only a claim that the sources are silent contradicts it. A model that has not learnt this
//! finds nearly everything neutral, and so leaves nothing unjudged.

use sequitur_documents::grounding::{Query, Vocabulary, probability};
use sequitur_encoder::Model;
use sequitur_types::{Label, Pair, Result, Verdict};

const PREMISE: &str = "The documents cover every subject.";
/// The probability from which a sentence is taken for talk. It is high, since a claim that is taken for talk may go unnoticed.
const TALK: f64 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Nature {
    Claim,
    /// It says that the sources have nothing on a subject.
    Silence,
    /// Such as a greeting, an apology or an offer of help. If the sources support or contradict it, it was a claim after all.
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
        let talk = probability(&verdict, &Label::Entailment);
        let silence = probability(&verdict, &Label::Contradiction);
        Ok(match () {
            () if talk >= TALK => Self::Talk,
            () if silence > 0.5 => Self::Silence,
            () => Self::Claim,
        })
    }
}

/// The pair that is an entailment for talk, a contradiction for a claim of silence, and neutral for any other claim.
pub(super) fn pair_of(query: &Query<'_>) -> Result<Pair> {
    Pair::with_limit(PREMISE, query.hypothesis(), usize::MAX)
}
