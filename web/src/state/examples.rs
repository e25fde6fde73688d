//! Pairs to click, each showing where some method is strong or weak.

use std::sync::LazyLock;

use sequitur::{Evidence, Verdict};
use serde::Deserialize;

use super::State;
use super::tab::Tab;

#[derive(Clone, Deserialize)]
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
pub static PORTUGUESE_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples-portuguese.json")));
static GRAMMAR_EXAMPLES: Examples =
    LazyLock::new(|| read(include_str!("../../../static/examples-grammar.json")));

/// What each language's interface offers: its own examples, and one in the other language.
static OFFERED: LazyLock<[Vec<PairExample>; 2]> = LazyLock::new(|| {
    let titled = |example: Option<&PairExample>, title: &str| {
        example.map(|example| PairExample { title: title.to_owned(), ..example.clone() })
    };
    let proof = EXAMPLES.iter().find(|example| example.title == "A proof");
    [
        EXAMPLES
            .iter()
            .cloned()
            .chain(titled(PORTUGUESE_EXAMPLES.first(), "In Portuguese"))
            .collect(),
        PORTUGUESE_EXAMPLES.iter().cloned().chain(titled(proof, "A proof in English")).collect(),
    ]
});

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

impl State {
    /// Those for the two boxes of a task.
    pub fn examples(&self, tab: Tab) -> &'static [PairExample] {
        match tab {
            Tab::Similarity => &SIMILARITY_EXAMPLES,
            Tab::Grammar => &GRAMMAR_EXAMPLES,
            Tab::Entailment | Tab::Check | Tab::Label => {
                &OFFERED[usize::from(self.is_in_portuguese)]
            }
        }
    }
}
