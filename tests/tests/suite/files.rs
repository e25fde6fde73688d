//! People's own files, in and out.

use std::fs::{self, File};
use std::io::Write;

use sequitur::{Corpus, ReadOptions};
use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, data, fixture};

const FORMATS: [&str; 5] = ["csv", "tsv", "jsonl", "xml", "xlsx"];

fn sample(format: &str) -> String {
    fixture(&format!("samples/pairs.{format}"))
}

/// A column of a file that `predict` wrote.
fn column(shell: &Shell, file: &str, name: &str) -> Vec<String> {
    let corpus =
        Corpus::read(File::open(shell.path(file)).unwrap(), &ReadOptions::default()).unwrap();
    corpus.records.iter().map(|record| record.field(name).unwrap().into_owned()).collect()
}

#[test]
fn every_format_gives_the_same_verdicts_and_figures() {
    let shell = Shell::isolated();
    let results = FORMATS.map(|format| {
        let mut figures = shell.json(&["eval", &sample(format), "-m", "bcbi", "--by", "weight"]);
        figures[0]["file"].take();
        (shell.json(&["predict", &sample(format), "-m", "bcbi"]), figures)
    });
    assert_eq!(
        (&results[0].0[0]["id"], &results[0].1[0]["by"]["1.5"]["n"]),
        (&json!("007"), &json!(1))
    );
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_spreadsheet_keeps_the_users_columns_and_runs_no_formula() {
    let shell = Shell::isolated();
    for (out, remarks) in [("out.xlsx", ["=1+1", "@home"]), ("out.csv", ["'=1+1", "'@home"])] {
        for format in FORMATS {
            let outcome = shell.run(&[
                "predict",
                &sample(format),
                "-m",
                "different-digits",
                "--out",
                out,
                "--overwrite",
            ]);
            assert_eq!(outcome.status, Some(0), "{outcome:?}");
            assert_eq!(column(&shell, out, "id"), ["007", "008", "009", "010"]);
            assert_eq!(column(&shell, out, "weight"), ["1.5", "-2", "0.25", "3"]);
            assert_eq!(column(&shell, out, "remark")[..2], remarks);
            assert_eq!(
                column(&shell, out, "different-digits")[..2],
                ["abstains", "not_entailment"]
            );
        }
    }
    let outcome = shell.run(&["predict", &sample("csv"), "-m", "bayes", "--format", "jsonl"]);
    assert_eq!(outcome.lines()[0]["columns"]["remark"], "=1+1");
}

#[test]
fn a_late_column_and_a_broken_line_from_a_pipe_are_both_kept() {
    let shell = Shell::isolated();
    shell.write("in", "{\"id\":1,\"t\":\"a\",\"h\":\"b\"}\n{oops\n{\"id\":1,\"t\":\"a\",\"h\":\"b\",\"late\":\"yes\"}");
    let mut command = shell.command(&["predict", "-", "-m", "bayes", "--out", "out.csv"]);
    let outcome = Outcome::of(command.stdin(File::open(shell.path("in")).unwrap()));
    assert_eq!(outcome.status, Some(1));
    assert_says(&outcome.stderr, &["1 of 3 pairs could not be judged", "repeat an earlier id"]);
    assert_eq!(column(&shell, "out.csv", "late"), ["", "", "yes"]);
    assert_says(&column(&shell, "out.csv", "error")[1], &["Line 2", "malformed JSON"]);
    assert_says(&fs::read_to_string(shell.path("out.csv")).unwrap(), &["{oops"]);
}

#[test]
fn a_failure_leaves_the_earlier_output_and_the_input_alone() {
    let shell = Shell::isolated();
    shell.write("out.xlsx", "earlier");
    shell.write("in.csv", format!("premise,hypothesis\na,b\n{},b", "a".repeat(40_000)));
    let predict = |out| {
        shell.error(&["predict", "in.csv", "-m", "longer-hypothesis", "--out", out, "--overwrite"])
    };
    assert_says(&predict("out.xlsx"), &["pair 2", "Write CSV instead"]);
    assert_says(&predict("./in.csv"), &["being read"]);
    let error = shell.error(&["predict", "in.csv", "-m", "bayes", "--json", "--out", "out.xlsx"]);
    assert_says(&error, &["Leave --json out"]);
    assert_eq!(fs::read(shell.path("out.xlsx")).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), 3, "no draft is left");
}

#[test]
fn no_file_is_replaced_unasked_and_no_input_ever() {
    let (shell, text) = (Shell::isolated(), "premise,hypothesis,label\na,b,yes\n");
    shell.write("a.csv", text);
    shell.write("b.csv", text);
    for [command, flag] in [["predict", "--out"], ["eval", "--report"]] {
        assert_says(
            &shell.error(&[command, flag, "a.csv", "b.csv", "-m", "bayes"]),
            &["exists", "--overwrite"],
        );
        let mut piped = shell.command(&[command, flag, "a.csv", "-", "-m", "bayes", "--overwrite"]);
        let outcome = Outcome::of(piped.stdin(File::open(shell.path("a.csv")).unwrap()));
        assert_says(&outcome.stderr, &["a.csv is being read"]);
        assert_eq!(shell.read("a.csv"), text.as_bytes());
    }
}

#[test]
fn another_programs_folder_is_no_run_to_overwrite() {
    let shell = Shell::isolated();
    fs::create_dir(shell.path("mine")).unwrap();
    shell.write("mine/job.json", r#"{"name": "nightly"}"#);
    shell.write("mine/README.md", "Mine.");
    let error =
        shell.error(&["train", &sample("csv"), "-m", "bayes", "--out", "mine", "--overwrite"]);
    assert_says(&error, &["job.json is not that of a run"]);
    assert_eq!(shell.read("mine/README.md"), b"Mine.");
}

#[test]
fn numbered_labels_need_a_map_to_be_measured_but_not_to_be_predicted() {
    let shell = Shell::isolated();
    shell.write("in.csv", "premise,hypothesis,label\na b,a b,0\na,b,2\na,c,-1\n");
    assert_says(&shell.error(&["eval", "in.csv"]), &["Line 2", "--labels"]);
    assert_eq!(shell.json(&["predict", "in.csv", "-m", "bayes"]).len(), 3);
    let outcome = shell.run(&[
        "eval",
        "in.csv",
        "-m",
        "bayes",
        "--json",
        "--labels",
        "-1=skip,0=entailment,2=contradiction",
    ]);
    assert_says(&outcome.stderr, &["1 of 3 pairs have no agreed label"]);
    assert_eq!(outcome.lines()[0]["n"], 2);
}

#[test]
fn every_limit_refuses_and_can_be_moved() {
    let shell = Shell::isolated();
    let cases = [
        ("csv", "--max-chars", "30"),
        ("tsv", "--max-record", "60"),
        ("xml", "--max-depth", "2"),
        ("xlsx", "--max-workbook", "9000"),
    ];
    for (format, flag, limit) in cases {
        let message =
            shell.error(&["predict", &sample(format), "-m", "longer-hypothesis", flag, limit]);
        assert_says(&message, &[&format!("limit of {limit}")]);
    }
    shell.write("long.csv", format!("premise,hypothesis\n{},b", "a".repeat(100_001)));
    shell.json(&["predict", "long.csv", "-m", "longer-hypothesis", "--max-chars", "200000"]);
}

#[test]
fn a_workbook_that_understates_its_size_is_still_refused() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 0x10_0000]).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(4).position(|size| size == [0, 0, 0x10, 0]) {
        bytes[at..at + 4].copy_from_slice(&[9, 0, 0, 0]);
    }
    let shell = Shell::isolated();
    shell.write("bomb.xlsx", bytes);
    assert_says(
        &shell.error(&["inspect", "bomb.xlsx", "--max-workbook", "100000"]),
        &["bomb.xlsx", "workbook"],
    );
}

#[test]
fn eval_warns_of_training_pairs_however_they_are_spelt() {
    let shell = Shell::isolated();
    shell.json(&["train", &sample("xlsx"), "-m", "bcbi", "--out", "run"]);
    shell.write(
        "in.csv",
        "t,h,label\nA STORM closed the harbour,The harbour was closed!,yes\na,b,no",
    );
    let outcome =
        shell.run(&["eval", "in.csv", "--json", "-m", "bcbi", "-m", "bayes", "--model", "run"]);
    assert_says(&outcome.stderr, &["1 of 2 pairs are among the training pairs of bcbi,"]);
    let lines = outcome.lines();
    assert_eq!([&lines[0]["training_overlap"], &lines[1]["training_overlap"]], [1, 0]);
    assert_eq!(lines[0]["mcnemar"]["bayes"]["n"], 2);
}

#[test]
fn the_report_stands_alone_and_shows_markup_as_text() {
    let shell = Shell::isolated();
    shell.write("in.csv", "t,h,label,<i>\n<img src=x> has 4,<script>alert(5)</script>,yes,<u>\n");
    shell.json(&[
        "eval",
        "in.csv",
        "-m",
        "different-digits",
        "-m",
        "bayes",
        "--by",
        "<i>",
        "--report",
        "report.html",
    ]);
    let report = fs::read_to_string(shell.path("report.html")).unwrap();
    assert_says(&report, &["<svg", "&lt;img src=x&gt; has <mark>4</mark>", "McNemar"]);
    assert!(
        ["<img", "<script", "<link", "<i>", "<u>", "url("]
            .iter()
            .all(|part| !report.contains(part))
    );
}

#[test]
fn every_public_corpus_loads_with_its_published_counts() {
    let Some(data) = data() else { return };
    let shell = Shell::isolated();
    let table = include_str!("../../fixtures/corpus-counts.txt");
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let (file, expected) = line.split_once(' ').unwrap();
        let found = shell.json(&["inspect", data.join(file).to_str().unwrap()]).remove(0);
        let count = |entry: &Value| {
            format!(
                " {}:{}={}",
                entry["value"].as_str().unwrap(),
                entry["label"].as_str().unwrap_or("-"),
                entry["records"]
            )
        };
        let mut labels: Vec<_> = found["labels"].as_array().unwrap().iter().map(count).collect();
        labels.sort();
        assert_eq!(
            format!("{} scored={}{}", found["records"], found["scored"], labels.concat()),
            expected,
            "{file}"
        );
        assert_eq!(found["broken"], 0, "{file}");
    }
}
