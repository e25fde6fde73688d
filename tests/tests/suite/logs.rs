//! A whole log: its summary, its gate, its baseline, its files, and a run that was stopped.
//!
//! An answer that copies its source is supported with any model, and one that has no source is not. So the toy model gives known figures.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, fixture};

const FACTS: &str = "The pool opens at **six**. Lockers cost 2 euros.";

/// A log whose answers are sound where their marks are `+`. They are the first bot's and the second's in turn.
fn write_log(shell: &Shell, name: &str, marks: &str) {
    let row = |(at, mark): (usize, char)| {
        let contexts = Vec::from_iter((mark == '+').then_some(FACTS));
        let bot = ["=one", "two"][at % 2];
        json!({ "id": format!("q{at}"), "bot": bot, "answer": FACTS, "contexts": contexts })
            .to_string()
    };
    shell.write(name, Vec::from_iter(marks.chars().enumerate().map(row)).join("\n"));
}

fn check(shell: &Shell, arguments: &str) -> Outcome {
    let model = fixture("formats/bundle-2");
    shell.run(&Vec::from_iter(
        ["check", "--model", &model, "--pairs"].into_iter().chain(arguments.split(' ')),
    ))
}

#[test]
fn the_summary_has_a_line_for_each_group_and_then_the_whole() {
    let shell = Shell::isolated();
    write_log(&shell, "log.jsonl", "+++-");
    let lines = check(&shell, "log.jsonl --summary --json --by BOT").lines();
    let figures = |line: &Value| {
        json!(
            ["group", "answers", "sentences", "unjudged", "sound", "faithfulness"]
                .map(|it| &line[it])
        )
    };
    let expected = json!([
        ["=one", 2, 4, 0, 1.0, 1.0],
        ["two", 2, 4, 0, 0.5, 0.5],
        [null, 4, 8, 0, 0.75, 0.75]
    ]);
    assert_eq!(Value::from_iter(lines.iter().map(figures)), expected);
    let [low, high] = [0, 1].map(|end| lines[2]["interval"][end].as_f64().unwrap());
    assert!(low < 0.4 && high > 0.9);

    let outcome = check(&shell, "log.jsonl --json");
    assert_eq!(outcome.lines().len(), 8);
    assert_says(&outcome.stderr, &["The faithfulness is 0.750"]);
    assert!(
        check(&shell, "log.jsonl --summary")
            .stdout
            .starts_with("4 answers, of which 3 with no fault")
    );
    assert_says(&check(&shell, "log.jsonl --by team").stderr, &["no column \"team\"", "\"bot\""]);
}

#[test]
fn the_gate_passes_only_a_log_that_was_judged_and_is_faithful_enough() {
    let shell = Shell::isolated();
    write_log(&shell, "log.jsonl", "++++-");
    let status = |arguments: &str| check(&shell, arguments).status.unwrap();
    assert_eq!(
        ["0.8", "0.81", "80"].map(|least| status(&format!("log.jsonl --fail-under {least}"))),
        [0, 3, 2]
    );
    shell.write("struck.csv", "answer,context\n~~It sank.~~,It left.");
    assert_eq!(status("struck.csv --fail-under 0"), 3);
    shell.write("broken.csv", "answer,context\nIt left.,It left.\n,It left.");
    assert_eq!(status("broken.csv --fail-under 0.5"), 1);
    shell.write("both.csv", "answer,context\nIt left.,\n,It left.");
    assert_eq!(status("both.csv --fail-under 0.5"), 3);
}

#[test]
fn a_baseline_is_compared_answer_by_answer() {
    let shell = Shell::isolated();
    write_log(&shell, "old.jsonl", "+++++++-+");
    write_log(&shell, "new.jsonl", "-------+++");
    let baseline = check(&shell, "new.jsonl --baseline old.jsonl --summary --json")
        .lines()
        .remove(0)["baseline"]
        .take();
    assert_eq!(
        json!(["pairs", "unpaired", "better", "p"].map(|it| &baseline[it])),
        json!([9, 1, 1, 18.0 / 256.0])
    );
    assert_eq!(
        baseline["worse"][6],
        json!({ "id": "q6", "question": null, "before": 1.0, "after": 0.0 })
    );
    assert_says(
        &check(&shell, "new.jsonl --baseline old.jsonl").stdout,
        &["could be chance (p = 0.070)", "7 worse"],
    );
}

#[test]
fn with_documents_every_row_is_checked_against_those_alone() {
    let shell = Shell::isolated();
    write_log(&shell, "log.jsonl", "+-");
    shell.write("bare.csv", format!("Export\n\nAnswer\n{FACTS}\n{FACTS}\n"));
    shell.write("pool.md", FACTS);
    for log in ["log.jsonl", "bare.csv"] {
        let lines = check(&shell, &format!("{log} --against pool.md --json")).lines();
        assert_eq!(
            Vec::from_iter(lines.iter().map(|it| &it["evidence"][0]["source"])),
            ["pool.md"; 4]
        );
    }
    assert_says(&check(&shell, "bare.csv").stderr, &["--against"]);
}

#[test]
fn a_quote_says_which_context_it_is_from() {
    let shell = Shell::isolated();
    let named = |text: &str| json!({ "text": text, "source": "pool.pdf" });
    let rows =
        [json!(["Rain fell.", FACTS]), json!([named("Rain fell."), named(FACTS)]), json!(FACTS)];
    let rows = rows.map(|contexts| json!({ "answer": FACTS, "contexts": contexts }).to_string());
    shell.write("log.jsonl", rows.join("\n"));
    let lines = check(&shell, "log.jsonl --json").lines();
    let sources = Vec::from_iter(lines.iter().step_by(2).map(|it| &it["evidence"][0]["source"]));
    assert_eq!(sources, ["context 2", "pool.pdf (2)", "premise"]);
}

#[test]
fn the_sheet_keeps_the_users_columns_and_the_report_leads_with_the_worst() {
    let shell = Shell::isolated();
    write_log(&shell, "log.jsonl", "+-");
    let arguments = "log.jsonl --out out.csv --report report.html";
    assert_eq!(check(&shell, arguments).status, Some(0));
    let [sheet, report] =
        ["out.csv", "report.html"].map(|name| String::from_utf8(shell.read(name)).unwrap());
    assert!(sheet.starts_with(
        "\u{feff}id,bot,answer,contexts,verdict,faithfulness,claims,faults,quotes,error\nq0,'=one,"
    ));
    assert_says(
        &sheet,
        &[",supported,1.0,2,,,\n", "[],unsupported,0.0,2,\"The pool opens at **six**.\nLockers"],
    );
    let parts = [
        "bundle-2",
        "<dt>Date</dt><dd>2",
        "Faithfulness",
        "<svg",
        "the worst first",
        " q1",
        "<strong>six</strong>",
        " q0",
    ];
    let places = parts.map(|part| report.find(part).expect(part));
    assert!(places.is_sorted(), "{places:?}");

    assert_says(&check(&shell, arguments).stderr, &["--overwrite"]);
    assert_eq!(check(&shell, &format!("{arguments} --overwrite")).status, Some(0));
    let summary = |log: &str| check(&shell, &format!("{log} --summary --json")).lines();
    assert_eq!(summary("out.csv"), summary("log.jsonl"));
}

#[test]
fn a_run_that_was_killed_goes_on_and_leaves_nothing_once_it_has_ended() {
    let shell = Shell::isolated();
    let row = |gate: usize| {
        json!({ "answer": format!("Gate {gate} is open."), "context": "The gates are shut." })
            .to_string()
    };
    // Its lines are more than a pipe holds, so it cannot end before it is killed.
    shell.write("log.jsonl", Vec::from_iter((0..600).map(row)).join("\n"));
    let cache = shell.path("cache");
    let command = || {
        let mut command = shell.command(&[
            "check",
            "--pairs",
            "log.jsonl",
            "--json",
            "--model",
            &fixture("formats/bundle-2"),
        ]);
        command.env("SEQUITUR_CACHE", &cache);
        command
    };
    let whole = Outcome::of(&mut command());
    let mut child = command().stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = Outcome::of(&mut command());
    assert_eq!(resumed.stdout, whole.stdout);
    assert_eq!([&whole, &resumed].map(|it| it.stderr.contains("Going on")), [false, true]);
    let left = fs::read_dir(cache.join("checks")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(left.filter(|name| !name.to_string_lossy().starts_with(".tmp")).count(), 0);
}
