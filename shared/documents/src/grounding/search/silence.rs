//! A claim that the sources have nothing on a subject. It needs no support, and holds unless a passage mentions that.

use sequitur_types::{Label, Pair, Result, Verdict};

use super::Search;
use crate::grounding::finding::probability;
use crate::grounding::passages::Passage;

/// Models are slow to see a mention, so its odds count this many times. It was chosen on the written dev answers.
const MENTION: f64 = 3.0;

/// Leaves a `verdict` two outcomes, since a passage that has no bearing on the claim is silent.
pub(super) fn weigh(verdict: &mut Verdict) {
    let Some(&denied) = verdict.scores.get(&Label::Contradiction) else { return };
    let mention = MENTION * denied / (MENTION * denied + 1.0 - denied);
    verdict.scores = [(Label::Entailment, 1.0 - mention), (Label::Contradiction, mention)].into();
}

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'_, R> {
    /// The first passage that has a mention. If there is none, the closest decides.
    pub(super) async fn look_for_mention(
        &mut self,
        passages: Vec<Passage>,
    ) -> Result<(Label, Vec<usize>, Verdict)> {
        let closest = passages.first().map(|first| first.entries.clone()).unwrap_or_default();
        for passage in passages {
            let verdict = self.verdict(&passage.entries).await?;
            if probability(&verdict, &Label::Contradiction) > passage.origin.threshold() {
                return Ok((Label::Contradiction, passage.entries, verdict));
            }
        }
        let holds = self.carries(&closest, &Label::Entailment).await?;
        let label = if holds { Label::Entailment } else { Label::Neutral };
        Ok((label, Vec::new(), self.verdict(&closest).await?))
    }
}
