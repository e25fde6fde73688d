//! Fine-tuning, from the command to the page.

use std::fs;

use serde_json::Value;
use tests::{DEFAULT_ENCODER, Outcome, Page, Scores, Shell, cases, copy_folder, distance, fixture};

fn losses(lines: &[Value]) -> Vec<f64> {
    lines.iter().filter_map(|line| line["loss"].as_f64()).collect()
}

/// Trains the tiny model into a folder named after the device.
fn train_tiny(shell: &Shell, device: &str) -> Outcome {
    let (pairs, model) = (fixture("pairs.xml"), fixture("tiny-roberta"));
    // One batch holds every pair, so that wgpu compiles its kernels for few shapes.
    let recipe = ["--epochs", "12", "--batch", "32", "--rate", "0.01"];
    let mut command = shell.command(&["train", &pairs, "--model", &model, "--json"]);
    let outcome = Outcome::of(command.args(recipe).args(["--device", device, "--out", device]));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome
}

#[test]
fn wgpu_learns_as_the_cpu_does_and_the_page_runs_the_result() {
    let shell = Shell::isolated();
    let (cpu, gpu) = (train_tiny(&shell, "cpu"), train_tiny(&shell, "gpu"));
    assert!(cpu.stderr.contains("on the CPU") && gpu.stderr.contains("(wgpu, "), "{}", gpu.stderr);
    let (on_cpu, on_gpu) = (losses(&cpu.lines()), losses(&gpu.lines()));
    assert!(on_gpu[11] < on_gpu[0] / 2.0, "{on_gpu:?}");
    assert!(distance(&on_cpu, &on_gpu) < 2e-3, "{on_cpu:?} against {on_gpu:?}");

    shell.json(&["export", "gpu", "--out", "bundle"]);
    let native = shell.json(&["predict", &fixture("pairs.xml"), "-m", "roberta", "--model", "gpu"]);
    let server = shell.serve(&["--model", "bundle"]);
    let page = Page::open(&server.url);
    for (case, native) in cases().iter().zip(&native) {
        let scores = page.classify(&case.premise, &case.hypothesis);
        let expected: Scores = serde_json::from_value(native["scores"].clone()).unwrap();
        assert!(expected.iter().all(|(label, score)| (scores[label] - score).abs() < 2e-3));
        assert_eq!(page.labels()["roberta"], native["label"]);
    }
}

#[test]
fn a_model_trained_on_questions_is_asked_them_everywhere() {
    let (shell, pairs, model) = (Shell::isolated(), fixture("pairs.xml"), fixture("tiny-roberta"));
    shell.json(&[
        "train", &pairs, "--model", &model, "--device", "cpu", "--input", "question", "--out",
        "run",
    ]);
    let classify = |model, hypothesis| {
        shell
            .json(&["classify", "Rain fell.", hypothesis, "-m", "roberta", "--model", model])
            .remove(0)
    };
    let verdict = classify("run/bundle", "The river rose.");
    assert!(verdict.to_string().contains("It was asked: Did the river rise?"), "{verdict}");
    assert_eq!(classify("run", "The river rose."), verdict);
    assert_eq!(classify("run", "Green tea")["label"], Value::Null);

    let server = shell.serve(&["--model", "run/bundle"]);
    let scores = Page::open(&server.url).classify("Rain fell.", "The river rose.");
    assert!(
        (scores["entailment"] - verdict["scores"]["entailment"].as_f64().unwrap()).abs() < 2e-3
    );
}

#[test]
fn the_same_seed_gives_the_same_run() {
    let adapter = || {
        let shell = Shell::isolated();
        train_tiny(&shell, "cpu");
        fs::read(shell.path("cpu/adapter.safetensors")).unwrap()
    };
    assert!(adapter() == adapter());
}

#[test]
fn a_run_refuses_a_base_that_has_changed() {
    let shell = Shell::isolated();
    copy_folder(fixture("tiny-roberta"), shell.path("base"));
    let pairs = fixture("pairs.xml");
    shell.json(&["train", &pairs, "--model", "base", "--device", "cpu", "--max-steps", "1"]);
    let mut weights = fs::read(shell.path("base/model.safetensors")).unwrap();
    *weights.last_mut().unwrap() ^= 1;
    shell.write("base/model.safetensors", weights);
    let message = shell.error(&["classify", "a", "b", "--model", "runs/roberta"]);
    assert!(message.contains("has changed since the run was trained"), "{message}");
}

#[test]
fn an_absent_gpu_is_named() {
    let (pairs, model) = (fixture("pairs.xml"), fixture("tiny-roberta"));
    let message =
        Shell::isolated().error(&["train", &pairs, "--model", &model, "--device", "gpu:99"]);
    assert!(message.contains("no gpu:99") && message.contains("--device cpu"), "{message}");
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn three_steps_of_the_default_encoder_match_on_wgpu() {
    let (shell, pairs) = (Shell::connected(), fixture("pairs.xml"));
    let [on_cpu, on_gpu] = ["cpu", "gpu"].map(|device| {
        let train = ["train", &pairs, "--model", DEFAULT_ENCODER, "--max-steps", "3"];
        losses(&shell.json(&[&train[..], &["--device", device]].concat()))
    });
    println!("CPU {on_cpu:?}, wgpu {on_gpu:?}");
    assert!(distance(&on_cpu, &on_gpu) < 1e-3);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_default_recipe_beats_the_untouched_checkpoint() {
    let lines = Shell::connected().json(&["train"]);
    for (set, untouched) in [("rte1-test", 0.725), ("rte2-test", 0.769), ("rte3-test", 0.773)] {
        let score = lines.iter().find(|line| line["file"] == set).unwrap();
        assert!(score["accuracy"].as_f64().unwrap() > untouched, "{score}");
    }
}
