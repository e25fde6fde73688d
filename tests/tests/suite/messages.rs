//! The library's notes and errors: each has one key, and the page can say it in either language.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use sequitur::{Argument, Corpus, Message, Method, ReadOptions, Resource};
use tests::{fluent_messages, repository, workbench};

/// The code under `path`, without its tests and comments.
fn code(path: &Path) -> String {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("example.rs") {
        return String::new();
    }
    let source = fs::read_to_string(path).unwrap();
    let lines =
        source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().map(str::trim_start);
    Vec::from_iter(lines.filter(|line| !line.starts_with("//")))
        .join("\n")
        .replace("\\\n", "")
        .replace("\\\"", "'")
}

/// Each key of a `message!`, with its English text.
fn english() -> BTreeMap<String, String> {
    let code = ["shared", "web/src"].map(|folder| code(&repository(folder))).concat();
    let mut all = BTreeMap::new();
    for call in code.split("message!(").skip(1).filter(|call| call.trim_start().starts_with('"')) {
        let parts = Vec::from_iter(call.splitn(5, '"'));
        let [key, text] = [parts[1], parts[3]].map(str::to_owned);
        let is_given = |name: &String| {
            parts[4].split(|c: char| !c.is_alphanumeric()).take(200).any(|word| word == name)
        };
        assert!(places(&text).iter().all(is_given), "{key} lacks an argument");
        assert!(
            all.insert(key.clone(), text.clone()).is_none_or(|other| other == text),
            "{key} has two texts"
        );
    }
    all
}

fn places(text: &str) -> BTreeSet<String> {
    let names =
        text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(name, _)| name);
    names
        .filter(|name| !name.is_empty() && name.chars().all(char::is_lowercase))
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_message_has_its_portuguese_and_the_page_names_no_flag() {
    let english = english();
    let [reworded, portuguese] = ["library.en", "library.pt"].map(fluent_messages);
    assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(portuguese.keys()));
    for (key, variables) in portuguese.iter().chain(&reworded) {
        let mut known = places(&english[key]);
        known.remove("flag");
        assert_eq!(*variables, known, "{key}");
    }
    let with_flags = english.iter().filter(|(_, text)| text.contains("--")).map(|(key, _)| key);
    assert_eq!(Vec::from_iter(with_flags), Vec::from_iter(reworded.keys()));
}

#[test]
fn every_note_has_a_key_and_every_rule_of_a_proof_its_portuguese() {
    fn has_keys(message: &Message) -> bool {
        let is_sound =
            |argument: &Argument| !matches!(argument, Argument::Message(part) if !has_keys(part));
        !message.key.is_empty() && message.arguments.values().all(is_sound)
    }
    let workbench = workbench();
    let portuguese = fluent_messages("pt");
    let methods = Vec::from_iter(Method::usual().iter().filter(|it| !it.needs(Resource::Model)));
    for file in [
        "static/sample.tsv",
        "tests/fixtures/unproved.tsv",
        "tests/fixtures/arithmetic.tsv",
        "tests/fixtures/logic.tsv",
    ] {
        let bytes = fs::read(repository(file)).unwrap();
        for record in Corpus::read(&bytes[..], &ReadOptions::default()).unwrap().records {
            let verdicts = workbench.judge(&record.pair().unwrap(), &methods);
            for evidence in verdicts.into_iter().flat_map(|verdict| verdict.unwrap().evidence) {
                assert!(has_keys(&evidence.message()), "{evidence:?}");
                let rule =
                    evidence.line.map(|line| format!("rule-{}", line.rule.replace(' ', "-")));
                assert!(rule.as_ref().is_none_or(|rule| portuguese.contains_key(rule)), "{rule:?}");
            }
        }
    }
}
