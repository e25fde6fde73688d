//! How often `check` is right, with each encoder for English.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tests::{Shell, column, data};

const ENCODERS: [&str; 2] = ["roberta", "deberta"];

pub fn run() {
    let Some(data) = data() else { return };
    let shell = Shell::connected();
    for encoder in ENCODERS {
        let file = data.join("grounding/ragtruth-test.jsonl.gz");
        let scores =
            shell.json(&["eval", file.to_str().unwrap(), "--task", "check", "-m", encoder]);
        let [accuracy, f1] = ["balanced_accuracy", "f1"].map(|name| column(&scores, name)[0]);
        println!("{encoder} on RAGTruth: balanced accuracy {accuracy:.3}, F1 {f1:.3}");

        let share = gold_quotes(&shell, &data, encoder);
        println!("{encoder} on WiCE: a gold sentence is quoted for {share:.3} of the claims");
    }
}

pub fn rows(file: &Path) -> Vec<Value> {
    let lines = BufReader::new(GzDecoder::new(File::open(file).unwrap())).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The share of WiCE's supported claims for which a quote has one of the gold sentences, or is part of one.
fn gold_quotes(shell: &Shell, data: &Path, encoder: &str) -> f64 {
    let mut claims = rows(&data.join("grounding/wice-test.jsonl.gz"));
    claims.retain(|claim| claim["label"] == "entailment");
    let row = |(id, claim): (usize, &Value)| {
        let [premise, hypothesis] = [&claim["premise"], &claim["hypothesis"]];
        json!({ "id": id.to_string(), "premise": premise, "hypothesis": hypothesis }).to_string()
    };
    shell.write("wice.jsonl", Vec::from_iter(claims.iter().enumerate().map(row)).join("\n"));
    let sentences = shell.json(&["check", "--pairs", "wice.jsonl", "-m", encoder]);
    let has_gold = |sentence: &&Value| {
        let claim = &claims[text(&sentence["id"]).parse::<usize>().unwrap()];
        let quotes = sentence["evidence"].as_array().unwrap().iter().map(|it| text(&it["text"]));
        let gold = claim["evidence"].as_array().unwrap().iter().map(|it| text(it).trim());
        quotes.into_iter().any(|it| gold.clone().any(|gold| it.contains(gold) || gold.contains(it)))
    };
    let found = BTreeSet::from_iter(sentences.iter().filter(has_gold).map(|it| text(&it["id"])));
    found.len() as f64 / claims.len() as f64
}
