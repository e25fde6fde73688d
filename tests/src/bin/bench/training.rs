//! Ten training steps of the default encoder beside PyTorch's, with the same parameters trained.

use std::env;
use std::process::Command;

use serde_json::Value;
use tests::{Outcome, Shell, column, distance, repository};

use crate::report;

const PREMISE: &str = "After twelve years of repairs, paid for by the town and by a fund that local \
    sailors had set up, the old lighthouse on the north cape reopened to visitors last spring, and \
    it has since become the busiest museum on the whole coast.";
const HYPOTHESIS: &str = "The town helped to pay for the repair of a lighthouse.";
const STEPS: &str = "10";
/// Those that are not timed.
const WARM_UP: usize = 2;

pub fn run() {
    let shell = Shell::connected();
    // They are equally long, so PyTorch has no padding to pay for.
    let pair = |(gold, word)| {
        let hypothesis = HYPOTHESIS.replace("town", word);
        format!("<pair entailment='{gold}'><t>{PREMISE}</t><h>{hypothesis}</h></pair>")
    };
    let yes = ["town", "fund", "sailors", "locals", "people"].map(|word| ("YES", word));
    let no = ["army", "king", "bank", "church", "state"].map(|word| ("NO", word));
    let pairs: String = yes.into_iter().chain(no).map(pair).collect();
    shell.write("pairs.xml", format!("<entailment-corpus>{pairs}</entailment-corpus>"));

    let train = |out: &str, flags: &[&str]| {
        let usual = ["train", "pairs.xml", "--device", "cpu", "--held-out", "0", "--out", out];
        let usual = [&usual[..], &["--model", tests::DEFAULT_ENCODER, "--hold", "no"]].concat();
        shell.json(&[&usual, flags].concat())
    };
    // One step leaves each adapter's random half as it began, since its other half was zero.
    train("first", &["--max-steps", "1", "--weight-decay", "0"]);

    println!("A step of ten 64-token pairs, in ms: median (quartiles)");
    let settings: [(_, _, &[_], _); 4] = [
        ("adapters", "--precision int8", &["float32", "bfloat16"], 4),
        ("adapters in f32", "--precision f32", &["float32"], 1),
        ("full", "--tuning full --dropout 0", &["float32"], 1),
        ("full, with dropout", "--tuning full --dropout 0.1", &["float32"], 1),
    ];
    for (name, flags, peers, rounds) in settings {
        let flags = Vec::from_iter(flags.split(' ').chain(["--epochs", STEPS, "--overwrite"]));
        // A shared host's speed changes from one run to the next, so the sides take turns.
        let mut ours = Vec::new();
        let mut theirs = vec![Vec::new(); peers.len()];
        for round in 0..rounds {
            ours.push(train(name, &flags));
            for (runs, peer) in theirs.iter_mut().zip(peers).filter(|it| it.0.len() == round) {
                runs.extend(in_pytorch(&shell, name, peer));
            }
        }
        let ours_ms = report(name, &milliseconds(&ours));
        for (theirs, peer) in theirs.iter().zip(peers) {
            let Some(first) = theirs.first() else {
                println!("  PyTorch was not timed in {peer}.");
                continue;
            };
            let ratio = ours_ms / report(&format!("  PyTorch, {peer}"), &milliseconds(theirs));
            println!("    ours takes {ratio:.2} of its time");
            if !name.contains("dropout") {
                let gap = distance(&column(&ours[0], "loss"), &column(first, "loss"));
                println!("    the {STEPS} losses differ by at most {gap:.1e}");
            }
        }
    }
}

/// `None` if `PYTHON` names no interpreter that has it, or the processor has no such `products`.
fn in_pytorch(shell: &Shell, run: &str, products: &str) -> Option<Vec<Value>> {
    let mut python = Command::new(env::var_os("PYTHON")?);
    python.arg(repository("tests/reference/train_pytorch.py")).current_dir(shell.path(""));
    let outcome = Outcome::of(python.args([
        &format!("{run}/recipe.toml"),
        "pairs.xml",
        "first/adapter.safetensors",
        products,
    ]));
    (outcome.status == Some(0)).then(|| outcome.lines())
}

fn milliseconds(runs: &[Vec<Value>]) -> Vec<f64> {
    let seconds = runs.iter().flat_map(|lines| column(lines, "seconds").split_off(WARM_UP));
    seconds.map(|seconds| 1e3 * seconds).collect()
}
