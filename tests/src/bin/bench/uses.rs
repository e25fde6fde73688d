//! `check` and `label` beside `transformers`, with the checkpoint of `roberta`, and `check` with its usual models. Our
//! times are of the whole process, and the peer's leave out its start.

use std::path::Path;
use std::process::Command;

use sequitur::Record;
use serde_json::Value;
use tests::{DEFAULT_ENCODER, Outcome, Shell, column, data, distance, needed, records, repository};

use crate::milliseconds;

const TEXTS: usize = 40;
const TOPICS: [&str; 4] = ["politics", "business", "sport", "science"];
const CHECK: [&str; 4] = ["check", "answer.txt", "--against", "source.txt"];

pub fn run() {
    let Some(_) = data() else { return };
    by_length();
    by_pages();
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
    shell.write("source.txt", Vec::from_iter(all.cycle().take(words)).join(" "));
}

fn by_length() {
    let shell = Shell::connected();
    let news = records("rte/rte3_dev.xml").unwrap();
    write_answer(&shell, &news);
    for words in [200, 750, 2000] {
        write_source(&shell, &news, words);
        // The first run may have a model to make.
        let times = [(); 2].map(|()| milliseconds(|| drop(shell.json(&CHECK))) / 1e3);
        println!("check, ten sentences against {words} words: {:.1} s", times[1]);
    }
}

/// A folder has a file for each twenty pages of 500 words. The first run makes its index, unless the cache has that.
fn by_pages() {
    let news = records("rte/rte3_dev.xml").unwrap();
    for pages in [5, 1000] {
        let shell = Shell::connected();
        write_answer(&shell, &news);
        std::fs::create_dir(shell.path("manuals")).unwrap();
        let words = Vec::from_iter(
            news.iter().flat_map(|it| it.premise.split(' ')).cycle().take(500 * pages),
        );
        for (number, file) in words.chunks(500 * 20).enumerate() {
            shell.write(
                &format!("manuals/{number}.txt"),
                Vec::from_iter(file.chunks(500).map(|it| it.join(" "))).join("\u{c}"),
            );
        }
        let [first, second] = [(); 2].map(|()| {
            milliseconds(|| drop(shell.json(&["check", "answer.txt", "--against", "manuals"])))
                / 1e3
        });
        println!(
            "check, ten sentences against {pages} pages: {first:.1} s, and then {second:.1} s"
        );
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
