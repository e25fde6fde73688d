//! The compact form, which only a model of whole blocks takes: rotated weights and a tiered word table.

use std::fs;

use pollster::block_on;
use sequitur::encoder::{GpuPolicy, Precision, WebGpu};
use sequitur::{Model, Pair};
use tests::{Case, Shell, assert_says, cases, copy_folder, distance, fixture, made_up_checkpoint};

fn pairs() -> Vec<Pair> {
    cases().iter().map(Case::pair).collect()
}

fn logits(model: &Model, precision: Precision) -> Vec<f32> {
    pairs().iter().flat_map(|pair| model.logits_at(pair, precision).unwrap()).collect()
}

fn compact() -> Model {
    made_up_checkpoint().quantized().into()
}

#[test]
fn it_stays_close_to_f32() {
    let exact = logits(&made_up_checkpoint().into(), Precision::EightBits);
    let [usual, double] =
        [Precision::EightBits, Precision::SixteenBits].map(|p| logits(&compact(), p));
    let between_pairs = distance(&exact[3..], &exact[..exact.len() - 3]);
    let gap = distance(&exact, &usual);
    assert!(gap < between_pairs / 4.0, "{gap} against {between_pairs}");
    let gap = distance(&usual, &double);
    assert!(0.0 < gap && gap < between_pairs / 20.0, "{gap} against {between_pairs}");
}

#[test]
fn neither_threads_nor_earlier_pairs_change_a_bit() {
    let model = compact();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let fresh = Vec::from_iter(pairs().iter().flat_map(|pair| compact().logits(pair).unwrap()));
    assert_eq!(pool.install(|| logits(&model, Precision::EightBits)), fresh);
    assert_eq!(logits(&model, Precision::EightBits), fresh);
}

#[test]
fn the_shaders_match_the_cpu_and_a_batch_is_one_submission() {
    let model = compact();
    let pairs = pairs();
    let mut gpu = block_on(WebGpu::new(&model, GpuPolicy::Any)).unwrap();
    let on_gpu =
        Vec::from_iter(pairs.iter().flat_map(|p| block_on(gpu.logits(&model, p)).unwrap()));
    let gap = distance(&on_gpu, &logits(&model, Precision::SixteenBits));
    assert!(gap < 1e-3, "{gap}");

    let mut classify = |pairs: &[Pair]| {
        gpu.traffic = Default::default();
        let verdicts = block_on(gpu.classify(&model, pairs)).unwrap();
        (Vec::from_iter(verdicts.into_iter().map(Result::unwrap)), gpu.traffic)
    };
    let alone = Vec::from_iter(pairs.chunks(1).flat_map(|pair| classify(pair).0));
    let (together, traffic) = classify(&pairs);
    assert!(together == alone && traffic.batches > 1, "{traffic:?}");
    let (_, traffic) = classify(&pairs[..5]);
    assert_eq!([traffic.batches, traffic.dispatches], [1, 2 * 7]);
}

#[test]
fn predict_runs_on_a_gpu_and_says_which() {
    let shell = Shell::isolated();
    let pairs = fixture("pairs.xml");
    let bundle = fixture("formats/bundle-2");
    let [on_cpu, on_gpu] = ["cpu", "gpu"].map(|device| {
        let flags =
            ["-m", "best", "-m", "roberta", "--model", &bundle, "--device", device, "--json"];
        shell.run(&[&["predict", &pairs], &flags[..]].concat())
    });
    assert_says(&on_gpu.stderr, &["Judging on"]);
    let [on_cpu, on_gpu] = [on_cpu, on_gpu].map(|outcome| {
        Vec::from_iter(
            outcome.lines().iter().filter_map(|line| line["scores"]["entailment"].as_f64()),
        )
    });
    assert!(distance(&on_cpu, &on_gpu) < 0.02);
}

#[test]
fn a_damaged_shard_is_named() {
    let shell = Shell::isolated();
    let shard = "bundle/weights-1.safetensors";
    copy_folder(fixture("formats/bundle-2"), shell.path("bundle"));
    let mut flipped = shell.read(shard);
    *flipped.last_mut().unwrap() ^= 1;
    let error = || shell.error(&["classify", "a", "b", "--model", "bundle"]);
    for (contents, cause) in [(flipped, "checksum"), (Vec::new(), "0 bytes")] {
        shell.write(shard, contents);
        assert_says(&error(), &["weights-1.safetensors", cause]);
    }
    fs::remove_file(shell.path(shard)).unwrap();
    assert_says(&error(), &["weights-1.safetensors"]);
}

#[test]
fn training_ends_in_it() {
    let shell = Shell::isolated();
    fs::create_dir(shell.path("wide")).unwrap();
    for (file, bytes) in sequitur::encoder::write_hugging_face(made_up_checkpoint()) {
        shell.write(&format!("wide/{file}"), bytes);
    }
    let pairs = fixture("pairs.xml");
    shell.json(&[
        "train", &pairs, "--model", "./wide", "--device", "cpu", "--epochs", "1", "--out", "run",
    ]);
    let weights = shell.read("run/bundle/weights-1.safetensors");
    let stored = safetensors::SafeTensors::deserialize(&weights).unwrap();
    assert!(stored.names().iter().any(|name| name.ends_with(".tiles")));
    shell.json(&["export", "run", "--format", "hf", "--out", "exact"]);
    let [exact, compact] = ["./exact", "run/bundle"].map(|model| {
        let lines = shell.json(&["predict", &pairs, "-m", "roberta", "--model", model]);
        Vec::from_iter(lines.iter().map(|line| line["scores"]["entailment"].as_f64().unwrap()))
    });
    assert!(distance(&exact, &compact) < 0.05);
}
