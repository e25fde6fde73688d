//! The analyser beside spaCy, and the transparent methods in Chromium and beside another build.

use std::process::Command;

use sequitur::{Method, Record, Resource, Side};
use tests::{Host, Outcome, Page, analyser, data, needed, records, repository, run_spacy};

use crate::{milliseconds, on_threads, report};

const ROUNDS: usize = 3;
const PAIRS_IN_CHROMIUM: usize = 100;

pub fn run() {
    let Some(records) = records("rte/rte3_test.xml") else { return };
    let texts: Vec<_> = records
        .iter()
        .flat_map(|record| [record.premise.clone(), record.hypothesis.clone()])
        .collect();
    let mut ours = Vec::new();
    let mut spacys = Vec::new();
    for _ in 0..ROUNDS {
        // A new one has kept nothing of the round before.
        let analyser = analyser();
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

/// `predict` with every transparent method, by this build and by the command that `SEQUITUR_BASELINE` names.
pub fn transparent() {
    let Some((_, baseline)) = data().zip(needed("SEQUITUR_BASELINE")) else { return };
    let commands = [repository("target/debug/sequitur").into(), baseline];
    let methods = Method::usual().iter().filter(|method| !method.needs(Resource::Model));
    let flags = Vec::from_iter(methods.flat_map(|method| ["-m", method.name()]));
    for set in ["sick-train", "rte3-dev"] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (command, times) in commands.iter().zip(&mut times) {
                let mut command = Command::new(command);
                command.args(["predict", set]).args(&flags);
                times.push(milliseconds(|| assert_eq!(Outcome::of(&mut command).status, Some(0))));
            }
        }
        println!(
            "predict {set} with every transparent method, in ms: median (range) of {ROUNDS} runs"
        );
        let ratio = report("this build", &times[0]) / report("the baseline", &times[1]);
        println!("  This build takes {ratio:.2} of the baseline's time.");
    }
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
