//! The analyser beside spaCy itself.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::io::{Seek, Write};
use std::process::Command;

use sequitur::{Analyser, Side};
use serde::Deserialize;

use crate::repository;

/// A line of `reference/spacy_parses.py`. Places are in code points.
#[derive(Deserialize)]
struct Reference {
    text: String,
    /// Start, end, tag, lemma, the start of the head, relation.
    tokens: Vec<(usize, usize, String, String, usize, String)>,
    entities: BTreeSet<(usize, usize, String)>,
}

/// Runs `reference/spacy_parses.py` on one thread, if `PYTHON` names an interpreter that has spaCy.
pub fn run_spacy(texts: &[String], arguments: &[&str]) -> Option<String> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(&serde_json::to_vec(texts).unwrap()).and_then(|()| input.rewind()).unwrap();
    let mut command = Command::new(env::var_os("PYTHON")?);
    command.arg(repository("tests/reference/spacy_parses.py")).args(arguments).stdin(input);
    let output = command
        .envs(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"].map(|name| (name, "1")))
        .output()
        .ok()?;
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

/// The share of spaCy's tokens, tags, lemmas, heads and relations that the analyser has too, and
/// the F1 of its entities.
pub fn agreement(analyser: &Analyser, reference: &str) -> BTreeMap<&'static str, f64> {
    const FIELDS: [&str; 5] = ["tokens", "tags", "lemmas", "heads", "relations"];
    let mut same = [0; 5];
    let mut tokens = 0;
    let mut same_entities = 0;
    let mut entities = 0;
    for expected in reference.lines().map(|line| serde_json::from_str::<Reference>(line).unwrap()) {
        let parse = analyser.parse(&expected.text, Side::Premise);
        tokens += expected.tokens.len();
        for (start, end, tag, lemma, head, relation) in expected.tokens {
            let Some(ours) = parse
                .tokens
                .iter()
                .find(|token| (token.span.start, token.span.end) == (start, end))
            else {
                continue;
            };
            let has_head = parse.tokens[ours.head].span.start == head;
            let matches =
                [true, ours.tag == tag, ours.lemma == lemma, has_head, ours.relation == relation];
            same.iter_mut()
                .zip(matches)
                .for_each(|(count, is_same)| *count += usize::from(is_same));
        }
        let ours = parse.entities.iter().map(|entity| {
            let words = &parse.tokens[entity.tokens.clone()];
            (words[0].span.start, words[words.len() - 1].span.end, entity.kind.clone())
        });
        same_entities += ours.filter(|entity| expected.entities.contains(entity)).count();
        entities += parse.entities.len() + expected.entities.len();
    }
    let shares = FIELDS.into_iter().zip(same.map(|count| count as f64 / tokens as f64));
    shares.chain([("entities", 2.0 * same_entities as f64 / entities as f64)]).collect()
}
