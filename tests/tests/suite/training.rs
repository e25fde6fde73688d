//! Fine-tuning, from the command to the page.

use std::fs;

use serde_json::Value;
use tests::{
    DEFAULT_ENCODER, Outcome, Page, Scores, Shell, assert_says, cases, column, copy_folder,
    distance, fixture,
};

fn losses(lines: &[Value]) -> Vec<f64> {
    column(lines, "loss")
}

#[test]
fn ten_steps_give_pytorchs_losses() {
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(fixture("pytorch-losses.json")).unwrap()).unwrap();
    for case in cases {
        let [model, flags] = ["model", "flags"].map(|field| case[field].as_str().unwrap());
        let expected: Vec<f64> = serde_json::from_value(case["losses"].clone()).unwrap();
        for micro_batch in [24, 5] {
            let flags = format!("{flags} --micro-batch {micro_batch} --hold no --precision f32");
            let found = losses(&Shell::isolated().train(&fixture("pairs.xml"), model, &flags));
            assert!(distance(&found, &expected) < 1e-3, "{model} {flags}: {found:?}");
        }
    }
}

#[test]
fn wgpu_learns_as_the_cpu_does_and_the_page_runs_the_result() {
    let shell = Shell::isolated();
    let [cpu, gpu] = ["cpu", "gpu"].map(|device| {
        // One batch holds every pair, so that wgpu compiles its kernels for few shapes.
        let flags = "--epochs 12 --batch 48 --rate 0.01 --precision f32";
        let flags = format!("{flags} --device {device} --out {device}");
        shell.train(&fixture("pairs.xml"), "tiny-roberta", &flags)
    });
    assert_says(cpu[0]["summary"]["device"].as_str().unwrap(), &["the CPU"]);
    assert_says(gpu[0]["summary"]["device"].as_str().unwrap(), &["(wgpu, "]);
    let on_cpu = losses(&cpu);
    let on_gpu = losses(&gpu);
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
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    let model = fixture("tiny-roberta");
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
    assert_eq!(classify("run", "The river rose.")["scores"], verdict["scores"]);
    assert_eq!(classify("run", "Green tea")["label"], Value::Null);

    let server = shell.serve(&["--model", "run/bundle"]);
    let scores = Page::open(&server.url).classify("Rain fell.", "The river rose.");
    assert!(
        (scores["entailment"] - verdict["scores"]["entailment"].as_f64().unwrap()).abs() < 2e-3
    );
}

#[test]
fn the_dissertations_recipe_trains_a_sigmoid_on_questions() {
    let shell = Shell::isolated();
    let lines = shell.train(&fixture("pairs.xml"), "tiny-roberta", "--recipe souza --out run");
    assert_eq!(column(&lines, "rate"), [1e-5; 30]);
    let verdict =
        shell.json(&["classify", "Rain fell.", "It fell.", "-m", "roberta", "--model", "run"]);
    assert_says(&verdict[0].to_string(), &["Did it fall?", r#""not_entailment":"#]);
}

#[test]
fn the_seed_decides_the_run() {
    let adapter = |seed| {
        let shell = Shell::isolated();
        shell.train(&fixture("pairs.xml"), "tiny-roberta", &format!("--dropout 0.1 --seed {seed}"));
        shell.read("runs/roberta/adapter.safetensors")
    };
    assert!(adapter(1) == adapter(1) && adapter(1) != adapter(2));
}

#[test]
fn a_dry_run_describes_the_data_and_writes_nothing() {
    let shell = Shell::isolated();
    let long = "on and ".repeat(60);
    shell.write(
        "in.csv",
        format!("premise,hypothesis,label\na,b,yes\nA,b.,yes\nc,d,no\n{long},e,no\n"),
    );
    shell.write("dev.csv", "premise,hypothesis,label\nc,d,no\nf,g,yes\n");
    let lines = shell.train("in.csv", "tiny-roberta", "--dev dev.csv --dry-run");
    let [summary] = &lines[..] else { panic!("{lines:?}") };
    let sets = &summary["summary"]["sets"];
    let estimate = &summary["summary"]["estimate"];
    let counts = ["pairs", "duplicates", "truncated"].map(|field| sets[0][field].as_u64().unwrap());
    assert_eq!((counts, sets[1]["overlap"].as_u64()), ([4, 1, 1], Some(1)));
    assert!(estimate["seconds"].as_f64() > Some(0.0) && estimate["bytes"].as_u64() > Some(0));
    assert!(!shell.path("runs").exists());
}

#[test]
fn training_stops_early_and_keeps_the_best_epoch() {
    // The held-out labels are the opposite of those trained on, so it soon gets only worse.
    let shell = Shell::isolated();
    let pairs = fs::read_to_string(fixture("pairs.xml")).unwrap();
    shell.write(
        "dev.xml",
        pairs.replace("YES", "?").replace("\"NO\"", "\"YES\"").replace("\"?\"", "\"NO\""),
    );
    let flags = "--dev dev.xml --rate 0.01 --warm-up 0 --epochs 30 --patience 2 --calibrate no";
    let lines = shell.train(&fixture("pairs.xml"), "tiny-roberta", flags);
    let accuracies = column(&lines, "held_out_accuracy");
    let best = column(&lines, "best_epoch")[0] as usize;
    assert!(accuracies.len() == best + 2 && accuracies.len() < 30);
    let kept =
        lines.iter().find(|line| line["file"] == "held-out").unwrap()["accuracy"].as_f64().unwrap();
    assert!(
        (kept - accuracies[best - 1]).abs() < 0.05 && kept > accuracies[best + 1],
        "{accuracies:?}"
    );
}

#[test]
fn a_grid_with_folds_gives_means_and_chooses_by_them() {
    let shell = Shell::isolated();
    shell.write("grid.toml", "folds = 3\nepochs = 2\n[grid]\nrate = [1e-5, 1e-2]\n");
    let lines =
        shell.train(&fixture("pairs.xml"), "tiny-roberta", "--recipe grid.toml --out study");
    let of_folds = Vec::from_iter(lines.iter().filter(|line| line["file"] == "fold").cloned());
    let each = column(&of_folds, "accuracy");
    let means = column(&of_folds, "mean");
    assert!(
        distance(
            &means,
            &Vec::from_iter(each.chunks(3).map(|three| three.iter().sum::<f64>() / 3.0))
        ) < 1e-9
    );
    let best = if means[1] > means[0] { "rate=0.01" } else { "rate=0.00001" };
    assert_eq!(lines.last().unwrap()["best"], best);
    assert_says(&shell.error(&["classify", "a", "b", "--model", "study"]), &["several runs"]);
    shell.json(&["classify", "a", "b", "-m", "roberta", "--model", "study/run-6"]);
}

#[test]
fn divergence_and_collapse_say_what_to_change() {
    let shell = Shell::isolated();
    let train =
        |model, flags| Outcome::of(&mut shell.training(&fixture("pairs.xml"), model, flags));
    let collapsed =
        train("tiny-roberta", "--class-weights entailment=100000 --rate 0.03 --hold no");
    assert_says(&collapsed.stderr, &["collapsed", "the label entailment", "--class-weights"]);

    copy_folder(fixture("tiny-roberta"), shell.path("huge"));
    let mut weights = shell.read("huge/model.safetensors");
    let last = weights.len() - 8;
    weights[last..].copy_from_slice(&[f32::MAX.to_le_bytes(); 2].concat());
    shell.write("huge/model.safetensors", weights);
    let message =
        shell.error(&["train", &fixture("pairs.xml"), "--model", "huge", "--device", "cpu"]);
    assert_says(&message, &["not a finite number at step", "--rate"]);
    assert!(!message.contains("--resume"), "{message}");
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
    let pairs = fixture("pairs.xml");
    let model = fixture("tiny-roberta");
    let message =
        Shell::isolated().error(&["train", &pairs, "--model", &model, "--device", "gpu:99"]);
    assert!(message.contains("no gpu:99") && message.contains("--device cpu"), "{message}");
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn three_steps_of_the_default_encoder_match_on_wgpu() {
    let shell = Shell::connected();
    let pairs = fixture("pairs.xml");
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

#[test]
fn a_run_goes_on_from_another_and_then_needs_it_no_more() {
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    shell.train(&pairs, "tiny-roberta", "--rate 0.01 --max-steps 3 --calibrate no --out first");
    shell.json(&[
        "train", &pairs, "--model", "first", "--rate", "1e-9", "--max-steps", "1", "--calibrate",
        "no", "--device", "cpu", "--out", "second",
    ]);
    let score = |run| {
        shell.json(&["classify", "bread", "storm", "-m", "roberta", "--model", run])[0]["scores"]["entailment"].as_f64().unwrap()
    };
    let first = score("first");
    std::fs::remove_dir_all(shell.path("first")).unwrap();
    assert!((score("second") - first).abs() < 1e-3);
    let run: serde_json::Value = serde_json::from_slice(&shell.read("second/run.json")).unwrap();
    assert_eq!(run["data"].as_array().unwrap().len(), 2);
}
