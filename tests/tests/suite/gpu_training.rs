//! Training on wgpu, in each arithmetic that the adapter has.

use std::process::Command;

use serde_json::Value;
use tests::{Outcome, Shell, assert_says, column, copy_folder, distance, fixture};

fn training(shell: &Shell, arithmetic: &str, model: &str, flags: &str) -> Command {
    let flags = format!("--device gpu --hold no --rate 0.01 {flags}");
    let mut command = shell.training(&fixture("pairs.xml"), model, &flags);
    command.env("SEQUITUR_ARITHMETIC", arithmetic);
    command
}

fn succeeded(command: &mut Command) -> Outcome {
    let outcome = Outcome::of(command);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome
}

#[test]
fn the_device_check_passes_in_every_arithmetic_and_a_step_asks_little_of_the_host() {
    let lines = Shell::isolated().json(&["check-device", "--size", "small"]);
    let (inference, steps) = lines.split_last().unwrap();
    assert_eq!(inference["check"], "int8 inference");
    assert!(inference["gap"].as_f64().unwrap() < 1e-3, "{inference}");
    let arithmetics = Vec::from_iter(steps.iter().map(|line| line["arithmetic"].as_str().unwrap()));
    let is_in_wgsl = steps[0]["device"].as_str().unwrap().contains("WGSL");
    let all = ["f16", "f16", "f32", "f32", "wgsl", "wgsl"];
    assert_eq!(arithmetics, all[..if is_in_wgsl { 4 } else { 6 }]);
    for line in steps {
        let number = |field: &str| line[field].as_f64().unwrap();
        let per_step = |field| number(field) / number("steps");
        // Were the factors not rounded, f16 would be as close as f32.
        let gaps = if line["arithmetic"] == "f16" { 1e-4..2e-2 } else { 0.0..1e-4 };
        assert!(gaps.contains(&number("gap")), "{line}");
        assert!((100.0..600.0).contains(&per_step("launches")), "{line}");
        assert!((3.0..=20.0).contains(&per_step("optimizer_launches")), "{line}");
        assert_eq!([per_step("mask_uploads"), per_step("blocking_reads")], [1.0, 0.125], "{line}");
    }
}

#[test]
fn deberta_learns_in_wgsl_as_on_the_cpu_with_batches_that_are_filled_up() {
    let shell = Shell::isolated();
    let flags = "--max-steps 3 --batch 7 --micro-batch 4";
    let on_gpu = succeeded(&mut training(&shell, "wgsl", "tiny-deberta-v2", flags));
    assert_says(&on_gpu.stderr, &["with WGSL in f32"]);
    let flags = format!("{flags} --hold no --rate 0.01 --precision f32");
    let on_cpu = shell.train(&fixture("pairs.xml"), "tiny-deberta-v2", &flags);
    for field in ["loss", "held_out_loss"] {
        let [found, expected] = [&on_gpu.lines(), &on_cpu].map(|lines| column(lines, field));
        assert!(distance(&found, &expected) < 1e-3, "{found:?} against {expected:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_run_in_half_precision_that_is_interrupted_ends_with_the_same_bytes() {
    let shell = Shell::isolated();
    let run = |flags: &str| {
        let flags = format!("--epochs 3 --batch 2 --dropout 0.1 {flags}");
        training(&shell, "f16", "tiny-roberta", &flags)
    };
    let child = tests::start_training(&mut run("--out run"), 1);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_says(&message, &["in f16", "saved at step"]);
    let checkpoint = shell.read("run/checkpoint/state.safetensors");
    assert!(String::from_utf8_lossy(&checkpoint).contains("loss_scale"));

    assert_says(&succeeded(&mut run("--out run --resume")).stderr, &["in f16", "Going on from"]);
    succeeded(&mut run("--out whole"));
    for file in ["adapter.safetensors", "metrics.jsonl"] {
        let [resumed, whole] = ["run", "whole"].map(|run| shell.read(&format!("{run}/{file}")));
        assert!(resumed == whole, "{file}");
    }
}

#[test]
fn a_model_beyond_the_range_of_f16_is_trained_in_f32() {
    let shell = Shell::isolated();
    copy_folder(fixture("tiny-roberta"), shell.path("large"));
    let mut bytes = shell.read("large/model.safetensors");
    let start = 8 + u64::from_le_bytes(bytes[..8].try_into().unwrap()) as usize;
    let header: Value = serde_json::from_slice(&bytes[8..start]).unwrap();
    let offset = &header["roberta.encoder.layer.0.output.dense.weight"]["data_offsets"][0];
    bytes[start + offset.as_u64().unwrap() as usize..][..4].copy_from_slice(&1e5_f32.to_le_bytes());
    shell.write("large/model.safetensors", bytes);

    let pairs = fixture("pairs.xml");
    let train = ["train", &pairs, "--model", "large", "--max-steps", "2", "--json"];
    let on_gpu =
        succeeded(shell.command(&train).arg("--device=gpu").env("SEQUITUR_ARITHMETIC", "f16"));
    assert_says(&on_gpu.stderr, &["in f16", "Going on in f32"]);
    let on_cpu = succeeded(shell.command(&train).args(["--device=cpu", "--precision=f32"]));
    let [found, expected] = [on_gpu, on_cpu].map(|outcome| column(&outcome.lines(), "loss"));
    assert!(distance(&found, &expected) < 1e-3, "{found:?} against {expected:?}");
}

#[test]
fn an_unknown_arithmetic_is_refused() {
    let outcome = Outcome::of(&mut training(&Shell::isolated(), "f8", "tiny-roberta", ""));
    assert_says(&outcome.stderr, &["must be f16, f32 or wgsl"]);
}
