//! Pairs to click, each showing where some method is strong or weak.

use std::sync::LazyLock;

use sequitur::Verdict;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Example {
    pub title: String,
    #[serde(default)]
    pub premise: String,
    pub hypothesis: String,
}

type Examples = LazyLock<Vec<Example>>;

pub static EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../../static/examples.json")));
pub static SIMILARITY_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../../static/examples-similarity.json")));
pub static PORTUGUESE_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../../static/examples-portuguese.json")));
pub static GRAMMAR_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../../static/examples-grammar.json")));

fn read(json: &str) -> Vec<Example> {
    serde_json::from_str(json).expect("the examples are valid")
}

/// For each example, what `best` and `roberta` said of it when the site was made.
pub type Precomputed = Vec<[Verdict; 2]>;

impl Example {
    pub fn texts(&self) -> [String; 2] {
        [self.premise.clone(), self.hypothesis.clone()]
    }
}
