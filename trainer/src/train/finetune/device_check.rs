//! A GPU against the CPU, on a model that is made up on the spot.

use std::time::Instant;

use anyhow::{Context, Result};
use sequitur::encoder::{
    Architecture, GpuPolicy, Precision, Pretrained, Provenance, Tensors, WebGpu, write_bundle,
};
use sequitur::{Gold, Label, Model, Pair};
use serde::Serialize;
use serde_json::{Map, json};

use super::{Example, Hardware, Learner, Split, TrainingSet};
use crate::store::recipe::{Recipe, Tuning};

/// A pair has 64 tokens: these words, and four special ones.
const WORDS: [usize; 2] = [48, 12];
/// The first step or pair compiles the kernels, and is not timed.
const ROUNDS: usize = 3;
const LABELS: [Label; 3] = [Label::Entailment, Label::Neutral, Label::Contradiction];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Size {
    /// That of the default encoder, with ten pairs in a step
    Full,
    /// Small enough for a software adapter
    Small,
}

#[derive(Serialize)]
pub struct Comparison {
    pub check: &'static str,
    /// The largest difference between the CPU's numbers and the GPU's.
    pub gap: f64,
    pub tolerance: f64,
    pub cpu_milliseconds: f64,
    pub gpu_milliseconds: f64,
    pub device: String,
}

/// Passes each comparison to `report` as soon as it is made.
pub fn check_device(
    gpu: &Hardware,
    size: Size,
    mut report: impl FnMut(Comparison) -> Result<()>,
) -> Result<()> {
    let set = set(size)?;
    let items = Vec::from_iter(&set.training);
    let steps = |hardware: &Hardware| {
        let mut learner = Learner::new(&set, hardware);
        timed(|step| {
            let loss = learner.step(&items, step)?;
            hardware.device.sync()?;
            Ok(vec![loss.into()])
        })
    };
    let on_cpu = steps(&Hardware::cpu())?;
    let on_gpu = gpu.guard(|| steps(gpu))?;
    report(compare("training step", 1e-3, on_cpu, on_gpu, gpu.description.clone()))?;

    let files = write_bundle(set.checkpoint.clone(), Provenance::default())?;
    let file = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1.clone());
    let model = Model::from_bundle(|name| Ok(file(name).unwrap_or_default()))?;
    let adapter = gpu.adapter.clone().context("This takes a GPU.")?;
    let mut engine = pollster::block_on(WebGpu::new(&model, GpuPolicy::Given(adapter)))?;
    let widened = |logits: Vec<f32>| Ok(logits.into_iter().map(f64::from).collect());
    let on_cpu =
        |precision| timed(|round| widened(model.logits_at(&items[round].prompt, precision)?));
    // The numbers of the precision that the GPU has, and the time of the one that users get.
    let on_cpu = (on_cpu(Precision::SixteenBits)?.0, on_cpu(Precision::EightBits)?.1);
    let on_gpu =
        timed(|round| widened(pollster::block_on(engine.logits(&model, &items[round].prompt))?))?;
    report(compare("int8 inference", 2e-3, on_cpu, on_gpu, gpu.description.clone()))
}

/// All the numbers that `round` gives, and its mean time in milliseconds.
type Timed = (Vec<f64>, f64);

fn timed(mut round: impl FnMut(usize) -> Result<Vec<f64>>) -> Result<Timed> {
    let mut numbers = round(0)?;
    let start = Instant::now();
    for number in 1..ROUNDS {
        numbers.extend(round(number)?);
    }
    Ok((numbers, 1e3 * start.elapsed().as_secs_f64() / (ROUNDS - 1) as f64))
}

fn compare(
    check: &'static str,
    tolerance: f64,
    cpu: Timed,
    gpu: Timed,
    device: String,
) -> Comparison {
    let gaps = cpu.0.iter().zip(&gpu.0).map(|(a, b)| (a - b).abs());
    let gap = gaps.max_by(f64::total_cmp).expect("there were rounds");
    Comparison { check, gap, tolerance, cpu_milliseconds: cpu.1, gpu_milliseconds: gpu.1, device }
}

/// Full fine-tuning of seeded weights on seeded words. Each step's loss tests the step before it.
fn set(size: Size) -> Result<TrainingSet> {
    let (hidden, layers, heads, vocabulary, pairs) = match size {
        Size::Full => (768, 6, 12, 50_265, 10),
        Size::Small => (32, 2, 2, 100, ROUNDS),
    };
    let config = json!({
        "model_type": "roberta", "hidden_act": "gelu", "hidden_size": hidden,
        "intermediate_size": 4 * hidden, "num_hidden_layers": layers, "num_attention_heads": heads,
        "vocab_size": vocabulary, "max_position_embeddings": 514, "type_vocab_size": 1,
        "pad_token_id": 1, "layer_norm_eps": 1e-5,
        "id2label": { "0": LABELS[0], "1": LABELS[1], "2": LABELS[2] },
    });
    let tokenizer = json!({
        "pre_tokenizer": { "type": "WhitespaceSplit" },
        "post_processor": { "type": "RobertaProcessing", "cls": ["0", 0], "sep": ["2", 2], "trim_offsets": false, "add_prefix_space": false },
        "model": { "type": "WordLevel", "unk_token": "3", "vocab": Map::from_iter((0..vocabulary).map(|id| (id.to_string(), id.into()))) },
    });
    let mut rng = fastrand::Rng::with_seed(0);
    let architecture: Architecture = serde_json::from_value(config.clone())?;
    let mut tensors = Tensors::default();
    for (name, shape) in architecture.tensors(LABELS.len()) {
        let mean = if name.ends_with("LayerNorm.weight") { 1.0 } else { 0.0 };
        tensors.insert(
            name,
            &shape,
            kernels::uniform(shape.iter().product(), mean, 0.05, &mut rng),
        );
    }
    let read = |file: &str| match file {
        "config.json" => anyhow::Ok(config.to_string().into_bytes()),
        "tokenizer.json" => Ok(tokenizer.to_string().into_bytes()),
        _ => Ok(tensors.write_for_pytorch()),
    };
    let pretrained = Pretrained::read(read, true).context("The made-up model is unsound")?;

    let mut example = |index: usize| {
        let mut text =
            |words| Vec::from_iter((0..words).map(|_| rng.usize(4..vocabulary).to_string()));
        let [premise, hypothesis] = WORDS.map(|words| text(words).join(" "));
        let gold = Gold::Label(LABELS[index % LABELS.len()].clone());
        Ok(Example { pair: Pair::new(premise, hypothesis)?, gold, group: None })
    };
    let training = (0..pairs).map(&mut example).collect::<Result<_>>()?;
    let recipe =
        Recipe { tuning: Tuning::Full, rate: 1e-5, epochs: Some(ROUNDS), ..Recipe::default() };
    TrainingSet::new(
        pretrained,
        Default::default(),
        &Split { training, held_out: Vec::new(), fold: Vec::new() },
        &recipe,
        None,
    )
}
