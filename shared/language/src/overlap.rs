//! The words that two texts have in common.

use std::collections::HashSet;

use sequitur_types::{Message, Span, message};

use super::Word;

pub struct Overlap {
    /// Distinct words in both texts.
    shared: usize,
    /// Distinct words in either text.
    total: usize,
    /// Every occurrence of a shared word.
    pub spans: Vec<Span>,
}

impl Overlap {
    pub fn new(sides: &[Vec<Word>; 2]) -> Self {
        let [premise, hypothesis]: [HashSet<&str>; 2] =
            sides.each_ref().map(|words| words.iter().map(|word| word.text.as_str()).collect());
        let shared = &premise & &hypothesis;
        let occurrences = sides.iter().flatten().filter(|word| shared.contains(word.text.as_str()));
        let mut spans: Vec<_> = occurrences.map(|word| word.span).collect();
        spans.dedup();
        let total = premise.len() + hypothesis.len() - shared.len();
        Self { shared: shared.len(), total: total.max(1), spans }
    }

    pub fn jaccard(&self) -> f64 {
        self.shared as f64 / self.total as f64
    }

    /// The overlap in words, to open a sentence with.
    pub fn describe(&self) -> Message {
        message!(
            "shared-words",
            "The texts share {shared} of {all} distinct words ({share}%)",
            shared = self.shared,
            all = self.total,
            share = (100 * self.shared) / self.total
        )
    }
}
