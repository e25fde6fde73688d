//! The analyser beside spaCy, and the transparent methods in Chromium, on RTE-3's test set.

use sequitur::{Record, Side};
use tests::{Host, Page, analyser, records, run_spacy};

use crate::{milliseconds, on_threads, report};

const ROUNDS: usize = 3;
const PAIRS_IN_CHROMIUM: usize = 100;

pub fn run() {
    let Some(records) = records("rte/rte3_test.xml") else { return };
    let texts: Vec<_> = records
        .iter()
        .flat_map(|record| [record.premise.clone(), record.hypothesis.clone()])
        .collect();
    let analyser = analyser();
    let mut ours = Vec::new();
    let mut spacys = Vec::new();
    for _ in 0..ROUNDS {
        let parse_all = || texts.iter().for_each(|text| drop(analyser.parse(text, Side::Premise)));
        ours.push(on_threads(1, || milliseconds(parse_all)));
        spacys.extend(
            run_spacy(&texts, &["--time"])
                .map(|seconds| 1e3 * seconds.trim().parse::<f64>().unwrap()),
        );
    }
    println!(
        "Analysing {} texts on one thread, in ms: median (range) of {ROUNDS} runs",
        texts.len()
    );
    report("native", &ours);
    match spacys.is_empty() {
        true => println!("  spaCy was not timed: PYTHON names no interpreter that has it."),
        false => _ = report("spaCy's nlp.pipe", &spacys),
    }
    println!(
        "The methods that need a parse, in ms: median (quartiles) of {PAIRS_IN_CHROMIUM} pairs"
    );
    report("Chromium", &in_chromium(&records[..PAIRS_IN_CHROMIUM]));
}

/// The times that the page itself reports.
fn in_chromium(records: &[Record]) -> Vec<f64> {
    let host = Host::start();
    let page = Page::open(&host.url);
    let time = |record: &Record| {
        page.classify(&record.premise, &record.hypothesis);
        page.browser.evaluate("+$('#bench').dataset.milliseconds")
    };
    records.iter().map(time).collect()
}
