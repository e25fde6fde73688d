//! Tasks other than entailment, from a user's file to the page and to `transformers`.

use serde_json::Value;
use tests::{Outcome, Page, Shell, TINY_MODELS, assert_says, column, distance, fixture};

const WORDS: [&str; 3] = ["bread", "storm", "harbour"];
const RECIPE: &str = "--rate 0.01 --epochs 12 --out run";

/// Sixty rows under `header`, each made from one of three words and its index.
fn shell_with(header: &str, row: impl Fn(&str, usize) -> String) -> Shell {
    let rows = (0..60).map(|n| row(&format!("{} {}", WORDS[n % 3], n / 3), n % 3));
    let shell = Shell::isolated();
    shell.write("in.csv", format!("{header}\n{}\n", Vec::from_iter(rows).join("\n")));
    shell
}

fn eval(shell: &Shell, model: &str) -> Value {
    let [line] = &shell.json(&["eval", "in.csv", "--model", model])[..] else { panic!() };
    line.clone()
}

#[test]
fn a_users_own_labels_are_learnt_measured_and_served() {
    let labels = ["Food", "neutral", "<b>Ships</b>"];
    let shell =
        shell_with("premise,hypothesis,label", |text, n| format!("{text},{text},{}", labels[n]));
    shell.train("in.csv", "tiny-roberta", RECIPE);
    let line = eval(&shell, "run");
    assert!(line["accuracy"].as_f64() > Some(0.9) && line["f1"].is_null(), "{line}");
    assert_eq!(line["confusion"]["labels"], serde_json::json!(["neutral", "<b>Ships</b>", "Food"]));
    assert_says(
        &shell.error(&["eval", "in.csv", "--model", "run", "-m", "roberta", "-m", "bayes"]),
        &["bayes is not"],
    );
    assert!(!String::from_utf8(shell.read("run/report.html")).unwrap().contains("<b>"));

    let server = shell.serve(&["--model", "run/bundle"]);
    let page = Page::open(&server.url);
    page.classify("harbour 3", "harbour 3");
    assert_eq!(page.browser.evaluate::<String>("$('.ruling').textContent"), labels[2]);
}

#[test]
fn a_slip_among_entailment_labels_is_no_label_of_ones_own() {
    let labels = ["entailment", "neutral", "nuetral"];
    let shell =
        shell_with("premise,hypothesis,label", |text, n| format!("{text},{text},{}", labels[n]));
    let refused = Outcome::of(&mut shell.training("in.csv", "tiny-roberta", "--dry-run"));
    assert_says(&refused.stderr, &["nuetral", "--task labels"]);
    shell.train("in.csv", "tiny-roberta", "--task labels --dry-run");
}

#[test]
fn single_texts_train_an_encoder_that_has_no_head() {
    let shell = shell_with("text,label", |text, n| format!("{text},{}", ["spam", "ham", "ham"][n]));
    tests::copy_folder(fixture("tiny-bert"), shell.path("bare"));
    let config = String::from_utf8(shell.read("bare/config.json")).unwrap();
    shell.write("bare/config.json", config.replace("ForSequenceClassification", "ForMaskedLM"));
    assert_says(&shell.error(&["classify", "a", "b", "--model", "bare"]), &["no head"]);

    let train = format!("train in.csv --model bare --device cpu {RECIPE}");
    shell.json(&Vec::from_iter(train.split(' ')));
    assert!(eval(&shell, "run/bundle")["accuracy"].as_f64() > Some(0.9));
    assert_eq!(shell.json(&["classify", "bread 7", "--model", "run"])[0]["label"], "spam");
    assert_eq!(shell.json(&["predict", "in.csv", "--model", "run"]).len(), 60);
    assert_says(&shell.error(&["classify", "bread 7", "-m", "bayes"]), &["single texts"]);
}

#[test]
fn scores_are_learnt_on_their_own_scale() {
    let shell = shell_with("sentence1,sentence2,score", |text, n| {
        format!("{text},{text},{}", 100 + 40 * n)
    });
    shell.train("in.csv", "tiny-xlm-roberta", RECIPE);
    let line = eval(&shell, "run");
    assert!(line["pearson"].as_f64() > Some(0.95) && line["rmse"].as_f64() < Some(10.0), "{line}");

    shell.json(&["export", "run", "--out", "hf", "--format", "hf"]);
    let scores = |model| column(&shell.json(&["predict", "in.csv", "--model", model]), "score");
    assert!(distance(&scores("run"), &scores("hf")) < 3.0);
}

#[test]
fn an_exported_folder_is_the_model_that_was_trained() {
    for (model, flags) in
        TINY_MODELS.into_iter().zip(["", "--tuning full", "--output sigmoid", "--tuning full"])
    {
        let shell = Shell::isolated();
        let pairs = fixture("pairs.xml");
        shell.train(&pairs, model, &format!("--rate 0.003 --epochs 3 --out run {flags}"));
        shell.json(&["export", "run", "--out", "hf", "--format", "hf"]);
        let exported = shell.json(&["export", "hf", "--out", "again", "--check", &pairs]);
        assert!(exported[0]["agreement"]["same_label"].as_u64() >= Some(22), "{exported:?}");
        let verdicts = |model| {
            let lines = shell.json(&["predict", &pairs, "-m", "roberta", "--model", model]);
            Vec::from_iter(
                lines.iter().map(|line| [line["scores"].clone(), line["evidence"].clone()]),
            )
        };
        assert_eq!(verdicts("again"), verdicts("run"), "{model}");

        let card = String::from_utf8(shell.read("hf/README.md")).unwrap();
        assert_says(&card, &[model, "`private` | 24", "rate = 0.003"]);
        assert!(!card.contains("fixtures"), "{card}");
    }
}

#[test]
#[ignore = "needs PYTHON: scripts/test --full"]
fn transformers_gives_an_exported_folders_logits() {
    let Some(python) = std::env::var_os("PYTHON") else {
        return tests::skip("PYTHON");
    };
    for (model, flags) in
        TINY_MODELS.into_iter().zip(["", "--tuning full", "--output sigmoid", "--tuning full"])
    {
        let shell = Shell::isolated();
        let pairs = fixture("pairs.xml");
        shell.train(&pairs, model, &format!("--rate 0.003 --epochs 3 --out run {flags}"));
        shell.json(&["export", "run", "--out", "hf", "--format", "hf"]);
        let mut command = std::process::Command::new(&python);
        command
            .arg(tests::repository("tests/reference/logits_pytorch.py"))
            .arg(shell.path("hf"))
            .arg(&pairs);
        let theirs = Outcome::of(&mut command);
        assert_eq!(theirs.lines().len(), 24, "{}", theirs.stderr);
        let ours = sequitur::Model::from(tests::checkpoint(shell.path("hf")));
        for (case, line) in tests::cases().iter().zip(theirs.lines()) {
            let theirs: Vec<f32> = serde_json::from_value(line["logits"].clone()).unwrap();
            assert!(distance(&ours.logits(&case.pair()).unwrap(), &theirs) < 1e-4, "{model}");
        }
    }
}
