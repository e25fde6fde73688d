//! The compact form, which only a model of whole blocks takes: rotated weights and a tiered word table.

use std::collections::BTreeMap;
use std::fs;

use pollster::block_on;
use sequitur::encoder::{BitWidths, GpuPolicy, Precision, Provenance, WebGpu, write_bundle};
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

const WIDTHS: BitWidths<'_> =
    BitWidths { layers: &[[6; 6]; 2], words: &[(100, 6)], outliers: &[7] };

#[test]
fn in_six_bits_it_stays_close_too_and_runs_on_webgpu() {
    let narrow = made_up_checkpoint().quantized_to(Some(WIDTHS)).unwrap();
    let files = BTreeMap::from_iter(write_bundle(narrow, Provenance::default()).unwrap());
    let model = Model::from_bundle(|file| Ok(files[file].clone())).unwrap();
    let exact = logits(&made_up_checkpoint().into(), Precision::EightBits);
    let between_pairs = distance(&exact[3..], &exact[..exact.len() - 3]);
    let gap = distance(&exact, &logits(&model, Precision::EightBits));
    assert!(gap < between_pairs / 4.0, "{gap} against {between_pairs}");

    let mut gpu = block_on(WebGpu::new(&model, GpuPolicy::Any)).unwrap();
    let pair = &pairs()[0];
    let on_cpu = model.logits_at(pair, Precision::SixteenBits).unwrap();
    assert!(distance(&block_on(gpu.logits(&model, pair)).unwrap(), &on_cpu) < 1e-3);
}

#[test]
fn bit_widths_that_do_not_fit_are_refused() {
    let sound = made_up_checkpoint();
    let cases = [
        (sound.clone(), BitWidths { layers: &[[5; 6]], ..WIDTHS }),
        (sound.clone(), BitWidths { layers: &[[5; 6], [7; 6]], ..WIDTHS }),
        (sound.clone(), BitWidths { words: &[(50, 4)], ..WIDTHS }),
        (sound.clone(), BitWidths { words: &[(50, 4), (100, 5)], ..WIDTHS }),
        (sound.clone(), BitWidths { outliers: &[256], ..WIDTHS }),
        (sound.quantized(), WIDTHS),
        (tests::checkpoint(fixture("tiny-roberta")), WIDTHS),
    ];
    for (checkpoint, widths) in cases {
        let error = checkpoint.quantized_to(Some(widths)).err().unwrap();
        assert_says(&error.to_string(), &["bit widths"]);
    }
}

#[test]
fn the_first_model_is_at_most_40_mb_and_says_how_it_follows_f32() {
    let line = Shell::connected().json(&["export", "shipped:roberta", "--out", "bundle"]).remove(0);
    assert!(line["bytes"].as_u64().unwrap() <= 40_000_000, "{line}");
    // These are the built-in pairs, and not the run's record, which is of int8.
    assert_eq!(line["agreement"]["pairs"], 64);
    assert!(line["agreement"]["same_label"].as_u64().unwrap() >= 62, "{line}");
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
