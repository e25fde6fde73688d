//! The prover and the glass box, with the real analyser and WordNet.

use std::fs::File;

use sequitur::{Corpus, Label, Method, Pair, ReadOptions, Record, Verdict, Workbench};
use tests::{Shell, fixture, repository, workbench};

fn prove(workbench: &Workbench, pair: &Pair) -> Verdict {
    workbench.judge(pair, &[Method::named("prover").unwrap()]).remove(0).unwrap()
}

/// Textbook cases that a language model wrote and labelled.
fn inferences() -> Vec<Record> {
    let file = File::open(repository("static/sample.tsv")).unwrap();
    Corpus::read(file, &ReadOptions::default()).unwrap().records
}

#[test]
fn it_proves_what_follows_and_abstains_on_what_does_not() {
    let workbench = workbench();
    let is_wrong = |record: &&Record| {
        let verdict = prove(&workbench, &record.pair().unwrap());
        Some(verdict.label.unwrap_or(Label::Neutral)) != record.gold
    };
    let records = inferences();
    let wrong = Vec::from_iter(records.iter().filter(is_wrong).map(|record| &record.premise));
    assert!(records.len() > 80 && wrong.is_empty(), "{wrong:#?}");
}

/// In none of these does the hypothesis follow, and no rule of the prover can show it false.
#[test]
fn it_proves_nothing_from_what_it_has_not_understood() {
    let workbench = workbench();
    let file = File::open(fixture("unproved.tsv")).unwrap();
    let records = Corpus::read(file, &ReadOptions::default()).unwrap().records;
    let proved =
        records.iter().filter(|record| prove(&workbench, &record.pair().unwrap()).label.is_some());
    let proved = Vec::from_iter(proved.map(|record| &record.premise));
    assert!(records.len() > 100 && proved.is_empty(), "{proved:#?}");
}

#[test]
fn any_sentence_entails_itself_and_no_jumble_of_words_breaks_a_method() {
    let workbench = workbench();
    let mut random = fastrand::Rng::with_seed(1);
    let sentences = Vec::from_iter(inferences().into_iter().map(|record| record.premise));
    let words = Vec::from_iter(
        sentences.iter().flat_map(|text| text.split(' ')).chain(["🙂", ",", "?", "\n"]),
    );
    let mut jumble = || {
        let length = random.usize(1..16);
        Vec::from_iter((0..length).map(|_| words[random.usize(..words.len())])).join(" ") + " ."
    };
    let jumbles = Vec::from_iter((0..600).map(|_| jumble()));
    for texts in [sentences, jumbles].concat().windows(2) {
        let verdict = prove(&workbench, &Pair::new(&texts[0], &texts[0]).unwrap());
        assert_eq!(verdict.label, Some(Label::Entailment), "{}", texts[0]);
        let pair = Pair::new(&texts[0], &texts[1]).unwrap();
        assert!(workbench.judge(&pair, &[Method::named("glassbox").unwrap()])[0].is_ok());
    }
}

#[test]
fn classify_prints_the_proof_the_obstacle_and_the_alignment() {
    let shell = Shell::isolated();
    let shown = |method, premise, hypothesis| {
        shell.run(&["classify", premise, hypothesis, "-m", method]).stdout
    };
    let proof = shown("prover", "No dog is sleeping.", "No old poodle is sleeping.");
    for line in [
        "prover: entailment",
        "1. No dog↓ is sleeping↓",
        "WordNet: “poodle” is a kind of “dog”",
        "3. No old↓ poodle↓ is sleeping↓",
    ] {
        assert!(proof.contains(line), "{proof}");
    }
    let abstention = shown("prover", "A dog is sleeping.", "A poodle is sleeping.");
    assert!(abstention.contains("Nothing in the premise leads to “poodle”."), "{abstention}");
    let alignment = shown("glassbox", "A poodle is sleeping.", "A dog is sleeping.");
    let drawing =
        "  premise     poodle  sleeping\n              ┊       │\n  hypothesis  dog     sleeping\n";
    assert!(alignment.contains(drawing), "{alignment}");
}
