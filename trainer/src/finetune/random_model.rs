//! An encoder of seeded random weights, and pairs for it, so that a device is tried with no download.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gpu_kernels::SMALLEST_TUNED;
use sequitur::encoder::{Architecture, Pretrained, Tensors, names};
use sequitur::{Gold, Label, Pair, Side};
use serde_json::{Map, Value, json};

use super::{Split, TrainingPair, TrainingSet};
use crate::recipe::Recipe;

/// With four special ones, a pair has up to 64 tokens.
const WORDS: [usize; 2] = [48, 12];
const LABELS: [Label; 3] = [Label::Entailment, Label::Neutral, Label::Contradiction];
/// The batches in the file of pairs.
const WRITTEN_BATCHES: usize = 1000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Size {
    /// That of the default encoder, with ten pairs in a step
    Full,
    /// As many layers, but narrow enough for a software adapter
    Small,
    /// The least whose products are tuned as a real model's are
    #[value(skip)]
    Least,
}

pub struct RandomModel {
    /// As a checkpoint's folder has them.
    files: [(&'static str, Vec<u8>); 3],
    vocabulary: usize,
    /// The pairs in a step.
    batch: usize,
}

impl RandomModel {
    pub fn roberta(size: Size) -> Result<Self> {
        let own = json!({ "model_type": "roberta", "type_vocab_size": 1 });
        Self::new(size, own, |name| name)
    }

    pub fn deberta(size: Size) -> Result<Self> {
        let own = json!({
            "model_type": "deberta-v2", "type_vocab_size": 0, "position_buckets": 32,
            "relative_attention": true, "share_att_key": true, "position_biased_input": false,
            "norm_rel_ebd": "layer_norm", "pos_att_type": ["p2c", "c2p"],
        });
        Self::new(size, own, |name| {
            name.replace(names::POSITION_NORM, "encoder.LayerNorm")
                .replace(names::POSITIONS, "encoder.rel_embeddings.weight")
        })
    }

    /// `config` has the fields of its family, whose checkpoints have a tensor under its `stored_name`.
    fn new(size: Size, mut config: Value, stored_name: fn(String) -> String) -> Result<Self> {
        let (hidden, layers, heads, vocabulary, batch) = match size {
            Size::Full => (768, 6, 12, 50_265, 10),
            Size::Small => (32, 6, 2, 100, 3),
            Size::Least => (SMALLEST_TUNED, 2, 2, 100, 3),
        };
        let common = json!({
            "hidden_act": "gelu", "hidden_size": hidden,
            "intermediate_size": 4 * hidden, "num_hidden_layers": layers, "num_attention_heads": heads,
            "vocab_size": vocabulary, "max_position_embeddings": 514,
            "pad_token_id": 1, "layer_norm_eps": 1e-5,
            "id2label": { "0": LABELS[0], "1": LABELS[1], "2": LABELS[2] },
        });
        for (field, value) in common.as_object().into_iter().flatten() {
            config[field] = value.clone();
        }
        let tokenizer = json!({
            "pre_tokenizer": { "type": "WhitespaceSplit" },
            "post_processor": { "type": "RobertaProcessing", "cls": ["0", 0], "sep": ["2", 2], "trim_offsets": false, "add_prefix_space": false },
            "model": { "type": "WordLevel", "unk_token": "3", "vocab": Map::from_iter((0..vocabulary).map(|id| (id.to_string(), id.into()))) },
        });
        let mut rng = fastrand::Rng::with_seed(0);
        let architecture: Architecture = serde_json::from_value(config.clone())?;
        // Each layer then matters as much at any width, and so would a fault in it.
        let bound = 1.4 / (hidden as f32).sqrt();
        let mut tensors = Tensors::default();
        for (name, shape) in architecture.tensors(LABELS.len()) {
            let mean = if name.ends_with("LayerNorm.weight") { 1.0 } else { 0.0 };
            let values = kernels::uniform(shape.iter().product(), mean, bound, &mut rng);
            tensors.insert(stored_name(name), &shape, values);
        }
        let files = [
            ("config.json", config.to_string().into_bytes()),
            ("tokenizer.json", tokenizer.to_string().into_bytes()),
            ("model.safetensors", tensors.write_for_pytorch()),
        ];
        Ok(Self { files, vocabulary, batch })
    }

    /// With one batch of pairs.
    pub fn training_set(&self, recipe: &Recipe) -> Result<TrainingSet> {
        let read = |name: &str| {
            let file = self.files.iter().find(|file| file.0 == name);
            file.map(|file| file.1.clone()).context("It has no such file")
        };
        let pretrained = Pretrained::read(read, true).context("The random model is unsound")?;
        let split = Split { training: self.examples(1)?, held_out: Vec::new(), fold: Vec::new() };
        let recipe = Recipe { batch: self.batch, ..recipe.clone() };
        TrainingSet::new(pretrained, Default::default(), &split, &recipe, None)
    }

    /// As a Hugging Face folder, with `pairs.jsonl` beside the model.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let line = |TrainingPair { pair, gold, .. }: TrainingPair| {
            let [premise, hypothesis] = [Side::Premise, Side::Hypothesis].map(|x| pair.text(x));
            let row =
                json!({ "premise": premise, "hypothesis": hypothesis, "label": gold.label() });
            format!("{row}\n")
        };
        let lines = String::from_iter(self.examples(WRITTEN_BATCHES)?.into_iter().map(line));
        let write = || {
            fs::create_dir_all(folder)?;
            ensure!(folder.read_dir()?.next().is_none(), "it is not empty");
            self.files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))?;
            Ok(fs::write(folder.join("pairs.jsonl"), lines)?)
        };
        write().with_context(|| format!("Cannot write a model in {}", folder.display()))
    }

    /// They differ a little in length, so that there is padding to mask.
    fn examples(&self, batches: usize) -> Result<Vec<TrainingPair>> {
        let mut rng = fastrand::Rng::with_seed(1);
        let example = |index: usize| {
            let mut word = |_| rng.usize(4..self.vocabulary).to_string();
            let text = |words| Vec::from_iter((0..words).map(&mut word)).join(" ");
            let [premise, hypothesis] = [WORDS[0] - index % 3, WORDS[1]].map(text);
            let gold = Gold::Label(LABELS[index % LABELS.len()].clone());
            Ok(TrainingPair::new(Pair::new(premise, hypothesis)?, gold))
        };
        (0..batches * self.batch).map(example).collect()
    }
}
