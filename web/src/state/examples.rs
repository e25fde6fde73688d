//! Pairs to click, each showing where some method is strong or weak.

use std::sync::LazyLock;

use sequitur::{Evidence, Verdict};
use serde::Deserialize;

use super::link::Tab;

#[derive(Deserialize)]
pub struct PairExample {
    pub title: String,
    #[serde(default)]
    pub premise: String,
    pub hypothesis: String,
}

type Examples = LazyLock<Vec<PairExample>>;

pub static EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples.json")));
static SIMILARITY_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples-similarity.json")));
static PORTUGUESE_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples-portuguese.json")));
static GRAMMAR_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples-grammar.json")));

fn read(json: &str) -> Vec<PairExample> {
    serde_json::from_str(json).expect("the examples are valid")
}

/// What `best` and `roberta` said of an example when the site was made, and the words that `roberta` went by.
pub type Precomputed = ([Verdict; 2], Vec<Evidence>);

impl PairExample {
    pub fn texts(&self) -> [String; 2] {
        [self.premise.clone(), self.hypothesis.clone()]
    }
}

impl Tab {
    /// Those for the two boxes of a pair.
    pub fn examples(self) -> &'static [PairExample] {
        match self {
            Self::Similarity => &SIMILARITY_EXAMPLES,
            Self::Portuguese => &PORTUGUESE_EXAMPLES,
            Self::Grammar => &GRAMMAR_EXAMPLES,
            Self::Entailment | Self::Check | Self::Label => &EXAMPLES,
        }
    }
}
