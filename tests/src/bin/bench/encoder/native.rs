//! The library and the command, beside ONNX Runtime from Python.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sequitur::unstable::Kernel;
use serde_json::{Value, json};
use tests::{Outcome, checkpoint, distance, peak_megabytes, records};

use super::table::{heading, in_turns, median, row};
use super::{Sides, TOKENS};
use crate::milliseconds;

pub fn run() {
    println!("\nOne core's int8 peak with each kernel, in billions of multiplications a second");
    let start = Instant::now();
    let peaks = Vec::from_iter(Kernel::available().into_iter().map(|kernel| {
        // On a shared host, a core is its own only now and then.
        let rates = (0..100).map(|_| kernel.rate(|| start.elapsed().as_secs_f64() * 1e3, 5.0));
        let peak = rates.fold(0.0, f64::max);
        println!("  {:<14} {:>6.1}", kernel.name, peak / 1e6);
        peak
    }));
    for (encoder, every) in [("roberta", 1), ("deberta", 4)] {
        compare(encoder, every, peaks[0]);
    }
}

/// The file has one in `every` so many pairs of the corpus. `peak` is that of the kernel in use.
fn compare(encoder: &str, every: usize, peak: f64) {
    let sides = Sides::new(encoder);
    let threads = rayon::current_num_threads();
    sides.shell.write("one.jsonl", sides.sample(64).to_string());
    check_the_peer(&sides);

    heading(&format!("{encoder}, natively: median (quartiles)"));
    let mut alone = Vec::new();
    for threads in if threads == 1 { vec![1] } else { vec![threads, 1] } {
        alone = TOKENS.map(|tokens| one_pair(&sides, tokens, threads)).into();
    }
    let commands = || [ours(&sides, "one.jsonl"), peer(&sides, "int8", "each", "one.jsonl")];
    let [ours, peers] =
        in_turns([1, 11], |side| milliseconds(|| Outcome::of(&mut commands()[side])));
    row("Process start to first verdict, ms", [&ours, &peers]);
    whole_corpus(&sides, every);
    for (tokens, time) in TOKENS.into_iter().zip(alone) {
        let share = 100.0 * multiplications(&sides, tokens) / time / peak;
        println!("  A {tokens}-token pair on one thread runs at {share:.0}% of the peak.");
    }
}

/// Its graph is written by hand, so it must be shown to be the same model.
fn check_the_peer(sides: &Sides) {
    let answer = Outcome::of(&mut peer(sides, "f32", "each", "one.jsonl")).lines().remove(0);
    let theirs: Vec<f32> = serde_json::from_value(answer["logits"].clone()).unwrap();
    let exact = sequitur::Model::from(checkpoint(sides.shell.path("peer")));
    let gap = distance(&theirs, &exact.logits(&sides.model.sample(64).unwrap()).unwrap());
    assert!(gap < 1e-3, "In f32 the peer's logits differ from ours by {gap}");
}

/// From text to verdict. Returns our median.
fn one_pair(sides: &Sides, tokens: usize, threads: usize) -> f64 {
    let mut python = sides.python("run_onnx.py");
    python.args(["peer/int8.onnx", &threads.to_string(), "each"]);
    let mut peer = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(peer.stdout.take().unwrap()).lines();
    let pair = sides.model.sample(tokens).unwrap();
    let line = sides.sample(tokens);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let [ours, peers] = in_turns([5, 41], |side| {
        if side == 0 {
            return pool.install(|| milliseconds(|| sides.model.classify(&pair).unwrap()));
        }
        writeln!(peer.stdin.as_ref().unwrap(), "{line}").unwrap();
        let answer: Value = answers.next().unwrap().unwrap().parse().unwrap();
        answer["milliseconds"].as_f64().unwrap()
    });
    peer.wait().unwrap();
    row(&format!("One {tokens}-token pair, {threads} thread(s), ms"), [&ours, &peers]);
    median(&ours)
}

/// The peer has two ways through a file, and each row takes its better one.
fn whole_corpus(sides: &Sides, every: usize) {
    const FILE: &str = "corpus.jsonl";
    let Some(records) = records("rte/rte3_test.xml") else { return };
    let records = Vec::from_iter(records.into_iter().step_by(every));
    let lines = records.iter().map(|r| json!({ "premise": r.premise, "hypothesis": r.hypothesis }));
    sides.shell.write(FILE, Vec::from_iter(lines.map(|line| line.to_string())).join("\n"));

    let mut memory = [const { Vec::new() }; 3];
    let seconds: [_; 3] = in_turns([0, 3], |side| {
        let mut command = match side {
            0 => ours(sides, FILE),
            _ => peer(sides, "int8", ["batches", "apart"][side - 1], FILE),
        };
        let output = sides.shell.path("answers.jsonl");
        command.stdout(File::create(&output).unwrap());
        let time = milliseconds(|| memory[side].extend(peak_of(&mut command)));
        assert_eq!(fs::read_to_string(output).unwrap().lines().count(), records.len());
        time / 1e3
    });
    let whole = format!("{} RTE-3 pairs as a whole process, s", records.len());
    for (name, [ours, first, second]) in [(&whole[..], seconds), ("Its peak memory, MB", memory)] {
        if !ours.is_empty() {
            row(name, [&ours, if median(&first) < median(&second) { &first } else { &second }]);
        }
    }
}

/// Runs a command to its end, and returns its peak memory where the system tells.
fn peak_of(command: &mut Command) -> Option<f64> {
    let mut process = command.spawn().unwrap();
    let mut peak = None;
    while process.try_wait().unwrap().is_none() {
        peak = peak_megabytes(process.id()).or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    peak
}

fn ours(sides: &Sides, file: &str) -> Command {
    sides.shell.command(&["predict", file, "-m", "roberta", "--model", "bundle", "--json"])
}

fn peer(sides: &Sides, form: &str, mode: &str, file: &str) -> Command {
    let mut python = sides.python("run_onnx.py");
    python.args([&format!("peer/{form}.onnx"), &rayon::current_num_threads().to_string(), mode]);
    python.stdin(File::open(sides.shell.path(file)).unwrap());
    python
}

/// Those that we make in int8. In the last layer, all tokens but the first give only keys and values.
fn multiplications(sides: &Sides, tokens: usize) -> f64 {
    let config: Value = serde_json::from_slice(&sides.shell.read("peer/config.json")).unwrap();
    let [layers, hidden, inside] = ["num_hidden_layers", "hidden_size", "intermediate_size"]
        .map(|size| config[size].as_f64().unwrap());
    let layer = hidden * (4.0 * hidden + 2.0 * inside);
    layers * layer + (tokens - 1) as f64 * ((layers - 1.0) * layer + 2.0 * hidden * hidden)
}
