//! Several models side by side, and what `train` says of the one that it made.

use serde_json::{Value, json};
use tests::{Shell, assert_says, data, fixture};

#[test]
fn rival_models_are_scored_as_each_is_alone_and_their_differences_listed() {
    let shell = Shell::isolated();
    let file = fixture("pairs.xml");
    let [first, second] = ["formats/bundle-2", "tiny-deberta-v2"].map(fixture);
    let both = ["eval", &file, "--model", &first, "--model", &second];
    let lines = shell.json(&both);
    assert_eq!(lines.len(), 2);
    let mut labels = Vec::new();
    for (line, model) in lines.iter().zip([&first, &second]) {
        let alone = &shell.json(&["eval", &file, "--model", model, "-m", "roberta"])[0];
        for field in ["method", "model", "accuracy", "accuracy_interval"] {
            assert!(!line[field].is_null() && line[field] == alone[field], "{field}");
        }
        labels.push(shell.json(&["predict", &file, "--model", model, "-m", "roberta"]));
    }
    assert_eq!(lines[0]["mcnemar"][&second]["wins"], lines[1]["mcnemar"][&first]["losses"]);
    let follows = |line: &Value| line["scores"]["entailment"].as_f64().unwrap() > 0.5;
    let differing = labels[0].iter().zip(&labels[1]).filter(|(a, b)| follows(a) != follows(b));
    let ids = Value::from_iter(differing.map(|(line, _)| line["id"].clone()));
    assert_eq!(lines[0]["differs"][&second], ids);
    assert_says(&shell.run(&both).stdout, &["McNemar", "The models differ on"]);

    let beside = shell.json(&[&both[..], &["-m", "roberta", "-m", "bayes"]].concat());
    assert_eq!(
        Vec::from_iter(beside.iter().map(|it| &it["method"])),
        ["roberta", "bayes", "roberta"]
    );
}

#[test]
fn the_suite_scores_best_with_each_encoder_and_any_other_model_as_its_own_method() {
    let Some(_) = data() else { return };
    let scored = |models: &[&String]| {
        let mut arguments = vec!["eval", "--suite", "--sample", "4"];
        arguments.extend(models.iter().flat_map(|model| ["--model", model]));
        let lines = Shell::connected().json(&arguments);
        let first_set = lines.iter().filter(|line| line["file"] == "rte1-test");
        Value::from_iter(first_set.map(|line| json!([line["method"], line["model"]])))
    };
    let [first, second, run] =
        ["formats/bundle-2", "tiny-deberta-v2", "formats/glassbox-run-1"].map(fixture);
    assert_eq!(scored(&[&first, &second]), json!([["best", first], ["best", second]]));
    assert_eq!(scored(&[&run]), json!([["glassbox", run]]));
}

#[test]
fn models_that_cannot_be_rivals_are_refused() {
    let shell = Shell::isolated();
    let [file, model, other] =
        ["pairs.xml", "formats/bundle-2", "formats/labels-bundle-1"].map(fixture);
    let error = |second: &str| shell.error(&["eval", &file, "--model", &model, "--model", second]);
    assert_says(&error(&model), &["given twice"]);
    assert!(error(&other).starts_with("error: "));
}

#[test]
fn training_ends_with_before_and_after_and_reports_on_its_pairs() {
    let shell = Shell::isolated();
    let row = |n: usize| {
        let (denial, label) = [("", "entailment"), (" not", "contradiction")][n % 2];
        format!("Parcel <b>{n}</b> came.,It did{denial} come.,{label}\n")
    };
    for (file, numbers) in [("train.csv", 0..60), ("dev.csv", 60..80)] {
        shell.write(
            file,
            format!("premise,hypothesis,label\n{}", String::from_iter(numbers.map(row))),
        );
    }
    let lines = shell.train("train.csv", "tiny-roberta", "--dev dev.csv --max-steps 2 --out run");
    let gain = lines.iter().find_map(|line| line.get("gain")).unwrap();
    shell.json(&["export", &fixture("tiny-roberta"), "--out", "before"]);
    for (model, field) in [("before", "before"), ("run", "after")] {
        let measured = &shell.json(&["eval", "dev.csv", "-m", "roberta", "--model", model])[0];
        assert_eq!(gain["held_out"][field], measured["accuracy"], "{field}");
    }
    assert!(gain["held_out"]["majority"] == 0.5 && gain["general"]["n"] == 90, "{gain}");
    let report = String::from_utf8(shell.read("run/report.html")).unwrap();
    assert_says(
        &report,
        &["The new model is", "hypothesis alone predicts", "mislabelled", "Parcel &lt;b&gt;"],
    );
}
