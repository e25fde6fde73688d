//! `label`, from a user's file to one for `train`. The texts are model-written.

use std::process::Command;

use sequitur::{Label, Model, Pair};
use serde_json::{Value, json};
use tests::{
    Outcome, Shell, assert_only_known_misses, assert_says, checkpoint, distance, fixture, needed,
    repository,
};

const TICKETS: &str = "Ticket No;Message;Category\n\
    7;I was billed twice for March.;Billing\n\
    8;When will my order ship?;delivery\n\
    9;The vase came with a big crack in it.;broken_item\n\
    10;What a lovely sunset we had yesterday.;\n";
const CHOICES: [&str; 3] = ["billing", "delivery", "broken item"];

fn scores(line: &Value) -> [f64; 3] {
    CHOICES.map(|choice| line["scores"][choice].as_f64().unwrap())
}

#[test]
fn a_file_is_labelled_scored_and_then_trained_on() {
    let shell = Shell::connected();
    shell.write("tickets.csv", TICKETS);
    let command = ["label", "tickets.csv", "--choices", &CHOICES.join(","), "-m", "roberta"];
    let labels = Vec::from_iter(shell.json(&command).iter().map(|line| line["label"].clone()));
    assert_eq!(json!(labels), json!(["billing", "delivery", "broken item", null]));

    let outcome = shell.run(&[&command[..], &["--out", "sorted.xlsx"]].concat());
    assert_says(&outcome.stdout, &["accuracy is 1.000: 3 of 3", "gold \\ label"]);
    assert_says(&outcome.stderr, &["1 of 4 texts fit none"]);
    let trained =
        Outcome::of(&mut shell.training("sorted.xlsx", "tiny-roberta", "--dry-run --held-out 0"));
    assert_says(&trained.stdout, &CHOICES);
    assert_says(
        &shell.error(&[&command[..], &["--out", "sorted.xlsx"]].concat()),
        &["--overwrite"],
    );
}

#[test]
fn a_ticket_gets_its_label_without_its_word_and_a_stray_text_gets_none() {
    let cases = [
        ("The parcel never reached my house.", json!("delivery")),
        ("It has been three weeks and nothing has come.", json!("delivery")),
        ("The driver could not find our street.", json!("delivery")),
        ("Owls hunt mice at night.", json!(null)),
        ("My cat enjoys sleeping in the sun.", json!(null)),
    ];
    let shell = Shell::connected();
    shell.write("in.txt", cases.each_ref().map(|(text, _)| *text).join("\n"));
    for method in ["roberta", "deberta", "best"] {
        let lines = shell.json(&["label", "in.txt", "--choices", &CHOICES.join(","), "-m", method]);
        let wrong = cases.iter().zip(&lines).filter(|((_, label), line)| line["label"] != *label);
        assert_only_known_misses(&format!("label by {method}"), wrong.map(|((text, _), _)| text));
    }
}

#[test]
fn a_label_means_the_same_in_any_letter_case_and_in_another_language() {
    let shell = Shell::connected();
    shell.write("in.txt", "I was billed twice for March.\nThe vase came with a big crack in it.\n");
    let given = |choices: &str| shell.json(&["label", "in.txt", "--choices", choices]);
    let values =
        |line: &Value| Vec::from_iter(line["scores"].as_object().unwrap().values().cloned());
    let [lower, upper] =
        ["billing,delivery,broken item", "Billing,DELIVERY,Broken_Item"].map(given);
    assert!(lower.iter().map(values).eq(upper.iter().map(values)));
    let labels = |lines: &[Value]| Value::from_iter(lines.iter().map(|line| line["label"].clone()));
    assert_eq!(labels(&upper), json!(["Billing", "Broken_Item"]));
    assert_eq!(
        labels(&given("cobrança,entrega,produto quebrado")),
        json!(["cobrança", "produto quebrado"])
    );

    shell.write(
        "in.txt",
        "A minha encomenda ainda não chegou.\nС моей карты дважды списали деньги.\n",
    );
    assert_eq!(labels(&given("billing,delivery,broken item")), json!(["delivery", "billing"]));
}

#[test]
fn a_long_letter_is_labelled_by_its_last_paragraph() {
    let letters = std::fs::read_to_string(fixture("labels/dev/letters.jsonl")).unwrap();
    let shell = Shell::connected();
    shell.write("in.jsonl", letters.lines().next().unwrap());
    let choices = "heating,rent,neighbours,moving out,parking";
    let line = shell.json(&["label", "in.jsonl", "--choices", choices]).remove(0);
    let letter: Value = letters.lines().next().unwrap().parse().unwrap();
    assert_eq!([&line["label"], &line["truncated"]], [&letter["label"], &Value::Null]);
}

#[test]
fn a_text_may_have_several_labels_among_many() {
    let shell = Shell::connected();
    shell.write("texts.txt", "The striker broke his leg, and doctors at the hospital say that he will miss the football season.\n");
    let others = String::from_iter((0..30).map(|n| format!("form {n}\n")));
    shell.write("choices", format!("{others}football\nH1: doctors and hospitals\ncooking\n"));
    let line = shell
        .json(&["label", "texts.txt", "--choices", "@choices", "--multiple", "-m", "roberta"])
        .remove(0);
    let mut labels: Vec<String> = serde_json::from_value(line["labels"].clone()).unwrap();
    labels.sort();
    assert_eq!(labels, ["H1", "football"]);
    assert_eq!(
        line["scores"].as_object().unwrap().values().filter(|score| **score != 0.0).count(),
        12
    );
}

#[test]
fn the_scores_are_a_softmax_of_the_logits_for_entailment() {
    let shell = Shell::isolated();
    shell.write("in.txt", "bread, and a storm");
    let folder = fixture("tiny-roberta");
    let model = Model::from(checkpoint(&folder));
    let entailment =
        model.readout().labels.iter().position(|label| *label == Label::Entailment).unwrap();
    let logit = |choice| {
        model.logits(&Pair::new("bread, and a storm", format!("It is {choice}.")).unwrap()).unwrap()
            [entailment]
    };
    let odds = CHOICES.map(|choice| f64::from(logit(choice)).exp());
    let command = [
        "label",
        "in.txt",
        "--choices",
        &CHOICES.join(","),
        "--template",
        "It is {}.",
        "--model",
        &folder,
    ];
    let expected = odds.map(|own| own / odds.iter().sum::<f64>());
    assert!(distance(&scores(&shell.json(&command)[0]), &expected) < 1e-6);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_scores_are_those_of_the_zero_shot_pipeline() {
    let Some(python) = needed("PYTHON") else { return };
    let shell = Shell::connected();
    shell
        .write("in.txt", "I was billed twice for a vase that came cracked.\nWhere is my parcel?\n");
    let choices = CHOICES.join(",");
    for flags in [&[][..], &["--multiple"]] {
        let same =
            [&["in.txt", "--choices", &choices, "--model", tests::DEFAULT_ENCODER], flags].concat();
        let mut peer = Command::new(&python);
        peer.arg(repository("tests/peers/zero_shot.py")).args(&same).current_dir(shell.path(""));
        let theirs = Outcome::of(&mut peer).lines();
        let ours =
            shell.json(&[&["label", "--template", "This example is {}."], &same[..]].concat());
        let [ours, theirs] =
            [ours, theirs].map(|lines| Vec::from_iter(lines.iter().flat_map(scores)));
        assert!(distance(&ours, &theirs) < 1e-3, "{ours:?} {theirs:?}");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_texts() {
    let shell = Shell::isolated();
    let model = fixture("formats/bundle-2");
    let label = |name: &str, contents: &str, flags: &[&str]| {
        shell.write(name, contents);
        shell.run(
            &[&["label", name, "--choices", "a,b", "--model", &model, "--json"], flags].concat(),
        )
    };
    let clean = label("in.txt", "bread, then rain\nstorm\n", &[]).stdout;
    assert_eq!(clean.lines().count(), 2);
    for (contents, flags) in [
        (
            "\u{feff}Feedback\r\n\r\nDate,COMMENT\r\n1 May,\"bread, then rain\"\r\n,\r\n2 May,storm\r\n",
            &[][..],
        ),
        ("text\nbread, then rain\nstorm", &[]),
        ("{\"body\": \"bread, then rain\"}\n{\"body\": \"storm\"}", &[]),
        ("x\ty\n1\tbread, then rain\n2\tstorm", &["--text", "y"]),
        ("bread, then rain\n\nstorm", &["--no-header"]),
    ] {
        assert_eq!(label("in", contents, flags).stdout, clean, "{contents}");
    }
    assert_says(&label("in", "x,y\n1,storm", &[]).stderr, &["\"x\", \"y\"", "--text"]);
    assert_says(&label("in.txt", "storm", &["--template", "It is."]).stderr, &["needs one {}"]);
}
