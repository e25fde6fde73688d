//! Sixteen clients of `serve --api`, each with a pair at a time, beside `predict` on the same pairs.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::json;
use tests::{Shell, records};

use crate::milliseconds;

const CLIENTS: usize = 16;
const PAIRS: usize = 400;
const ROUNDS: usize = 3;

pub fn run() {
    let Some(records) = records("rte/rte3_dev.xml") else { return };
    let pairs = Vec::from_iter(
        records[..PAIRS]
            .iter()
            .map(|it| json!({ "premise": it.premise, "hypothesis": it.hypothesis })),
    );
    let shell = Shell::connected();
    shell.write("pairs.jsonl", Vec::from_iter(pairs.iter().map(ToString::to_string)).join("\n"));
    let server = shell.serve(&["--api", "--no-portuguese"]);
    println!("Pairs a second of roberta, on {PAIRS} of RTE-3's");
    for _ in 0..ROUNDS {
        let command = milliseconds(|| shell.json(&["predict", "pairs.jsonl", "-m", "roberta"]));
        let next = AtomicUsize::new(0);
        let client = || {
            while let Some(pair) = pairs.get(next.fetch_add(1, Ordering::Relaxed)) {
                server.post("v1/classify", &json!({ "pairs": [pair], "methods": ["roberta"] }));
            }
        };
        let served =
            milliseconds(|| thread::scope(|all| (0..CLIENTS).for_each(|_| _ = all.spawn(client))));
        let [command, served] = [command, served].map(|time| 1e3 * PAIRS as f64 / time);
        let megabytes = server.peak_megabytes().unwrap_or(f64::NAN);
        println!(
            "  predict {command:.1}; {CLIENTS} clients {served:.1}, which is {:.2} of that; the server's peak is {megabytes:.0} MB",
            served / command
        );
    }
}
