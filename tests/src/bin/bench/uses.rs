//! `check` and `label` beside `transformers`, with the checkpoint of `roberta`, and `check` with its usual models. Our
//! times are of the whole process, and the peer's leave out its start.

use std::path::Path;
use std::process::Command;

use sequitur::Record;
use sequitur::uses::check::Source;
use serde_json::Value;
use tests::{DEFAULT_ENCODER, Outcome, Shell, column, data, distance, needed, records, repository};

use crate::milliseconds;

const TEXTS: usize = 40;
const TOPICS: [&str; 4] = ["politics", "business", "sport", "science"];
const CHECK: [&str; 4] = ["check", "answer.txt", "--against", "source.txt"];

pub fn run() {
    let Some(_) = data() else { return };
    by_length();
    if let Some(python) = needed("PYTHON") {
        beside_transformers(python.as_ref());
    }
}

/// Each of its ten claims is about one of a source's first sentences, and some follow from it.
fn write_answer<'a>(shell: &Shell, news: &'a [Record]) -> Vec<&'a str> {
    let claims = Vec::from_iter(news.iter().step_by(4).take(10).map(|it| it.hypothesis.as_str()));
    shell.write("answer.txt", claims.join("\n\n"));
    claims
}

fn write_source(shell: &Shell, news: &[Record], words: usize) {
    let all = news.iter().flat_map(|record| record.premise.split(' '));
    let text = Vec::from_iter(all.cycle().take(words)).join(" ");
    shell.write("source.txt", String::from_iter(text.chars().take(Source::MAX_CHARS)));
}

fn by_length() {
    let shell = Shell::connected();
    let news = records("rte/rte3_dev.xml").unwrap();
    write_answer(&shell, &news);
    for words in [200, 750, 2000, 160_000] {
        write_source(&shell, &news, words);
        // The first run may have a model to make.
        let times = [(); 2].map(|()| milliseconds(|| drop(shell.json(&CHECK))) / 1e3);
        println!("check, ten sentences against {words} words: {:.1} s", times[1]);
    }
}

fn beside_transformers(python: &Path) {
    let shell = Shell::connected();
    shell.json(&["export", DEFAULT_ENCODER, "--out", "bundle"]);
    let peer = |script: &str, arguments: &[&str]| {
        let mut command = Command::new(python);
        command.arg(repository(&format!("tests/peers/{script}"))).args(arguments);
        Outcome::of(command.current_dir(shell.path(""))).lines()
    };
    let ours = |arguments: &[&str]| {
        let mut lines = Vec::new();
        let time =
            milliseconds(|| lines = shell.json(&[arguments, &["--model", "bundle"]].concat()));
        (lines, time / 1e3)
    };

    let news = records("rte/rte3_dev.xml").unwrap();
    let claims = write_answer(&shell, &news);
    write_source(&shell, &news, 2000);
    let (_, time) = ours(&CHECK);
    let theirs =
        peer("every_passage.py", &[&[DEFAULT_ENCODER, "source.txt"], &claims[..]].concat());
    let theirs = theirs[0].as_f64().unwrap();
    println!(
        "check, 2000 words: {time:.1} s; transformers, reading every passage, {theirs:.1} s; ours takes {:.2} of that",
        time / theirs
    );

    shell.write(
        "texts.txt",
        Vec::from_iter(news.iter().take(TEXTS).map(|it| it.premise.as_str())).join("\n"),
    );
    let choices = TOPICS.join(",");
    let (lines, time) =
        ours(&["label", "texts.txt", "--choices", &choices, "--template", "This example is {}."]);
    let theirs =
        peer("zero_shot.py", &["texts.txt", "--choices", &choices, "--model", DEFAULT_ENCODER]);
    let their_time: f64 = column(&theirs, "seconds").iter().sum();
    let scores = |lines: &[Value]| {
        Vec::from_iter(
            lines
                .iter()
                .flat_map(|line| TOPICS.map(|topic| line["scores"][topic].as_f64().unwrap())),
        )
    };
    println!(
        "label, {TEXTS} texts: {time:.1} s; the pipeline {their_time:.1} s; ours takes {:.2} of that",
        time / their_time
    );
    println!("  the scores differ by at most {:.3}", distance(&scores(&lines), &scores(&theirs)));
}
