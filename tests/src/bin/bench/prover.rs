//! The prover on SICK's test set: its time after a rule that only waits for the analysis, which the
//! analyser keeps, and what assumed steps add to it.

use std::time::Instant;

use sequitur::{Label, Method, Record, Verdict};
use serde_json::json;
use tests::{Shell, records, workbench};

pub fn run() {
    let Some(records) = records("sick/SICK_test_annotated.txt") else { return };
    time(&records);
    score(&records);
}

fn time(records: &[Record]) {
    let workbench = workbench();
    let methods = ["same-subjects", "prover"].map(|name| Method::named(name).unwrap());
    let mut seconds = [0.0; 2];
    for pair in records.iter().map(|record| record.pair().unwrap()) {
        for (method, seconds) in methods.iter().zip(&mut seconds) {
            let start = Instant::now();
            workbench.judge(&pair, &[method]);
            *seconds += start.elapsed().as_secs_f64();
        }
    }
    let [analysis, proof] = seconds.map(|seconds| 1e3 * seconds / records.len() as f64);
    println!("A pair of SICK on one thread, in ms: mean of {}", records.len());
    println!("  {:<26} {analysis:>5.2}", "its analysis");
    println!("  {:<26} {proof:>5.2}", "the prover, after that");
}

/// An abstention counts as neutral.
fn score(records: &[Record]) {
    let workbench = workbench();
    let prover = [Method::named("prover").unwrap()];
    let pairs = Vec::from_iter(records.iter().map(|record| record.pair().unwrap()));
    let mut labels = Vec::from_iter(
        pairs.iter().map(|pair| workbench.judge(pair, &prover).remove(0).unwrap().label),
    );
    report("alone", records, &labels);

    let conjectures = pairs
        .iter()
        .enumerate()
        .filter_map(|(index, pair)| Some((index, workbench.conjecture(pair).unwrap()?)));
    let conjectures = Vec::from_iter(conjectures);
    let row = |[premise, hypothesis]: &[String; 2]| {
        json!({ "premise": premise, "hypothesis": hypothesis }).to_string()
    };
    let shell = Shell::connected();
    shell.write(
        "steps.jsonl",
        Vec::from_iter(conjectures.iter().map(|(_, it)| row(&it.step))).join("\n"),
    );
    let answers = shell.json(&["predict", "steps.jsonl", "-m", "deberta"]);
    for ((index, conjecture), answer) in conjectures.into_iter().zip(answers) {
        let answer: Verdict = serde_json::from_value(answer).unwrap();
        labels[index] = conjecture.confirmed_by(&answer).and_then(|proof| proof.label);
    }
    report("with steps that deberta confirms", records, &labels);
}

fn report(name: &str, records: &[Record], labels: &[Option<Label>]) {
    let count = |holds: &dyn Fn(&Option<Label>, &Option<Label>) -> bool| {
        records.iter().zip(labels).filter(|(record, label)| holds(&record.gold, label)).count()
            as f64
    };
    let answered = count(&|_, label| label.is_some());
    let right = count(&|gold, label| gold == label);
    let left = count(&|gold, label| label.is_none() && *gold == Some(Label::Neutral));
    let [accuracy, precision] =
        [(right + left) / records.len() as f64, right / answered].map(|it| 100.0 * it);
    println!(
        "The prover {name}: accuracy {accuracy:.1}; {answered} answers, of which {precision:.1}% are right"
    );
}
