//! Further readings of a passage that seems to support a sentence of an answer. They can only lower its support.

use sequitur_types::{Label, Pair, Result, Verdict};

use super::Search;
use crate::grounding::finding::probability;
use crate::grounding::passages::SURE;
use crate::grounding::sums::premise;

/// The tokens of the statements that get a second look.
const CORE_TOKENS: usize = 80;

impl<R: AsyncFnMut(&Pair) -> Result<Verdict>> Search<'_, R> {
    /// Among the like figures and names of a whole `passage`, a model is apt to pass a claim that has the wrong one. So the closest
    /// statements are read again by themselves. They can lower the `first` verdict's support, but not by lacking something.
    pub(super) async fn second_look(
        &mut self,
        passage: &[usize],
        first: Verdict,
    ) -> Result<Verdict> {
        let support = probability(&first, &Label::Entailment);
        if !self.query.is_of_answer
            || support <= 0.5
            || self.matches.index.tokens(passage) <= CORE_TOKENS
        {
            return Ok(first);
        }
        let second = self.verdict(&self.matches.bare_digest(passage, CORE_TOKENS)).await?;
        let mut both = first.clone();
        for label in [Label::Entailment, Label::Contradiction] {
            both.scores
                .entry(label.clone())
                .and_modify(|it| *it = it.midpoint(probability(&second, &label)));
        }
        let total: f64 = both.scores.values().sum();
        both.scores.values_mut().for_each(|score| *score /= total);
        Ok(if probability(&both, &Label::Entailment) < support { both } else { first })
    }

    /// A model is apt to pass a reply for being a good answer to its question. So unless the `first` verdict is sure, a claim
    /// that stands alone is read alone too.
    pub(super) async fn without_question(
        &mut self,
        passage: &[usize],
        first: Verdict,
    ) -> Result<Verdict> {
        let support = probability(&first, &Label::Entailment);
        if support <= 0.5 || support > SURE || !self.query.stands_alone() {
            return Ok(first);
        }
        let alone =
            self.ask(&premise(self.matches.index, passage, &self.sums), self.query.claim).await?;
        Ok(if probability(&alone, &Label::Entailment) < support { alone } else { first })
    }
}
