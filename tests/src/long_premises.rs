//! What it takes to ask about one sentence of a long page.

use fastrand::Rng;
use sequitur::{EvidenceKind, Model, Pair, Record, Verdict};

use crate::Shell;

/// `roberta`, as it ships.
pub fn shipped_model() -> Model {
    let shell = Shell::connected();
    shell.json(&["export", "shipped:roberta", "--out", "bundle"]);
    Model::from_bundle(|file| std::fs::read(shell.path("bundle").join(file))).unwrap()
}

/// Sentences of news, 5,000 words in all.
pub fn page_of_news(news: &[Record], rng: &mut Rng) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut words = 0;
    while words < 5000 {
        let sentence = &rng.choice(news).unwrap().premise;
        words += sentence.split(' ').count();
        sentences.push(sentence.clone());
    }
    sentences
}

/// The passage that the first evidence of a kind rests on.
pub fn passage(verdict: &Verdict, kind: EvidenceKind, pair: &Pair) -> String {
    let evidence = verdict.evidence.iter().find(|evidence| evidence.kind == kind);
    evidence.map(|evidence| evidence.spans[0].text(pair)).unwrap_or_default()
}
