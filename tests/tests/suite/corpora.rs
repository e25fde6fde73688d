//! The real models on the RTE corpora. `SEQUITUR_DATA` turns these on.

use std::collections::BTreeMap;
use std::fs;

use sequitur::{Method, Resource};
use serde_json::Value;
use tests::{
    DEFAULT_ENCODER, Host, Page, Shell, column, data, distance, fixture, parameters, records,
    repository, workbench,
};

const TEST_SETS: [&str; 3] = ["rte1-test", "rte2-test", "rte3-test"];

#[test]
fn the_shipped_tables_are_what_training_fits() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    for method in ["glassbox", "bayes", "bcbi", "bacbi"] {
        shell.json(&["train", "-m", method, "--test", &fixture("pairs.xml"), "--out", method]);
        assert_eq!(
            parameters(shell.path(method)),
            parameters(repository(&format!("static/{method}")))
        );
    }
}

fn check_shipped_scores(sets: &[&str]) {
    let Some(_) = data() else { return };
    let lines = Shell::connected().json(&[&["eval", "-m", "roberta"], sets].concat());
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let stated = |set: &&str| {
        let row = readme.lines().find(|line| line.starts_with(&format!("| `{set}`"))).unwrap();
        row.split('|').nth(3).unwrap().trim().parse::<f64>().unwrap() / 100.0
    };
    // The head runs in f32, whose last bits differ by processor and may turn a pair or two.
    assert!(
        distance(&column(&lines, "accuracy"), &Vec::from_iter(sets.iter().map(stated))) < 0.0035
    );
}

fn check_int8(sets: &[&str]) {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    shell.json(&["export", DEFAULT_ENCODER, "--out", "int8"]);
    let labels = |model| -> Vec<Value> {
        let predict = |&set| shell.json(&["predict", set, "-m", "roberta", "--model", model]);
        sets.iter().flat_map(predict).map(|line| line["label"].clone()).collect()
    };
    let exact = labels(DEFAULT_ENCODER);
    let quantized = labels("int8");
    let same = exact.iter().zip(&quantized).filter(|(a, b)| a == b).count();
    println!("{same} of {} labels are the same", exact.len());
    assert!(exact.len() == 800 * sets.len() && same * 100 >= exact.len() * 98);
}

#[test]
fn the_shipped_model_scores_what_the_readme_says() {
    check_shipped_scores(&["rte1-test"]);
}

#[test]
fn int8_gives_the_label_of_f32() {
    check_int8(&["rte1-test"]);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn both_hold_on_every_test_set() {
    check_shipped_scores(&TEST_SETS);
    check_int8(&TEST_SETS);
}

#[test]
fn the_page_judges_an_rte_pair_with_what_ships() {
    let Some(records) = records("rte/rte3_dev.xml") else { return };
    let shell = Shell::connected();
    let record = &records[0];
    let native = shell.json(&[
        "classify",
        &record.premise,
        &record.hypothesis,
        "--model",
        "shipped:roberta",
    ]);
    let server = shell.serve(&[]);
    let page = Page::open(&server.url);
    let scores = page.classify(&record.premise, &record.hypothesis);
    let expected: BTreeMap<String, f64> =
        serde_json::from_value(native[1]["scores"].clone()).unwrap();
    assert!(expected.iter().all(|(label, score)| (scores[label] - score).abs() < 2e-3));
    for line in &native {
        let label = line["label"].as_str().unwrap_or("abstains");
        assert_eq!(page.labels()[line["method"].as_str().unwrap()], label);
    }
}

fn compare_native_and_wasm(step: usize) {
    let Some(records) = records("rte/rte3_test.xml") else { return };
    let workbench = workbench();
    let host = Host::start();
    let page = Page::open(&host.url);
    let methods: Vec<_> =
        Method::usual().iter().filter(|method| !method.needs(Resource::Model)).collect();
    for record in records.into_iter().step_by(step) {
        page.classify(&record.premise, &record.hypothesis);
        let shown = page.labels();
        for (method, verdict) in
            methods.iter().zip(workbench.judge(&record.pair().unwrap(), &methods))
        {
            let label = verdict.unwrap().label.map_or("abstains".into(), |label| label.to_string());
            assert_eq!(shown[method.name()], label, "{} on pair {}", method.name(), record.id);
        }
    }
}

#[test]
fn native_and_wasm_give_the_same_transparent_verdicts() {
    compare_native_and_wasm(20);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn they_do_on_every_pair() {
    compare_native_and_wasm(1);
}

#[test]
fn reproduce_has_every_table_and_agrees_with_eval() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    let rows = shell.json(&["reproduce", "souza", "--seeds", "5"]);
    let mut numbers: Vec<_> = rows.iter().map(|row| row["table"].as_str().unwrap()).collect();
    numbers.dedup();
    assert_eq!(numbers, Vec::from_iter((1..=28).map(|number| format!("5.{number}"))));

    for (table, method) in
        [("5.1", "new-entity"), ("5.17", "bayes"), ("5.26", "bcbi"), ("5.27", "bacbi")]
    {
        let row = rows.iter().find(|row| row["table"] == table && row["row"] == method).unwrap();
        let measured = shell.json(&["eval", "rte1-test", "-m", method]);
        assert_eq!(row["held_out"]["accuracy"], measured[0]["accuracy"], "{row}");
        assert!(row["dissertation"]["accuracy"].is_f64() && row["published"]["accuracy"].is_f64());
    }
    for name in ["recipe on roberta-base", "recipe on roberta-large, with adapters"] {
        let recorded = rows.iter().filter(|row| row["row"] == name);
        assert_eq!(recorded.filter(|row| row["held_out"]["accuracy"].is_f64()).count(), 3);
    }
    let markdown = shell.run(&["reproduce", "souza", "--seeds", "1", "--markdown"]).stdout;
    assert!(markdown.contains("| RTE-1 | different-digits | 24 / 87 | "), "{markdown}");
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn webgpu_matches_the_cpu_on_the_shipped_model() {
    let server = Shell::connected().serve(&[]);
    let page = Page::open(&server.url);
    let [on_cpu, on_webgpu] = ["cpu", "webgpu"].map(|engine| {
        page.choose_engine(engine);
        let scores = page.classify("Marta bought a bicycle.", "Marta can ride a bicycle.");
        println!("{scores:?} {}", page.engine());
        Vec::from_iter(scores.into_values())
    });
    assert!(page.engine().contains("Ran on WebGPU"));
    // Only the CPU rounds its activations to eight bits.
    assert!(distance(&on_cpu, &on_webgpu) < 0.03);
}
