//! The least that each method must get right. `SEQUITUR_DATA` turns on those that read a corpus.

use tests::{
    Shell, assert_only_known_misses, column, data, known_misses, prover_shares, records, workbench,
};

#[test]
fn the_known_misses_are_counted() {
    assert_eq!(known_misses().len(), 62);
}

#[test]
fn the_prover_keeps_its_accuracy_on_the_development_sets() {
    let Some(sick) = records("sick/SICK_trial.txt") else { return };
    let workbench = workbench();
    let sick = prover_shares(&workbench, &sick);
    let fracas = prover_shares(&workbench, &records("fracas/fracas.xml").unwrap()[..80]);
    let floors = [
        ("SICK, accuracy", sick.accuracy, 0.81),
        ("SICK, precision", sick.right as f64 / sick.answers as f64, 0.95),
        ("FraCaS, quantifiers", fracas.accuracy, 0.75),
    ];
    println!("{floors:?}");
    assert_only_known_misses(
        "prover's floors",
        floors.iter().filter(|it| it.1 < it.2).map(|it| it.0),
    );
}

#[test]
fn the_methods_of_the_papers_keep_theirs() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    let floors = [
        ("svm", "assin-ptbr-test", "accuracy", 0.78),
        ("svm", "assin-ptbr-test", "macro_f1", 0.68),
        ("relations", "sick-test", "pearson", 0.68),
        ("relations", "msrp-test", "accuracy", 0.72),
        ("cnn", "cola-pt-dev", "mcc", f64::EPSILON),
        ("bilstm", "cola-pt-dev", "mcc", f64::EPSILON),
    ];
    for (method, set, measure, floor) in floors {
        let lines = shell.json(&["eval", set, "-m", method]);
        assert!(column(&lines, measure)[0] >= floor, "{method} on {set}: {lines:?}");
    }
}
