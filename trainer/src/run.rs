//! A run: the folder that `train` writes, with `run.json` beside what was fitted.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sequitur::unstable::{Format, InputForm};
use sequitur::{Method, Resource};
use serde::{Deserialize, Serialize};

use crate::corpus::Labelled;
use crate::fingerprints::Fingerprints;
use crate::output::Score;

pub const RUN: Format = Format { name: "sequitur-run", version: 1, file: "run.json" };
/// What a transparent method's run holds beside `run.json`.
pub const PARAMETERS_FILE: &str = "parameters.json";

#[derive(Serialize, Deserialize)]
pub struct Run {
    #[serde(flatten)]
    pub fit: Fit,
    pub data: Vec<DataFile>,
    pub scores: Vec<Score>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum Fit {
    Bayes,
    Bcbi,
    Bacbi,
    Roberta(Box<FineTuning>),
}

impl Run {
    /// Whether it holds what `method` was fitted to.
    pub fn is_for(&self, method: &Method) -> bool {
        match self.fit {
            Fit::Bayes => ["bayes", "lexical-overlap"].contains(&method.name()),
            Fit::Bcbi => method.name() == "bcbi",
            Fit::Bacbi => method.name() == "bacbi",
            Fit::Roberta(_) => method.needs(Resource::Model),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct FineTuning {
    pub base: Base,
    pub adapter_sha256: String,
    pub recipe: Recipe,
    pub device: String,
    pub epochs: Vec<Epoch>,
    pub best_epoch: u32,
}

/// The checkpoint that an adapter belongs to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    /// A hub name, or the absolute path of a folder.
    pub name: String,
    pub weights_sha256: String,
}

/// The settings of fine-tuning.
#[derive(Clone, Serialize, Deserialize, clap::Args)]
#[command(next_help_heading = "Fine-tuning")]
pub struct Recipe {
    /// Passes over the training pairs
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub epochs: u32,

    /// The peak learning rate
    #[arg(long, default_value_t = 3e-4, value_parser = rate)]
    pub rate: f64,

    /// Pairs in a step
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub batch: u32,

    /// The rank of the adapters
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=256))]
    pub rank: u32,

    /// Decides the held-out pairs, the order of the others and the adapters' first values
    #[arg(long, default_value_t = 0)]
    pub seed: u64,

    /// Whether the model reads each hypothesis as it is, or as a yes/no question
    #[arg(long, default_value = "pair", value_parser = input_parser())]
    #[serde(default)]
    pub input: InputForm,

    /// Stop after this many steps
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_steps: Option<u32>,
}

fn input_parser() -> impl TypedValueParser<Value = InputForm> {
    let form =
        |name: String| if name == "question" { InputForm::Question } else { InputForm::Pair };
    PossibleValuesParser::new(["pair", "question"]).map(form)
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|&rate| 0.0 < rate && rate <= 1.0);
    rate.ok_or("give a number above 0 and at most 1, such as 3e-4")
}

#[derive(Serialize, Deserialize)]
pub struct Epoch {
    pub epoch: u32,
    pub training_loss: f32,
    pub held_out_loss: f32,
    pub held_out_accuracy: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DataFile {
    pub name: String,
    pub sha256: String,
    pub pairs: usize,
    #[serde(default)]
    pub fingerprints: Fingerprints,
}

impl From<&Labelled> for DataFile {
    fn from(corpus: &Labelled) -> Self {
        Self {
            name: corpus.name.clone(),
            sha256: corpus.sha256.clone(),
            pairs: corpus.pairs.len(),
            fingerprints: Fingerprints::of(&corpus.pairs),
        }
    }
}
