//! The prover on sets that its rules were not written from: alone, and in `best` beside `deberta` alone.
//! Its time on SICK is taken after a rule that only waits for the analysis, which the analyser keeps.

use std::fs::File;
use std::time::Instant;

use sequitur::{Corpus, Method, ReadOptions, Record};
use tests::{Shares, Shell, column, fixture, prover_shares, records, workbench};

pub fn run() {
    let Some(sick) = records("sick/SICK_test_annotated.txt") else { return };
    time(&sick);
    report("SICK's test set", &sick);
    for set in ["monotonicity", "quantities", "traps"] {
        let file = fixture(&format!("held-out/{set}.tsv"));
        let pairs = Corpus::read(File::open(&file).unwrap(), &ReadOptions::default()).unwrap();
        report(set, &pairs.records);
        let lines = Shell::connected().json(&["eval", &file, "-m", "deberta", "-m", "best"]);
        println!("  deberta and best: {:.3?}", column(&lines, "accuracy"));
    }
}

/// An abstention counts as neutral.
fn report(name: &str, records: &[Record]) {
    let Shares { accuracy, answers, right } = prover_shares(&workbench(), records);
    println!("{name}, {} pairs", records.len());
    println!("  the prover: accuracy {accuracy:.3}; {answers} answers, of which {right} are right");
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
