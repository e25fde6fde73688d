//! What the WebGPU kernels ask of a device, and on a real GPU their times beside PyTorch's.

use std::process::Command;
use std::{env, fs};

use pollster::block_on;
use sequitur::encoder::{GpuPolicy, Traffic, WebGpu};
use sequitur::{Model, Pair, Side};
use tests::{DEFAULT_ENCODER, Shell, repository};

use crate::{milliseconds, report};

const WARM_UP: usize = 5;
const RUNS: usize = WARM_UP + 31;

pub fn run() {
    let shell = Shell::connected();
    shell.json(&["export", "shipped:roberta", "--out", "bundle"]);
    let model = Model::from_bundle(|file| fs::read(shell.path("bundle").join(file))).unwrap();
    let mut gpu = block_on(WebGpu::new(&model, GpuPolicy::Any)).unwrap();
    let pair = model.sample(64).unwrap();
    println!("\nWebGPU, natively, on pairs of 64 tokens");
    for count in [1, 16] {
        let pairs = vec![pair.clone(); count];
        gpu.traffic = Traffic::default();
        block_on(gpu.classify(&model, &pairs)).unwrap();
        println!("  {count} at once: {:?}", gpu.traffic);
        if gpu.is_software() {
            continue;
        }
        let time = |_| milliseconds(|| block_on(gpu.classify(&model, &pairs)).unwrap());
        report("  ours, in ms", &Vec::from_iter((0..RUNS).map(time))[WARM_UP..]);
        match in_pytorch(&pair, count) {
            Some(times) => _ = report("  PyTorch in f32", &times[WARM_UP..]),
            None => println!("    PyTorch was not timed: PYTHON has none that finds a GPU."),
        }
    }
    if gpu.is_software() {
        println!("  Nothing was timed: the only adapter is software.");
    }
}

fn in_pytorch(pair: &Pair, count: usize) -> Option<Vec<f64>> {
    let output = Command::new(env::var_os("PYTHON")?)
        .arg(repository("tests/peers/time_pytorch.py"))
        .args([DEFAULT_ENCODER, pair.text(Side::Premise), pair.text(Side::Hypothesis)])
        .args([count, RUNS].map(|number| number.to_string()))
        .output();
    serde_json::from_slice(&output.ok()?.stdout).ok()
}
