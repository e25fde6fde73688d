//! Training on a mix, from a shipped model, and on data that has only two labels.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use sequitur::encoder::Adapter;
use sequitur::storage::sha256;
use serde_json::Value;
use tests::{Outcome, Shell, assert_says, data, distance, fixture, repository};

#[test]
fn a_mix_draws_two_way_and_three_way_files_and_generated_pairs_by_weight() {
    let shell = Shell::isolated();
    let mut zipped = GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(&fs::read(repository("static/sample.tsv")).unwrap()).unwrap();
    shell.write("three.tsv.gz", zipped.finish().unwrap());
    fs::copy(fixture("pairs.xml"), shell.path("two.xml")).unwrap();
    let mix = "three.tsv.gz=3,two.xml=2,generated:quantities=4,generated:unrelated=1";
    let start = ["train", "--model", &fixture("tiny-roberta"), "--device", "cpu", "--mix", mix];
    let lines =
        shell.json(&[&start[..], &["--draw", "100", "--epochs", "1", "--out", "run"]].concat());
    assert_eq!(lines[0]["summary"]["sets"][1]["overlap"], 0);

    let run: Value = serde_json::from_slice(&shell.read("run/run.json")).unwrap();
    let drawn = run["data"].as_array().unwrap().iter().map(|file| file["pairs"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(drawn), [30, 20, 40, 10]);
    assert_eq!(run["data"][0]["sha256"], sha256(&shell.read("three.tsv.gz")));
    assert_says(&shell.error(&[&start[..], &["two.xml"]].concat()), &["Name every file in --mix"]);
    assert_says(&shell.error(&["train", "--recipe", "broad"]), &["SEQUITUR_DATA"]);
}

/// How much of "not entailment" a model gives to neutral, on pairs that it was not trained on.
fn neutral_shares(shell: &Shell, model: &str) -> Vec<f64> {
    let sample = repository("static/sample.tsv");
    let lines =
        shell.json(&["predict", sample.to_str().unwrap(), "-m", "roberta", "--model", model]);
    let share = |line: &Value| {
        let [neutral, contradiction] =
            ["neutral", "contradiction"].map(|label| line["scores"][label].as_f64().unwrap());
        neutral / (neutral + contradiction)
    };
    lines.iter().map(share).collect()
}

#[test]
fn two_way_data_leaves_neutral_and_contradiction_as_they_were() {
    let shell = Shell::isolated();
    let before = neutral_shares(&shell, &fixture("tiny-roberta"));
    let [held, free] = ["yes", "no"].map(|hold| {
        let flags = format!("--hold {hold} --out {hold} --rate 0.003 --epochs 20 --held-out 0");
        shell.train(&fixture("pairs.xml"), "tiny-roberta", &flags);
        let after = neutral_shares(&shell, hold);
        before.iter().zip(&after).map(|(a, b)| (a - b).abs()).sum::<f64>() / before.len() as f64
    });
    assert!(held < 0.6 * free, "the shares moved by {held} when held, and {free} when not");
}

#[test]
fn only_the_last_layers_get_adapters_where_that_is_asked() {
    let shell = Shell::isolated();
    shell.train(&fixture("pairs.xml"), "tiny-roberta", "--layers 1 --max-steps 1 --out run");
    let adapter = Adapter::from_bytes(&shell.read("run/adapter.safetensors")).unwrap();
    let has = |layer: &str| adapter.updates.keys().any(|name| name.contains(layer));
    assert_eq!([".layer.0.", ".layer.1.", "classifier"].map(has), [false, true, true]);
}

#[test]
fn training_starts_from_the_shipped_model_and_its_run_stands_on_the_checkpoint_alone() {
    let shell = Shell::connected();
    let pairs = fixture("pairs.xml");
    let flags = ["--max-steps", "1", "--rate", "1e-8", "--calibrate", "no", "--device", "cpu"];
    shell.json(&[&["train", &pairs, "--out", "run"], &flags[..]].concat());
    let run: Value = serde_json::from_slice(&shell.read("run/run.json")).unwrap();
    assert_eq!(run["base"]["name"], tests::DEFAULT_ENCODER);
    // Named by its run, the shipped model is rounded as the new one is.
    let shipped = repository("static/roberta");
    let [shipped, trained] =
        [shipped.to_str().unwrap(), "run"].map(|model| neutral_shares(&shell, model));
    // They differ in their temperature alone.
    assert!(distance(&shipped, &trained) < 0.1, "{}", distance(&shipped, &trained));
}

#[test]
fn the_shipped_cards_credit_every_corpus_and_their_recipes_are_those_that_ship() {
    for (encoder, recipes) in [
        ("roberta", "broad grounded distilled"),
        ("deberta", "deberta deberta-grounded"),
        ("large", "large large-grounded"),
        ("multilingual", "multilingual multilingual-grounded"),
        ("grammar", "grammar"),
    ] {
        let read = |path: String| fs::read_to_string(repository(&path)).unwrap();
        let run: Value = read(format!("static/{encoder}/run.json")).parse().unwrap();
        let card = read(format!("static/{encoder}/README.md"));
        let recipe = String::from_iter(
            recipes.split(' ').map(|name| read(format!("trainer/recipes/{name}.toml"))),
        );
        for file in run["data"].as_array().unwrap() {
            let [name, hash] = ["name", "sha256"].map(|field| file[field].as_str().unwrap());
            assert_says(&recipe, &[name]);
            assert_says(&card, &[name, &hash[..16]]);
            assert_eq!(
                file["credit"]["licence"].is_string(),
                !name.starts_with("generated:"),
                "{name}"
            );
        }
    }
}

#[test]
fn the_suite_has_a_row_for_each_set_that_a_method_knows() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    let lines = shell.json(&["eval", "--suite", "--sample", "12", "-m", "roberta", "-m", "svm"]);
    let rows = Vec::from_iter(
        lines.iter().map(|line| format!("{} {}", line["file"], line["method"]).replace('"', "")),
    );
    let english = ["rte1-test", "rte2-test", "rte3-test", "mnli-matched", "sick-test", "unrelated"];
    let portuguese = ["assin-ptbr-test svm", "assin-ptpt-test svm"].map(str::to_owned);
    assert_eq!(rows, [&english.map(|set| format!("{set} roberta"))[..], &portuguese].concat());
    assert!(lines.iter().all(|line| line["n"] == 12));
}

#[test]
fn a_suite_with_no_set_at_hand_says_where_to_put_them() {
    let outcome = Outcome::of(&mut Shell::isolated().command(&["eval", "--suite", "-m", "bayes"]));
    assert_says(&outcome.stderr, &["mnli-matched: It is left out", "No test set is at hand"]);
}

#[test]
fn a_flag_says_how_many_pairs_to_draw_from_a_recipes_mix() {
    let shell = Shell::isolated();
    shell.write("recipe.toml", "[mix]\n\"generated:quantities\" = 1\n");
    let flags =
        ["train", "--model", &fixture("tiny-bert"), "--draw", "40", "--device", "cpu", "--dry-run"];
    let lines = shell.json(&[&flags[..], &["--recipe", "recipe.toml"]].concat());
    assert_eq!(
        tests::column(lines[0]["summary"]["sets"].as_array().unwrap(), "pairs").iter().sum::<f64>(),
        40.0,
        "{lines:?}"
    );
    assert_says(&shell.error(&flags), &["--mix"]);
}
