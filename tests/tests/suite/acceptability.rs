//! `cnn` and `bilstm` on the command line. `SEQUITUR_DATA` turns on the test that reads CoLA.

use std::fs;

use axum::Router;
use axum::routing::post;
use tests::{Shell, assert_says, column, fixture, on_loopback};

fn train(shell: &Shell, method: &str, flags: &str) -> Vec<serde_json::Value> {
    let sentences = fixture("sentences-pt.tsv");
    let vectors = fixture("vectors-pt.txt");
    let start = ["train", &sentences, "-m", method, "--vectors", &vectors, "--epochs", "30"];
    shell.json(&[&start[..], &Vec::from_iter(flags.split(' '))].concat())
}

#[test]
fn each_learns_word_order_and_its_bundle_stands_alone() {
    for method in ["cnn", "bilstm"] {
        let shell = Shell::isolated();
        let scores = train(&shell, method, "--held-out 0 --device cpu --out run");
        assert_eq!(column(&scores, "accuracy"), [1.0], "{method}");
        train(&shell, method, "--held-out 0 --device cpu --out again");
        assert!(shell.read("run/network.bin") == shell.read("again/network.bin"));

        shell.json(&["export", "run", "--out", "bundle"]);
        fs::remove_dir_all(shell.path("run")).unwrap();
        let text =
            shell.run(&["classify", "🦊 Dorme gato o!", "-m", method, "--model", "bundle"]).stdout;
        assert_says(&text, &["unacceptable", "Without “Dorme”", "Without “o”"]);
    }
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn they_train_on_wgpu_too() {
    for method in ["cnn", "bilstm"] {
        let scores = train(&Shell::isolated(), method, "--held-out 0 --device gpu --out run");
        assert_eq!(column(&scores, "accuracy"), [1.0], "{method}");
    }
}

#[test]
fn a_words_effect_is_what_the_log_odds_lose_without_it() {
    let shell = Shell::isolated();
    let run = fixture("formats/bilstm-run-1");
    let judge = |text| shell.json(&["classify", text, "-m", "bilstm", "--model", &run]).remove(0);
    let odds = |text| {
        let scores = &judge(text)["scores"];
        (scores["acceptable"].as_f64().unwrap() / scores["unacceptable"].as_f64().unwrap()).ln()
    };
    let effects = column(judge("O gato dorme.")["evidence"].as_array().unwrap(), "weight");
    assert!((effects[1] - (odds("O gato dorme.") - odds("O dorme."))).abs() < 1e-4);
    assert_eq!(column(judge("Gato")["evidence"].as_array().unwrap(), "weight").len(), 1);
    assert_says(&judge("?!").to_string(), &["abstention", "1 to 100 words"]);
}

#[test]
fn what_cannot_work_is_named() {
    let shell = Shell::isolated();
    let sentences = fixture("sentences-pt.tsv");
    assert_says(&shell.error(&["train", &sentences, "-m", "cnn", "--rank", "4"]), &["--rank"]);
    assert_says(
        &shell.error(&["train", &fixture("pairs.xml"), "-m", "cnn"]),
        &["labelled for entailment"],
    );
    assert_says(&shell.error(&["classify", "Chove."]), &["paraphrase-multilingual", "--offline"]);

    tests::copy_folder(fixture("formats/cnn-run-1"), shell.path("run"));
    fs::copy(fixture("formats/vectors-1.bin"), shell.path("run/vectors.bin")).unwrap();
    let error = shell.error(&["classify", "Chove.", "-m", "cnn", "--model", "run"]);
    assert_says(&error, &["vectors.bin", "vectors-pt.txt"]);
}

#[test]
fn a_site_never_takes_one_networks_vectors_for_the_others() {
    let shell = Shell::isolated();
    let vectors = fs::read_to_string(fixture("vectors-pt.txt")).unwrap();
    shell.write("vectors-pt.txt", vectors.replace("gato", "lobo"));
    let sentences = fixture("sentences-pt.tsv");
    let flags = "-m cnn --vectors vectors-pt.txt --device cpu --out run".split(' ');
    shell.json(&Vec::from_iter(["train", &sentences].into_iter().chain(flags)));
    let [bundle, bilstm] = ["formats/bundle-2", "formats/bilstm-run-1"].map(fixture);
    let site = ["site", "--out", "site", "--model", &bundle, "--model", &bilstm, "--model", "run"];
    assert_says(&shell.run(&site).stderr, &["different vectors, both named vectors-pt.txt"]);
}

#[test]
fn reproduce_scores_a_named_corpus_and_a_named_language_tool() {
    let check = async |form: String| match form.contains("pt-BR") && form.ends_with("+o.") {
        true => r#"{"matches": [{}]}"#,
        false => r#"{"matches": []}"#,
    };
    let (url, _runtime) = on_loopback(Router::new().route("/v2/check", post(check)));

    let [probi, cnn, bilstm] =
        ["sentences-pt.tsv", "formats/cnn-run-1", "formats/bilstm-run-1"].map(fixture);
    let start =
        ["reproduce", "acceptability", "--probi", &probi, "--model", &cnn, "--model", &bilstm];
    let rows = Shell::isolated().json(&[&start[..], &["--languagetool", &url]].concat());
    let ours = |name: &str| {
        let row = rows.iter().find(|row| row["row"] == name).unwrap();
        ["precision", "recall"].map(|measure| row["ours"][measure].as_f64())
    };
    let expected = [[0.5, 1.0], [1.0, 0.5], [1.0, 1.0]].map(|two| two.map(Some));
    assert_eq!(["always ungrammatical", "LanguageTool", "cnn"].map(ours), expected);
    assert_eq!(ours("CoGrOO"), [None; 2]);

    let elsewhere = format!("{url}/elsewhere");
    let error = Shell::isolated().error(&[&start[..], &["--languagetool", &elsewhere]].concat());
    assert_says(&error, &["404", "--languagetool"]);
}

#[test]
fn what_ships_judges_one_sentence() {
    let shell = Shell::connected();
    let lines = shell.json(&["classify", "As crianças brincaram no parque."]);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["method"])),
        ["grammar", "cnn", "bilstm"]
    );
    let decomposed = shell.json(&["classify", "As crianc\u{327}as brincaram no parque."]);
    assert!(decomposed.iter().zip(&lines).all(|(a, b)| a["scores"] == b["scores"]));
}
