//! The prover on SICK's test set, after a rule that only waits for the analysis, which the analyser keeps.

use std::time::Instant;

use sequitur::Method;
use tests::{records, workbench};

pub fn run() {
    let Some(records) = records("sick/SICK_test_annotated.txt") else { return };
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
