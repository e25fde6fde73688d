//! The pairs from which a model learns to check. They are put together just as a check's are.

use sequitur_documents::grounding::{Query, training_premise};
use sequitur_types::Pair;

use super::{Claim, nature};

impl Claim {
    fn first_query(&self) -> Option<Query<'_>> {
        Some(self.query(self.hypothesis()?))
    }

    /// What a model reads to judge it against some `sources`.
    #[doc(hidden)]
    pub fn pair_with(&self, sources: &[&str]) -> Option<Pair> {
        let query = self.first_query()?;
        Pair::with_limit(training_premise(sources, &query), query.hypothesis(), usize::MAX).ok()
    }

    /// What it reads to tell talk, which is an entailment, from a claim of silence, which is a contradiction, and from any other claim.
    #[doc(hidden)]
    pub fn pair_alone(&self) -> Option<Pair> {
        nature::pair_of(&self.first_query()?).ok()
    }
}
