//! People's own files, in and out.

use std::fs::{self, File};
use std::io::Write;

use sequitur::{Corpus, ReadOptions};
use serde_json::{Value, json};
use tests::{Outcome, Shell, assert_says, data, fixture};

/// The last has its texts as plain bytes, in columns that LZ4 and Brotli compressed.
const FORMATS: [&str; 10] =
    ["csv", "tsv", "jsonl", "json", "xml", "xlsx", "xls", "ods", "parquet", "bytes.parquet"];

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
        let mut figures = shell.json(&["eval", &sample(format), "-m", "bcbi", "--by", "remark"]);
        figures[0]["file"].take();
        (shell.json(&["predict", &sample(format), "-m", "bcbi"]), figures)
    });
    assert_eq!(
        (&results[0].0[0]["id"], &results[0].1[0]["by"]["=1+1"]["n"]),
        (&json!("007"), &json!(1))
    );
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_spreadsheet_keeps_the_users_columns_and_runs_no_formula() {
    let shell = Shell::isolated();
    for out in ["out.xlsx", "out.csv"] {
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
            let weights =
                column(&shell, out, "weight").into_iter().map(|n| n.parse::<f64>().unwrap());
            assert_eq!(Vec::from_iter(weights), [1.5, -2.0, 0.25, 3.0]);
            assert_eq!(column(&shell, out, "remark")[..2], ["=1+1", "@home"]);
            assert_eq!(
                column(&shell, out, "different-digits")[..2],
                ["abstains", "not_entailment"]
            );
        }
    }
    assert_says(
        &String::from_utf8(shell.read("out.csv")).unwrap(),
        &["\u{feff}id,", ",'=1+1,", ",'@home,"],
    );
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
fn a_pair_that_predict_fails_on_fails_alone_in_eval_and_fails_inspect() {
    let shell = Shell::isolated();
    for bad_row in [",b,yes", "a,#N/A,no", "a,b,c,yes"] {
        shell
            .write("in.csv", format!("premise,hypothesis,label\na b,a b,yes\n{bad_row}\na,b,no\n"));
        let outcomes = [&["predict", "-m", "bayes"][..], &["eval", "-m", "bayes"], &["inspect"]]
            .map(|command| shell.run(&[command, &["in.csv", "--json"]].concat()));
        for outcome in &outcomes {
            assert_eq!(outcome.status, Some(1), "{outcome:?}");
            assert_says(&outcome.stderr, &["1 of 3 pairs could not be judged", "Pair 2"]);
        }
        assert_eq!([&outcomes[1].lines()[0]["n"], &outcomes[2].lines()[0]["broken"]], [2, 1]);
    }
}

#[test]
fn a_damaged_binary_file_is_an_error_and_never_a_panic() {
    let shell = Shell::isolated();
    let mut rng = fastrand::Rng::with_seed(3);
    for format in ["parquet", "xls"] {
        for _ in 0..40 {
            let mut bytes = fs::read(sample(format)).unwrap();
            for _ in 0..8 {
                let at = rng.usize(8..bytes.len());
                bytes[at] = rng.u8(..);
            }
            shell.write("in", bytes);
            let outcome = shell.run(&["inspect", "in"]);
            assert!(
                matches!(outcome.status, Some(0 | 1)) && !outcome.stderr.contains("panic"),
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_model_that_no_method_uses_is_refused() {
    let shell = Shell::isolated();
    for (model, method) in
        [("tiny-bert", "roberta"), ("formats/bcbi-run-1", "bcbi"), ("formats/cnn-run-1", "cnn")]
    {
        let error =
            shell.error(&["predict", &sample("csv"), "-m", "bayes", "--model", &fixture(model)]);
        assert_says(&error, &[&format!("Use -m {method},")]);
    }
    assert_says(
        &shell.error(&["pack", "--out", "tables", "--model", &fixture("tiny-bert")]),
        &["export"],
    );
}

#[test]
fn another_language_is_noticed_in_any_row() {
    let shell = Shell::isolated();
    let english = "The children are playing in the garden.,Nobody is in the house.,no\n";
    let portuguese = "As crianças estão brincando no jardim.,Não há ninguém em casa.,no\n";
    shell.write("in.csv", format!("t,h,label\n{}{}", english.repeat(90), portuguese.repeat(10)));
    for command in ["predict", "eval"] {
        let remarks = shell.run(&[command, "in.csv", "-m", "longer-hypothesis"]).stderr;
        assert_says(&remarks, &["In 10 of 100 pairs the text looks like Portuguese"]);
    }
}

#[test]
fn no_label_or_column_commands_the_terminal() {
    let shell = Shell::isolated();
    let rows = "a b,c,\u{1b}[2Jham,\u{1b}[31m\nd e,f,spam,x\n".repeat(4);
    shell.write("in.csv", format!("t,h,label,\u{1b}]0;kind\n{rows}"));
    shell.train("in.csv", "tiny-bert", "--task labels --max-steps 1 --out run");
    let outcome = shell.run(&["eval", "in.csv", "--model", "run", "--by", "\u{1b}]0;kind"]);
    assert_says(&outcome.stdout, &["Confusion", "[2Jham"]);
    assert!(
        !outcome.stdout.contains('\u{1b}') && !outcome.stderr.contains('\u{1b}'),
        "{outcome:?}"
    );
}

#[test]
fn every_limit_refuses_and_can_be_moved() {
    let shell = Shell::isolated();
    let cases = [
        ("csv", "--max-chars", "30"),
        ("tsv", "--max-record", "60"),
        ("xml", "--max-depth", "2"),
        ("xlsx", "--max-workbook", "9000"),
        ("xls", "--max-workbook", "900"),
        ("parquet", "--max-record", "60"),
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
        let found =
            shell.run(&["inspect", "--json", data.join(file).to_str().unwrap()]).lines().remove(0);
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
        // Four of FraCaS's problems have no hypothesis.
        assert_eq!(found["broken"], if file.contains("fracas") { 4 } else { 0 }, "{file}");
    }
}
