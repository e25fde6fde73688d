//! What ships, on plain pairs that no corpus holds. A language model wrote and labelled them.

use tests::{Page, Shell, assert_says};

/// A premise, and a hypothesis for each of [`LABELS`].
const ENGLISH: [[&str; 4]; 4] = [
    [
        "The plumber came on Friday and fixed the leak.",
        "The leak was repaired.",
        "Owls hunt at night.",
        "The plumber never came.",
    ],
    [
        "Our flight was delayed by three hours.",
        "The flight was late.",
        "The recipe needs two eggs.",
        "The flight left on time.",
    ],
    [
        "The rent is 900 euros a month.",
        "The rent is under 1,000 euros a month.",
        "My sister plays the flute.",
        "The rent is 600 euros a month.",
    ],
    [
        "The update fixed the crash but made the app slower.",
        "The crash was fixed.",
        "The museum closes on Mondays.",
        "The update made the app faster.",
    ],
];
const PORTUGUESE: [[&str; 4]; 2] = [
    [
        "A Clara vendeu a bicicleta ontem.",
        "A Clara vendeu alguma coisa.",
        "O mar está calmo hoje.",
        "A Clara não vendeu a bicicleta.",
    ],
    [
        "O médico chegou atrasado à consulta.",
        "O médico não chegou na hora.",
        "Os gatos gostam de peixe.",
        "O médico chegou cedo à consulta.",
    ],
];
const LABELS: [&str; 3] = ["entailment", "neutral", "contradiction"];

fn check(rows: &[[&str; 4]], method: &str, model: &str) {
    let shell = Shell::connected();
    let pairs =
        rows.iter().flat_map(|row| row[1..].iter().map(|text| format!("{}\t{text}\n", row[0])));
    shell.write("pairs.tsv", format!("premise\thypothesis\n{}", String::from_iter(pairs)));
    let lines = shell.json(&["predict", "pairs.tsv", "-m", method]);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["label"])), LABELS.repeat(rows.len()));
    assert!(lines.iter().all(|line| line["model"] == model), "{lines:?}");
}

#[test]
fn roberta_tells_the_three_labels_apart() {
    check(&ENGLISH, "roberta", "roberta");
}

#[test]
fn best_does_so_in_english_and_in_portuguese() {
    check(&ENGLISH, "best", "deberta");
    check(&PORTUGUESE, "best", "multilingual");
}

#[test]
fn opposites_and_swapped_roles_are_no_paraphrases() {
    let shell = Shell::connected();
    let rows = [
        "The room was very clean.,The room was very dirty.",
        "The bank sued the builder.,The builder sued the bank.",
        "She bought a red car.,She bought a car.",
        "The shop shut because of the flood.,The flood caused the shop to close.",
    ];
    shell.write("pairs.csv", format!("text1,text2\n{}\n", rows.join("\n")));
    let lines = shell.json(&["predict", "pairs.csv", "--task", "paraphrase"]);
    let heads =
        lines.iter().step_by(2).map(|line| (&line["method"], line["label"] == "paraphrase"));
    let expected = [false, false, false, true].map(|is_same| (&lines[0]["method"], is_same));
    assert_eq!(
        (Vec::from_iter(heads), lines[0]["method"].as_str()),
        (expected.into(), Some("equivalence"))
    );
}

#[test]
fn grammar_finds_errors_of_agreement_crase_and_spelling() {
    let shell = Shell::connected();
    let twins = [
        ["Os alunos chegaram cedo.", "Os alunos chegou cedo."],
        ["Ela começou a trabalhar ontem.", "Ela começou à trabalhar ontem."],
        ["A professora explicou a lição.", "A professora esplicou a lissão."],
    ];
    shell.write("sentences.tsv", format!("sentence\n{}\n", twins.concat().join("\n")));
    let lines = shell.json(&["predict", "sentences.tsv", "-m", "grammar"]);
    let labels = Vec::from_iter(lines.iter().map(|line| &line["label"]));
    assert_eq!(labels, ["acceptable", "unacceptable"].repeat(twins.len()));
}

#[test]
fn the_pages_smaller_multilingual_gives_its_bundles_scores_and_the_label_of_the_whole() {
    let shell = Shell::connected();
    let [premise, .., hypothesis] = PORTUGUESE[0];
    let Some(_) = tests::data() else { return };
    let whole = shell.json(&["classify", premise, hypothesis, "-m", "multilingual"]);
    shell.json(&["site", "--out", "site", "--no-deberta"]);
    let bundle = ["-m", "roberta", "--model", "site/encoders/multilingual"];
    let native = shell.json(&[&["classify", premise, hypothesis][..], &bundle].concat());
    assert_eq!(native[0]["label"], whole[0]["label"]);
    let server = shell.serve(&[]);
    let page = Page::open(&format!("{}#v=1&task=portuguese", server.url));
    page.enter(premise, hypothesis);
    page.browser.wait_for("$('#headline data') && !$('[aria-busy=true]')");
    assert_says(&page.browser.text("#headline"), &["contradicts", "According to multilingual"]);
    let shown = page.browser.evaluate::<f64>("+$('#headline li[data-label=neutral] data').value");
    assert!((shown - native[0]["scores"]["neutral"].as_f64().unwrap()).abs() < 1e-3);
}
