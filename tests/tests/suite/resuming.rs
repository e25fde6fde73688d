//! Nothing of a run is lost, however it is stopped.

use std::process::Command;
use std::time::Duration;

use tests::{Outcome, Shell, assert_says, fixture, start_training};

const RECIPE: &str = "--tuning full --rate 1e-3 --epochs 8 --batch 2 --micro-batch 1";
const RESULTS: [&str; 3] = ["adapter.safetensors", "run.json", "metrics.jsonl"];

fn training(shell: &Shell, flags: &str) -> Command {
    shell.training(&fixture("pairs.xml"), "tiny-bert", flags)
}

fn assert_ends_as_if_never_stopped(shell: &Shell) {
    shell.json(&["train", "--resume", "run"]);
    shell.train(&fixture("pairs.xml"), "tiny-bert", &format!("{RECIPE} --out whole"));
    for file in RESULTS {
        assert!(
            shell.read(&format!("run/{file}")) == shell.read(&format!("whole/{file}")),
            "{file}"
        );
    }
    let listing = |run| {
        let names = shell.path(run).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        std::collections::BTreeSet::from_iter(names)
    };
    assert_eq!(listing("run"), listing("whole"));
}

#[test]
fn a_run_killed_at_random_moments_ends_with_the_same_weights() {
    let shell = Shell::isolated();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..7 {
        let mut command = training(&shell, &format!("{RECIPE} --out run --resume --save-every 0"));
        let mut child = start_training(&mut command, rng.usize(0..12));
        std::thread::sleep(Duration::from_millis(rng.u64(0..40)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_ends_as_if_never_stopped(&shell);
}

#[test]
fn a_run_in_int8_ends_with_the_same_weights_after_a_kill_and_on_any_number_of_threads() {
    let shell = Shell::isolated();
    for (model, layers) in [("tiny-roberta", 2), ("tiny-deberta-v2", 1)] {
        let run = |out: &str| {
            let flags = format!("--layers {layers} --epochs 6 --batch 4 --rate 0.01 --out {out}");
            shell.training(&fixture("pairs.xml"), model, &flags)
        };
        let mut child = start_training(&mut run(&format!("{model} --save-every 0")), 9);
        child.kill().unwrap();
        child.wait().unwrap();
        let resumed = Outcome::of(run(&format!("{model} --resume")).env("RAYON_NUM_THREADS", "5"));
        assert_says(&resumed.stderr, &["Going on from step"]);
        Outcome::of(run(&format!("{model}-whole")).env("RAYON_NUM_THREADS", "1"));
        for file in ["adapter.safetensors", "metrics.jsonl"] {
            let [resumed, whole] = ["", "-whole"].map(|run| format!("{model}{run}/{file}"));
            assert!(shell.read(&resumed) == shell.read(&whole), "{resumed}");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves() {
    let shell = Shell::isolated();
    let child = start_training(&mut training(&shell, &format!("{RECIPE} --out run")), 3);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_says(&message, &["saved at step", "train --resume run"]);
    assert_says(&shell.error(&["classify", "a", "b", "--model", "run"]), &["has not finished"]);
    assert_says(&shell.error(&["train", "--resume", "run", "--rate", "0.1"]), &["other settings"]);
    let other_data = fixture("samples/pairs.csv");
    assert_says(&shell.error(&["train", &other_data, "--resume", "run"]), &["data has changed"]);
    let tested = ["train", &fixture("pairs.xml"), "--test", &other_data, "--resume", "run"];
    assert_says(&shell.error(&tested), &["data has changed"]);
    assert_ends_as_if_never_stopped(&shell);
}

#[test]
fn a_folder_is_locked_while_in_use_and_never_overwritten_unasked() {
    let shell = Shell::isolated();
    let again =
        |flags| Outcome::of(&mut training(&shell, &format!("--max-steps 1 --out run {flags}")));
    let mut first = start_training(&mut training(&shell, "--epochs 10000 --out run"), 1);
    assert_says(&again("--overwrite").stderr, &["in use"]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_says(&again("").stderr, &["unfinished", "--resume"]);

    shell.write("run/notes.txt", "mine");
    assert_eq!(again("--overwrite").status, Some(0));
    assert_eq!(shell.read("run/notes.txt"), b"mine");
    assert_says(&again("").stderr, &["finished run", "--overwrite"]);
    assert_says(&again("--resume").stdout, &["run"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_the_run_goes_on_once_there_is_room() {
    let shell = Shell::isolated();
    let mut child =
        start_training(&mut training(&shell, &format!("{RECIPE} --out run --save-every 0")), 3);
    child.kill().unwrap();
    child.wait().unwrap();
    let metrics = shell.path("run/metrics.jsonl");
    std::fs::remove_file(&metrics).unwrap();
    std::os::unix::fs::symlink("/dev/full", &metrics).unwrap();
    assert_says(&shell.error(&["train", "--resume", "run"]), &["disk is full", "--resume run"]);
    std::fs::remove_file(metrics).unwrap();
    assert_ends_as_if_never_stopped(&shell);
}
