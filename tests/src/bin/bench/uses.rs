//! `check` and `label` beside `transformers`, with the checkpoint of `roberta`. Our times are of the whole
//! process, and the peer's leave out its start.

use std::process::Command;

use serde_json::Value;
use tests::{DEFAULT_ENCODER, Outcome, Shell, column, data, distance, needed, records, repository};

use crate::milliseconds;

const TEXTS: usize = 40;
const TOPICS: [&str; 4] = ["politics", "business", "sport", "science"];

pub fn run() {
    let Some((_, python)) = data().zip(needed("PYTHON")) else { return };
    let shell = Shell::connected();
    shell.json(&["export", DEFAULT_ENCODER, "--out", "bundle"]);
    let peer = |script: &str, arguments: &[&str]| {
        let mut command = Command::new(&python);
        command.arg(repository(&format!("tests/peers/{script}"))).args(arguments);
        Outcome::of(command.current_dir(shell.path(""))).lines()
    };
    let ours = |arguments: &[&str]| {
        let mut lines = Vec::new();
        let time =
            milliseconds(|| lines = shell.json(&[arguments, &["--model", "bundle"]].concat()));
        (lines, time / 1e3)
    };

    // Each of the ten claims is about one of the source's sentences, and some follow from it.
    let news = records("rte/rte3_dev.xml").unwrap();
    let words = || news.iter().flat_map(|record| record.premise.split(' '));
    let claims =
        Vec::from_iter(news.iter().step_by(4).take(10).map(|record| record.hypothesis.as_str()));
    shell.write("answer.txt", claims.join("\n\n"));
    for count in [2000, 20_000, 160_000] {
        shell.write(
            "source.txt",
            String::from_iter(
                Vec::from_iter(words().cycle().take(count)).join(" ").chars().take(1_000_000),
            ),
        );
        let (lines, time) = ours(&["check", "answer.txt", "--against", "source.txt"]);
        let supported = lines.iter().filter(|line| line["label"] == "supported").count();
        println!(
            "check, ten sentences of which {supported} are supported, against {count} words: {time:.1} s"
        );
        if count == 2000 {
            let theirs =
                peer("every_passage.py", &[&[DEFAULT_ENCODER, "source.txt"], &claims[..]].concat());
            let theirs = theirs[0].as_f64().unwrap();
            println!(
                "  transformers, reading every passage: {theirs:.1} s; ours takes {:.2} of that",
                time / theirs
            );
        }
    }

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
