//! The shipped model beside PyTorch, on one 64-token pair, from text to verdict.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use sequitur::{Model, Pair};
use tests::{DEFAULT_ENCODER, Page, Shell, repository};

use crate::{on_threads, report};

pub const PREMISE: &str = "After twelve years of repairs, paid for by the town and by a fund that local \
    sailors had set up, the old lighthouse on the north cape reopened to visitors last spring, and \
    it has since become the busiest museum on the whole coast.";
pub const HYPOTHESIS: &str = "The town helped to pay for the repair of a lighthouse.";
const TOKENS: usize = 64;
const WARM_UP: usize = 5;
const RUNS: usize = WARM_UP + 31;

pub fn run() {
    let shell = Shell::connected();
    let run = repository("static/roberta");
    let exported = shell.json(&["export", run.to_str().unwrap(), "--out", "bundle"]);
    println!("Bundle: {:.1} MB", exported[0]["bytes"].as_f64().unwrap() / 1e6);
    let model = Model::from_bundle(|file| fs::read(shell.path("bundle").join(file))).unwrap();
    let pair = Pair::new(PREMISE, HYPOTHESIS).unwrap();
    assert_eq!(model.tokenizer().encode(&pair).unwrap().ids.len(), TOKENS);

    let report = |name: &str, mut times: Vec<f64>| _ = report(name, &mut times[WARM_UP..]);
    println!("One {TOKENS}-token pair, in ms: median (quartiles) of {} runs", RUNS - WARM_UP);
    for threads in [rayon::current_num_threads(), 1] {
        report(&format!("native int8, {threads} thread(s)"), natively(&model, &pair, threads));
        match in_pytorch(threads) {
            Some(times) => report(&format!("PyTorch f32, {threads} thread(s)"), times),
            None => println!("  PyTorch was not timed: PYTHON names no interpreter that has it."),
        }
    }
    report("Chromium int8, 1 thread", in_chromium(&shell));
}

fn natively(model: &Model, pair: &Pair, threads: usize) -> Vec<f64> {
    let time = |_| {
        let start = Instant::now();
        model.classify(pair).unwrap();
        start.elapsed().as_secs_f64() * 1e3
    };
    on_threads(threads, || (0..RUNS).map(time).collect())
}

fn in_pytorch(threads: usize) -> Option<Vec<f64>> {
    let output = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()))
        .arg(repository("tests/reference/time_pytorch.py"))
        .args([DEFAULT_ENCODER, PREMISE, HYPOTHESIS, &RUNS.to_string()])
        .env("OMP_NUM_THREADS", threads.to_string())
        .output();
    serde_json::from_slice(&output.ok()?.stdout).ok()
}

/// The times that the page itself reports.
fn in_chromium(shell: &Shell) -> Vec<f64> {
    let server = shell.serve(&["--model", "bundle"]);
    let page = Page::open(&server.url);
    page.choose_engine("cpu");
    let time = |run: usize| {
        // The page judges only a pair that has changed, and the model ignores the spaces.
        page.classify(PREMISE, &format!("{HYPOTHESIS}{:run$}", ""));
        page.browser.evaluate("+$('#engine-in-use').dataset.milliseconds")
    };
    (0..RUNS).map(time).collect()
}
