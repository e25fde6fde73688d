//! Short hashes of training pairs, by which `eval` can tell that a file overlaps them.

use std::collections::HashSet;

use sequitur::storage::sha256;
use sequitur::{Pair, Side};
use serde::{Deserialize, Serialize};

/// In hexadecimal digits. Among a million training pairs, one other in 300 million seems to be one.
const LENGTH: usize = 12;

/// One after another, in a single string.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fingerprints(String);

impl Fingerprints {
    pub fn of<G>(pairs: &[(Pair, G)]) -> Self {
        Self(pairs.iter().map(|(pair, _)| fingerprint(pair)).collect())
    }

    /// All of several, unless there are none.
    pub fn joined<'a>(parts: impl Iterator<Item = &'a Self>) -> Option<Self> {
        Some(Self(parts.map(|part| part.0.as_str()).collect())).filter(|all| !all.0.is_empty())
    }

    /// How many of `pairs` are among them.
    pub fn count_in<G>(&self, pairs: &[(Pair, G)]) -> usize {
        let known: HashSet<_> = self.0.as_bytes().chunks(LENGTH).collect();
        pairs.iter().filter(|(pair, _)| known.contains(fingerprint(pair).as_bytes())).count()
    }
}

pub fn fingerprint(pair: &Pair) -> String {
    sha256(Side::BOTH.map(|side| letters(pair.text(side))).join("\n").as_bytes())[..LENGTH]
        .to_owned()
}

/// What copies of a text share. They differ in letter case, spacing and punctuation.
pub fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
