//! How often `check` is right, with the models that it takes by default.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;
use sequitur::Model;
use sequitur::uses::check::{CheckedSentence, Checker, Source};
use serde_json::{Value, json};
use tests::{Judged, Shell, data, fixture, judged_dev, shipped, written_remarks};

use crate::quality::{rows, text};

/// The default, and the page's model.
const ENGLISH: [&str; 2] = ["best", "deberta"];
/// People judged these, and no model has learnt from their training sides.
const PUBLIC: [(&str, &[&str]); 7] = [
    ("lfqa-dev", &ENGLISH),
    ("expertqa-dev", &ENGLISH),
    ("hover-dev", &ENGLISH),
    ("cliff-test", &ENGLISH),
    ("storysumm-dev", &ENGLISH),
    ("memerag-fr-dev", &["multilingual"]),
    ("memerag-hi-dev", &["multilingual"]),
];
/// How many sound answers of each are checked, and how many faulty ones.
const SAMPLE: usize = 50;

/// On the sets that a language model wrote.
pub fn written() {
    for (name, in_english) in [("large", true), ("deberta", true), ("multilingual", false)] {
        let model = shipped(name);
        let judged = judged_dev(&model, in_english);
        let mut kinds = BTreeMap::<&str, Vec<&Judged>>::new();
        for one in &judged {
            ["all", &one.kind]
                .into_iter()
                .for_each(|kind| kinds.entry(kind).or_default().push(one));
        }
        println!("{name} on the written dev answers: faults flagged, sound sentences passed");
        for (kind, all) in kinds {
            let right = |is_faulty| {
                let own = all.iter().filter(|it| it.is_faulty == is_faulty);
                share(
                    own.map(|it| it.sentences.iter().any(CheckedSentence::is_faulty) == is_faulty),
                )
            };
            println!("  {kind:<12} {:>20} {:>20}", right(true), right(false));
        }
        remarks(&model, in_english);
    }
    let file = fixture("everyday-answers.jsonl");
    for method in ENGLISH {
        let lines = Shell::connected().json(&["eval", &file, "--task", "check", "-m", method]);
        println!("{method} on the everyday answers: {}", rates(&lines[0]));
    }
}

/// Against a source that has nothing to do with any.
fn remarks(model: &Model, in_english: bool) {
    let source = Source::new("", "Lichens grow slowly on bare granite.");
    let checker = Checker::new(model, &[source]).unwrap().for_labels();
    let mut remarks = written_remarks("dev");
    remarks.retain(|[file, ..]| (file == "en") == in_english);
    let passes = |[_, _, question, sentence]: &[String; 4]| {
        !checker
            .check_reply(model, question, sentence)
            .unwrap()
            .iter()
            .any(CheckedSentence::is_faulty)
    };
    let passed: Vec<_> = remarks.par_iter().map(passes).collect();
    for kind in ["talk", "silence", "claim"] {
        let own = remarks.iter().zip(&passed).filter(|(remark, _)| remark[1] == kind);
        println!(
            "  Remarks of the kind {kind} that pass: {}",
            share(own.map(|(_, &passed)| passed))
        );
    }
}

/// On balanced samples of those that people judged.
pub fn public() {
    let Some(data) = data() else { return };
    let shell = Shell::connected();
    for (set, methods) in PUBLIC {
        let mut all = rows(&data.join(format!("grounding/{set}.jsonl.gz")));
        Rng::with_seed(0).shuffle(&mut all);
        // A few of its sentences are a stray bracket.
        all.retain(|row| text(&row["hypothesis"]).contains(char::is_alphabetic));
        let (sound, faulty): (Vec<_>, _) = all.iter().partition(|row| row["label"] == "entailment");
        let sample = [sound, faulty].into_iter().flat_map(|rows| rows.into_iter().take(SAMPLE));
        shell.write("sample.jsonl", Vec::from_iter(sample.map(Value::to_string)).join("\n"));
        for method in methods {
            let lines = shell.json(&["eval", "sample.jsonl", "--task", "check", "-m", method]);
            println!("{method} on {set}: {}", rates(&lines[0]));
        }
    }
}

/// The faulty words that `deberta` marks, in a sample of RAGTruth's whole answers.
pub fn spans() {
    let Some(data) = data() else { return };
    let shell = Shell::connected();
    let mut answers = rows(&data.join("grounding/ragtruth-answers-test.jsonl.gz"));
    Rng::with_seed(0).shuffle(&mut answers);
    answers.truncate(2 * SAMPLE);
    let row = |(id, it): (usize, &Value)| {
        json!({ "id": id.to_string(), "source": it["document"], "answer": it["answer"] })
            .to_string()
    };
    shell.write("answers.jsonl", Vec::from_iter(answers.iter().enumerate().map(row)).join("\n"));
    let sentences = shell.json(&["check", "--pairs", "answers.jsonl", "-m", "deberta"]);
    let range = |start: &Value, end: &Value| {
        start.as_u64().unwrap() as usize..end.as_u64().unwrap() as usize
    };
    let marks = |(id, answer): (usize, &Value)| {
        let gold = answer["unsupported"].as_array().unwrap().iter().map(|it| range(&it[0], &it[1]));
        let own = sentences.iter().filter(|it| text(&it["id"]) == id.to_string());
        let found = own.filter_map(|it| it["faulty_words"].as_array()).flatten();
        [gold.collect(), found.map(|it| range(&it["start"], &it["end"])).collect()]
    };
    println!(
        "RAGTruth's answers: F1 of the faulty words {:.1}",
        span_f1(answers.iter().enumerate().map(marks))
    );
}

/// Over the code points of all texts, from each one's true marks and those that were found.
fn span_f1(texts: impl Iterator<Item = [Vec<Range<usize>>; 2]>) -> f64 {
    let mut shared = 0;
    let mut all = 0;
    for marks in texts {
        let [gold, found] = marks.map(|marks| BTreeSet::from_iter(marks.into_iter().flatten()));
        shared += gold.intersection(&found).count();
        all += gold.len() + found.len();
    }
    200.0 * shared as f64 / all as f64
}

fn share(outcomes: impl Iterator<Item = bool>) -> String {
    let outcomes = Vec::from_iter(outcomes);
    let count = outcomes.iter().filter(|&&holds| holds).count();
    format!(
        "{count} of {} ({:.1})",
        outcomes.len(),
        100.0 * count as f64 / outcomes.len().max(1) as f64
    )
}

fn rates(scores: &Value) -> String {
    let [balanced, flagged] =
        ["balanced_accuracy", "recall"].map(|name| 100.0 * scores[name].as_f64().unwrap());
    format!(
        "balanced accuracy {balanced:.1}; faults flagged {flagged:.1}, sound ones passed {:.1}",
        2.0 * balanced - flagged
    )
}
