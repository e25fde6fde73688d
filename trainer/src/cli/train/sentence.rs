//! `train -m cnn` or `bilstm`

use std::sync::Arc;

use anyhow::{Result, bail};
use sequitur::methods::{Network, NetworkKind};
use sequitur::{Idf, SentenceModel, Workbench};
use store::models::{VECTORS_FILE, word_table};
use store::resources::Resources;
use store::run::Fit;
use store::tables::PORTUGUESE_VECTORS;
use store::terminal::output::Output;

use super::options::Arguments;
use super::quick::QuickTraining;
use super::settings::Settings;
use crate::finetune::{Hardware, fit_network};
use crate::recipe::Recipe;
use crate::system::device::DeviceChoice;

/// The settings that mean something here. The others are of encoders, or of runs that take long.
const SETTINGS: [&str; 14] = [
    "recipe", "epochs", "batch", "rate", "warm_up", "schedule", "weight_decay", "beta1", "beta2",
    "epsilon", "clip", "dropout", "held_out", "seed",
];

pub fn train(
    arguments: &Arguments,
    kind: NetworkKind,
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let (name, paper) = match kind {
        NetworkKind::Cnn => ("cnn", include_str!("../../../recipes/cnn.toml")),
        NetworkKind::Bilstm => ("bilstm", include_str!("../../../recipes/bilstm.toml")),
    };
    let mut recipe = recipe(arguments, paper)?;
    let own = arguments.relations.vectors.as_deref();
    let written = Vec::from_iter([Network::FILE].into_iter().chain(own.map(|_| VECTORS_FILE)));
    let training = QuickTraining::begin(arguments, &written, resources)?;

    let vectors = Arc::new(
        own.map_or_else(|| PORTUGUESE_VECTORS.open(resources), |own| word_table(own, resources))?,
    );
    vectors.name().clone_into(&mut recipe.model);
    let hardware = Hardware::choose(arguments.device.unwrap_or(DeviceChoice::Auto))?;
    eprintln!("Training {name} on {}.", hardware.describe());
    let pairs = &training.pairs;
    let network = hardware.guard(|| fit_network(kind, pairs, &vectors, &recipe, &hardware))?;

    let model = SentenceModel::new(&network, vectors.clone())?;
    let methods = [model.method()];
    let workbench = Workbench::new(Idf::empty()).with_sentence_model(model);
    let sample = Vec::from_iter(pairs.iter().step_by(pairs.len() / 500 + 1).cloned());
    let scores = training.score(&workbench, &methods, &sample)?;
    let recipe = recipe.recorded();
    let fit = if kind == NetworkKind::Cnn { Fit::Cnn { recipe } } else { Fit::Bilstm { recipe } };
    let mut files = vec![(Network::FILE.to_owned(), network.to_bytes())];
    files.extend(own.map(|_| (VECTORS_FILE.to_owned(), vectors.pack())));
    training.finish(fit, scores, &files, true, output)
}

/// The flags, over any recipe file, over the `paper`'s settings.
fn recipe(arguments: &Arguments, paper: &str) -> Result<Recipe> {
    let settings = arguments.settings_over_recipe()?;
    if let Some(flag) = arguments.unwanted_flag(&settings, &SETTINGS) {
        bail!("--{flag} is for fine-tuning an encoder. Leave it out, or leave -m out.");
    }
    Ok(settings.or(&Settings::from_toml(paper)?).trials()?.remove(0).recipe)
}
