//! `svm` on the command line. `SEQUITUR_DATA` turns on the tests that read ASSIN.

use std::fs;

use tests::{Shell, assert_says, column, data, fixture, repository};

/// With a taxonomy of three words in its cache.
fn shell() -> Shell {
    let shell = Shell::isolated();
    fs::copy(fixture("formats/taxonomy-1.bin"), shell.path("cache/tables/taxonomy.bin")).unwrap();
    shell
}

#[test]
fn it_is_fitted_on_any_file_and_then_measured() {
    let shell = shell();
    let pairs = fixture("pairs-pt.tsv");
    shell.json(&["train", &pairs, "-m", "svm", "--out", "run"]);
    let outcome = shell.run(&["eval", &pairs, "-m", "svm", "--model", "run", "--json"]);
    assert_eq!(column(&outcome.lines(), "accuracy"), [1.0]);
    assert_says(&outcome.stderr, &["12", "training pairs"]);
}

#[test]
fn classify_lists_each_feature_and_a_long_text_is_an_abstention() {
    let shell = shell();
    let text = shell
        .run(&["classify", "O cachorro latiu 3 vezes.", "O cachorro latiu.", "-m", "svm"])
        .stdout;
    assert_says(&text, &["svm: entailment", "ROUGE-L: 1.00", "WordNet, by Lesk"]);
    let text = shell.run(&["classify", &"palavra ".repeat(201), "Uma.", "-m", "svm"]).stdout;
    assert_says(&text, &["abstains", "200 words"]);
}

#[test]
fn offline_it_names_what_it_lacks() {
    let error = Shell::isolated().error(&["classify", "Chove.", "Chove.", "-m", "svm"]);
    assert_says(&error, &["own-pt", "--offline"]);
}

/// The two sources of WordNet differ in one link, so the weights need not match to the last digit.
#[test]
fn what_ships_is_what_training_fits() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    let fitted = shell.json(&["train", "-m", "svm", "--test", "assin-ptbr-test", "--out", "run"]);
    let shipped = repository("static/svm");
    let shipped = &shell.json(&[
        "eval",
        "assin-ptbr-test",
        "-m",
        "svm",
        "--model",
        shipped.to_str().unwrap(),
    ]);
    for measure in ["accuracy", "macro_f1"] {
        let [fitted, shipped] = [column(&fitted, measure)[1], column(shipped, measure)[0]];
        assert!((fitted - shipped).abs() < 0.005, "{fitted} {shipped}");
    }
}

#[test]
fn reproduce_has_every_row_under_every_protocol() {
    let Some(_) = data() else { return };
    let outcome = Shell::connected().run(&["reproduce", "assin", "--seeds", "1", "--json"]);
    let (rows, readings): (Vec<_>, Vec<_>) =
        outcome.lines().into_iter().partition(|row| row["table"] == "1");
    assert_eq!((readings.len(), &readings[0]["paper"]), (24, &rows[0]["paper"]));
    assert!(outcome.stderr.contains("of the paper's: none."), "{}", outcome.stderr);
    assert_eq!((rows.len(), &rows[9]["row"]), (10, &"lexical + path".into()));
    for row in &rows {
        let f = |source: &str| row[source]["f"].as_f64().unwrap();
        let ours = ["paper", "leak_free", "test_pt", "test_br"];
        assert!(ours.iter().all(|source| f(source) > f("published")), "{row}");
    }
}
