//! The shipped phrasebooks, against what the library says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use ::tests::{repository, workbench};
use sequitur::{Corpus, Method, ReadOptions, Resource};
use serde_json::json;

use super::*;

/// Their sentences are for tests, or for a model to read.
const NO_MESSAGES: [&str; 6] =
    ["tests.rs", "/properties", "example.rs", "/llm/", "sample.rs", "known_answer.rs"];
/// These take a verb in a hole, and the phrasebook has a pattern for each verb.
const COMPOSED: [&str; 2] =
    ["The 7 text 7 the 7: entailment 7.", "The score 7 7 the 7 of a paraphrase."];

fn shipped(language: &str) -> Phrasebook {
    let file = fs::read(repository(&format!("static/locales/library.{language}.json")));
    serde_json::from_slice(&file.unwrap()).unwrap()
}

#[test]
fn only_the_parts_that_ask_for_it_are_reworded() {
    let book: Phrasebook = serde_json::from_value(json!({
        "The {side} says {words}.": "A {+side} diz {words}.",
        "The {side} says nothing {}.": "A {+side} cala {}.",
        "premise": "premissa",
        "{all}!": "{+all}{+all}",
    }))
    .unwrap();
    assert_eq!(book.reword("The premise says premise."), "A premissa diz premise.");
    assert_eq!(book.reword("The premise says {side} says."), "A premissa diz {side} says.");
    assert_eq!(book.reword("The text says nothing {}."), "A text cala {}.");
    assert_eq!(book.reword("It is new."), "It is new.");
    assert!(book.reword(&"!".repeat(100)).len() < 100 << DEEPEST);
}

#[test]
fn a_rewording_has_only_the_holes_of_its_pattern() {
    for (pattern, rewording) in shipped("en").0.iter().chain(&shipped("pt").0) {
        let known = split(pattern).1;
        let is_known = |hole: &&str| known.contains(&hole.trim_start_matches('+'));
        assert!(split(rewording).1.iter().all(is_known), "{pattern}");
    }
}

#[test]
fn no_english_is_left_in_the_reasons() {
    let book = shipped("pt");
    let workbench = workbench();
    let methods = Vec::from_iter(Method::usual().iter().filter(|it| !it.needs(Resource::Model)));
    let mut left = BTreeSet::new();
    for file in [
        "static/sample.tsv",
        "tests/fixtures/unproved.tsv",
        "tests/fixtures/arithmetic.tsv",
        "tests/fixtures/logic.tsv",
    ] {
        let bytes = fs::read(repository(file)).unwrap();
        for record in Corpus::read(&bytes[..], &ReadOptions::default()).unwrap().records {
            let own = format!("{} {}", record.premise, record.hypothesis).to_lowercase();
            let is_english = |word: &str| {
                ["the", "of", "has", "is", "and", "premise", "hypothesis", "more", "words"]
                    .contains(&word)
                    && !own.contains(word)
            };
            let verdicts = workbench.judge(&record.pair().unwrap(), &methods);
            for evidence in verdicts.into_iter().flat_map(|verdict| verdict.unwrap().evidence) {
                let said = book.reword(&evidence.note);
                let unquoted = String::from_iter(said.split(['“', '”']).step_by(2));
                if said == evidence.note || unquoted.to_lowercase().split(' ').any(is_english) {
                    left.insert(said);
                }
            }
        }
    }
    assert_eq!(left, BTreeSet::new());
}

/// The string literals under `path` that are sentences, with 7 in each hole.
fn sentences(path: &Path) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sentences(&entry.unwrap().path())).collect();
    }
    let name = path.to_string_lossy().replace('\\', "/");
    if NO_MESSAGES.iter().any(|it| name.contains(it)) {
        return Vec::new();
    }
    let source = fs::read_to_string(path).unwrap();
    let lines = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = Vec::from_iter(lines.map(str::trim_start).filter(|line| !line.starts_with("//")));
    let code = code.join("\n").replace("\\\n", "").replace("'\"'", "").replace("\\\"", "'");
    let filled = |literal: &str| Vec::from_iter(literal.split(['{', '}']).step_by(2)).join("7");
    let literals = code.split('"').skip(1).step_by(2).filter(|it| !it.contains(['\'', '\n']));
    let is_sentence = |text: &String| {
        text.ends_with('.')
            && !text.starts_with(['7', ' '])
            && text.replace(" 7", "").split(' ').count() > 3
    };
    literals.map(filled).filter(is_sentence).collect()
}

#[test]
fn every_message_of_the_library_has_its_portuguese_and_names_no_flag() {
    let folders = [
        "shared/src/corpus",
        "shared/src/encoder/model",
        "shared/src/methods",
        "shared/src/types",
        "shared/src/uses/check/mod.rs",
        "shared/src/uses/label/choice.rs",
        "web/src/protocol/session",
        "web/src/workers",
    ];
    let [english, portuguese] = ["en", "pt"].map(shipped);
    let is_description = |text: &String| Method::all().iter().any(|it| it.description() == text);
    let all = folders.iter().flat_map(|folder| sentences(&repository(folder)));
    let is_missed = |text: &String| {
        let said = portuguese.reword(text);
        said == *text || said.contains("--") || english.reword(text).contains("--")
    };
    let missed = Vec::from_iter(
        all.filter(|text| !is_description(text) && !COMPOSED.contains(&text.as_str()))
            .filter(is_missed),
    );
    assert_eq!(missed, [""; 0]);
}
