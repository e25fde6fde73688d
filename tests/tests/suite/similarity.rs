//! `relations` on the command line. `SEQUITUR_DATA` turns on the tests that read SICK and MSRP.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::Value;
use tests::{Shell, assert_says, column, data, fixture, parameters, repository};

const CHASE: [&str; 2] = ["The dog chased the cat.", "The puppy chased the cat."];

fn relations(shell: &Shell, pair: [&str; 2], flags: &[&str]) -> Value {
    shell.json(&[&["classify", pair[0], pair[1], "-m", "relations"], flags].concat()).remove(0)
}

fn score(shell: &Shell, pair: [&str; 2], flags: &[&str]) -> f64 {
    relations(shell, pair, flags)["score"].as_f64().unwrap()
}

#[test]
fn voice_costs_nothing_and_exchanged_roles_do() {
    let shell = Shell::isolated();
    let beside = |other| score(&shell, [CHASE[0], other], &[]);
    let scores =
        ["The cat was chased by the dog.", CHASE[1], "The cat chased the dog.", "Prices rose."]
            .map(beside);
    assert!(scores[0] == 1.0 && scores[1..].iter().all(|&score| score < 1.0), "{scores:?}");
    assert!(scores[3] < 0.2 && scores[1] > 0.8);
    let text = shell
        .run(&["classify", CHASE[0], CHASE[1], "--task", "paraphrase", "-m", "relations"])
        .stdout;
    assert_says(&text, &["relations: paraphrase", "agent × 8", "chase, puppy", "chase, dog"]);
}

#[test]
fn a_file_of_vectors_is_read_in_each_of_its_forms() {
    let shell = Shell::isolated();
    let text = "dog 1 0\npuppy 0.6 0.8\n";
    let rows = [("dog", [1_f32, 0.]), ("puppy", [0.6, 0.8])];
    let row = |(word, x): (&str, [f32; 2])| {
        [word.as_bytes(), b" ", &x.map(f32::to_le_bytes).concat()].concat()
    };
    let mut zipped = GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(&[b"2 2\n".to_vec(), rows.map(row).concat()].concat()).unwrap();
    shell.write("glove.txt", text);
    shell.write("word2vec.BIN.gz", zipped.finish().unwrap());
    for file in ["glove.txt", "word2vec.BIN.gz"] {
        // agent: (1 + 0.6) / 2, and theme: 1.
        let flags = ["--vectors", file, "--relation-weights", "word=0"];
        assert!((score(&shell, CHASE, &flags) - 0.9).abs() < 0.005);
        assert_says(&relations(&shell, CHASE, &flags).to_string(), &["fitted with other vectors"]);
    }
    shell.write("broken.txt", format!("{text}cat 1\n"));
    let error = |file| shell.error(&["classify", "a", "b", "-m", "relations", "--vectors", file]);
    assert_says(&error("broken.txt"), &["broken.txt", "Line 3"]);
    assert_says(&error("absent.txt"), &["There is no file absent.txt"]);
}

#[test]
fn only_contextual_vectors_tell_a_word_from_itself() {
    let shell = Shell::isolated();
    let pair = ["The dog ran.", "So then, the dog ran!"];
    for model in tests::TINY_MODELS.map(fixture) {
        let agents = |flags: &[&str]| {
            let line = relations(&shell, pair, &[&["--vectors", &model], flags].concat());
            let matching = &line["evidence"].as_array().unwrap().last().unwrap()["matching"];
            assert_eq!(matching["graphs"][1][0]["name"], "agent");
            matching["matrix"][0][0].as_f64().unwrap()
        };
        assert!(agents(&[]) == 1.0 && (0.01..1.0).contains(&agents(&["--contextual"])), "{model}");
    }
}

#[test]
fn eval_takes_the_task_from_the_file_and_train_fits_the_threshold() {
    let shell = Shell::isolated();
    let rows = [("The cat was chased by the dog.", 1), (CHASE[1], 0), ("Prices rose.", 0)];
    let rows = rows.map(|(other, label)| format!("{},{other},{label}\n", CHASE[0])).concat();
    shell.write("labels.csv", format!("sentence1,sentence2,label\n{rows}"));
    shell.write("scores.csv", format!("sentence1,sentence2,score\n{rows}"));

    let scored = shell.json(&["eval", "scores.csv", "--report", "report.html"]).remove(0);
    assert_eq!((&scored["method"], &scored["rmse"]), (&"relations".into(), &Value::Null));
    assert!(scored["spearman"].as_f64().unwrap() > 0.8);
    let accuracy = |flags: &[&str]| {
        column(
            &shell.json(
                &[&["eval", "labels.csv", "--task", "paraphrase", "-m", "relations"], flags]
                    .concat(),
            ),
            "accuracy",
        )
    };
    shell.json(&["train", "labels.csv", "-m", "relations", "--out", "run"]);
    assert_eq!([accuracy(&[]), accuracy(&["--model", "run"])], [[2.0 / 3.0], [1.0]]);

    let error = shell.error(&["eval", "labels.csv", "--task", "paraphrase", "-m", "bcbi"]);
    assert_says(&error, &["bcbi judges entailment, not paraphrase"]);
}

#[test]
fn a_method_warns_of_a_language_that_it_does_not_know() {
    let shell = Shell::isolated();
    let warning = |a, b| shell.run(&["classify", a, b, "-m", "relations"]).stderr;
    let portuguese = warning("As crianças estão brincando no jardim.", "Não há ninguém em casa.");
    assert_says(&portuguese, &["looks like Portuguese", "relations knows only English"]);
    assert_eq!(warning(CHASE[0], CHASE[1]), "");
    let outcome = shell.run(&["predict", &fixture("pairs-pt.tsv"), "-m", "bayes"]);
    assert_eq!(outcome.stderr.matches("looks like").count(), 1, "{outcome:?}");
}

#[test]
fn what_ships_is_what_training_fits() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    shell.json(&["train", "-m", "relations", "--out", "run"]);
    assert_eq!(parameters(shell.path("run")), parameters(repository("static/relations")));
}

#[test]
#[ignore = "takes some minutes"]
fn reproduce_has_a_figure_or_a_reason_in_every_row() {
    let Some(_) = data() else { return };
    let rows = Shell::connected().json(&["reproduce", "sideas"]);
    assert!(rows.iter().all(|row| row["ours"].is_object() != row["not_run"].is_string()));
    let reasons =
        |corpus| rows.iter().filter(move |row| row["corpus"] == corpus).map(|row| &row["not_run"]);
    assert!(reasons("Li 2006").all(Value::is_string));
    assert_eq!(reasons("STSS-131").filter(|reason| reason.is_null()).count(), 4);
}
