//! What each release stored still opens, and means what it meant.
//!
//! Nothing under `fixtures/formats` is ever rewritten. A new format version gets a new folder.

use std::fs;

use sequitur::{Idf, Method, Pair, Parameters, WordNet, Workbench};
use serde_json::Value;
use tests::{
    Shell, analyser, assert_only_known_misses, assert_says, column, copy_folder, distance, fixture,
    tables, workbench,
};

/// Stored runs name their base as a hub model, which this one's cache supplies.
fn shell_with_base() -> Shell {
    let shell = Shell::isolated();
    copy_folder(fixture("tiny-roberta"), shell.path("cache/hub/fixtures/tiny-roberta"));
    shell
}

/// A list of numbers from one of the files that record what the fixtures gave.
fn recorded(file: &str, name: &str) -> Vec<f64> {
    let all: Value = serde_json::from_slice(&fs::read(fixture(file)).unwrap()).unwrap();
    serde_json::from_value(all[name].clone()).unwrap()
}

/// The probability of entailment on each of `predict`'s lines: 1 or 0 where a rule decided.
fn entailment(lines: &[Value]) -> Vec<f64> {
    let certain = |line: &Value| f64::from(line["label"] == "entailment");
    lines
        .iter()
        .map(|line| line["scores"]["entailment"].as_f64().unwrap_or(certain(line)))
        .collect()
}

/// How far a model's verdicts are from those that the file `record` has for its method.
fn drift(shell: &Shell, model: &str, method: &str, record: &str) -> f64 {
    let lines = shell.json(&["predict", &fixture("pairs.xml"), "-m", method, "--model", model]);
    distance(&entailment(&lines), &recorded(record, method))
}

fn assert_same_verdicts(shell: &Shell, model: &str, method: &str) {
    assert!(drift(shell, model, method, "formats/entailment-1.json") < 2e-3, "{model}");
}

#[test]
fn bundle_version_1() {
    assert_same_verdicts(&Shell::isolated(), &fixture("formats/bundle-1"), "roberta");
}

/// Its arithmetic is the same on every processor, so there is little to allow for.
#[test]
fn bundle_version_2() {
    let bundle = fixture("formats/bundle-2");
    assert!(drift(&Shell::isolated(), &bundle, "roberta", "formats/bundle-2.json") < 1e-4);
}

#[test]
fn bundle_version_3() {
    let bundle = fixture("formats/bundle-3");
    assert!(drift(&Shell::isolated(), &bundle, "roberta", "formats/entailment-2.json") < 2e-3);
}

/// It has codes of every width.
#[test]
fn bundle_version_4() {
    let bundle = fixture("formats/bundle-4");
    assert!(drift(&Shell::isolated(), &bundle, "roberta", "formats/bundle-4.json") < 1e-4);
}

/// It names its base by the way to it, since the absolute path is of another computer.
#[test]
fn roberta_run_version_2() {
    let run = fixture("formats/roberta-run-2");
    assert!(drift(&Shell::isolated(), &run, "roberta", "formats/entailment-2.json") < 2e-3);
}

#[test]
fn parameters_version_2() {
    let run = fixture("formats/bayes-run-2");
    assert!(drift(&Shell::isolated(), &run, "bayes", "formats/entailment-2.json") < 1e-5);
}

#[test]
fn a_changed_number_in_a_stored_model_is_noticed() {
    let cases = [
        ("bundle-3", "manifest.json", "roberta", "\"temperature\": "),
        ("roberta-run-2", "run.json", "roberta", "\"temperature\": "),
        ("bayes-run-2", "parameters.json", "bayes", "\"lexical_overlap_threshold\": 0."),
    ];
    for (model, file, method, number) in cases {
        let shell = Shell::isolated();
        copy_folder(fixture(&format!("formats/{model}")), shell.path("model"));
        let path = format!("model/{file}");
        let sound = String::from_utf8(shell.read(&path)).unwrap();
        shell.write(&path, sound.replace(number, &format!("{number}1")));
        let error = shell.error(&["classify", "a", "b", "-m", method, "--model", "model"]);
        assert_says(&error, &[file, "changed since it was written"]);
    }
}

#[test]
fn roberta_run_version_1() {
    let shell = shell_with_base();
    let run = fixture("formats/roberta-run-1");
    assert_same_verdicts(&shell, &run, "roberta");
    shell.json(&["export", &run, "--out", "bundle"]);
    assert_same_verdicts(&shell, "bundle", "roberta");
}

#[test]
fn new_heads_version_1() {
    let shell = shell_with_base();
    let cases = [
        ("scores-run-1", "/score", 1e-2),
        ("labels-run-1", "/scores/spam", 3e-3),
        ("labels-bundle-1", "/scores/spam", 3e-3),
        ("labels-exported-1", "/scores/spam", 2e-4),
    ];
    for (model, answer, tolerance) in cases {
        let path = fixture(&format!("formats/{model}"));
        let lines = shell.json(&["predict", &fixture("pairs.xml"), "--model", &path]);
        let found = Vec::from_iter(lines.iter().filter_map(|line| line.pointer(answer)?.as_f64()));
        let stored = recorded("formats/training-1.json", model);
        assert!(distance(&found, &stored) < tolerance, "{model}");
    }
}

#[test]
fn job_and_checkpoint_version_1() {
    let shell = shell_with_base();
    copy_folder(fixture("formats/job-1"), shell.path("run"));
    let losses = column(&shell.json(&["train", "--resume", "run"]), "loss");
    assert!(distance(&losses, &recorded("formats/training-1.json", "job-1")) < 1e-3, "{losses:?}");
}

/// It starts from an adapter of its own, and holds the difference between neutral and contradiction.
#[test]
fn job_version_2() {
    let shell = shell_with_base();
    copy_folder(fixture("formats/job-2"), shell.path("run"));
    let losses = column(&shell.json(&["train", "--resume", "run"]), "loss");
    assert!(distance(&losses, &recorded("formats/training-2.json", "job-2")) < 1e-3, "{losses:?}");
}

#[test]
fn study_version_1() {
    let shell = Shell::isolated();
    copy_folder(fixture("formats/study-1"), shell.path("study"));
    assert_says(&shell.run(&["train", "--resume", "study"]).stdout, &["has finished"]);
    assert_says(&shell.error(&["classify", "a", "b", "--model", "study"]), &["several runs"]);
}

#[test]
fn transparent_runs_version_1() {
    for method in ["bayes", "bcbi", "bacbi"] {
        assert_same_verdicts(
            &Shell::isolated(),
            &fixture(&format!("formats/{method}-run-1")),
            method,
        );
    }
}

#[test]
fn glassbox_run_version_1() {
    let run = fixture("formats/glassbox-run-1");
    let lines = Shell::isolated().json(&[
        "predict",
        &fixture("pairs.xml"),
        "-m",
        "glassbox",
        "--model",
        &run,
    ]);
    let both = entailment(&lines).into_iter().zip(recorded("formats/glassbox-1.json", "glassbox"));
    let moved = both.zip(1..).filter(|((found, recorded), _)| (found - recorded).abs() >= 2e-3);
    assert_only_known_misses("glassbox run 1", moved.map(|(_, pair)| format!("pair {pair}")));
}

#[test]
fn svm_run_and_taxonomy_version_1() {
    let shell = Shell::isolated();
    let run = fixture("formats/svm-run-1");
    fs::copy(fixture("formats/taxonomy-1.bin"), shell.path("cache/tables/taxonomy.bin")).unwrap();
    let lines = shell.json(&["predict", &fixture("pairs-pt.tsv"), "-m", "svm", "--model", &run]);
    let margin = |line: &Value| column(line["evidence"].as_array().unwrap(), "weight").iter().sum();
    let margins: Vec<f64> = lines.iter().map(margin).collect();
    assert!(distance(&margins, &recorded("formats/svm-1.json", "svm")) < 1e-5);
}

#[test]
fn word_table_version_1() {
    let read = |file| fs::read(fixture(file)).unwrap();
    let idf = Idf::from_bytes(&read("formats/idf-1.txt")).unwrap();
    let parameters = Parameters::from_bytes(&read("formats/bayes-run-1/parameters.json")).unwrap();
    let pair = Pair::new("the cat saw the heron", "the cat saw").unwrap();
    let bayes = Method::named("bayes").unwrap();
    let verdict = Workbench::new(idf)
        .with_parameters(parameters)
        .with_analyser(analyser())
        .judge(&pair, &[bayes])
        .remove(0)
        .unwrap();
    let rarest = verdict.evidence.iter().find(|evidence| evidence.note.contains("rare")).unwrap();
    assert!(rarest.spans.iter().any(|span| span.text(&pair) == "heron"), "{rarest:?}");
}

#[test]
fn wordnet_version_1() {
    let wordnet =
        WordNet::from_bytes(&fs::read(fixture("formats/wordnet-1.bin")).unwrap()).unwrap();
    let pair = Pair::new("Ana feeds a dog.", "Ana feeds a pet.").unwrap();
    let verdict = workbench()
        .with_wordnet(wordnet)
        .judge(&pair, &[Method::named("triple-inclusion").unwrap()])
        .remove(0);
    assert!(verdict.unwrap().evidence[0].note.contains("“dog” is a kind of “pet”"));
}

/// The file is too large to commit and is not ours, so its hash stands for it.
#[test]
fn analyser_version_1() {
    let bytes = fs::read(tables().join("analyser.bin")).unwrap();
    assert!(bytes.starts_with(&fs::read(fixture("formats/analyser-1.header")).unwrap()));
}

#[test]
fn relations_run_and_vectors_version_1() {
    let shell = Shell::isolated();
    let run = fixture("formats/relations-run-1");
    fs::copy(fixture("formats/vectors-1.bin"), shell.path("cache/tables/vectors.bin")).unwrap();
    let pairs = fixture("pairs.xml");
    let lines = shell.json(&["predict", &pairs, "-m", "relations", "--model", &run]);
    let stored = recorded("formats/relations-1.json", "relations");
    assert!(distance(&column(&lines, "score"), &stored) < 1e-4);
}

#[test]
fn network_version_1() {
    for method in ["cnn", "bilstm"] {
        let sentences = fixture("sentences-pt.tsv");
        let run = fixture(&format!("formats/{method}-run-1"));
        let lines = Shell::isolated().json(&["predict", &sentences, "-m", method, "--model", &run]);
        let scores = Vec::from_iter(lines.iter().map(|line| line["scores"].clone()));
        assert!(
            distance(&column(&scores, "acceptable"), &recorded("formats/networks-1.json", method))
                < 1e-4
        );
    }
}
