//! `train -m cnn` or `bilstm`

use std::sync::Arc;

use anyhow::{Result, bail};
use sequitur::unstable::{Network, NetworkKind};
use sequitur::{SentenceModel, Task, Workbench};
use serde_json::json;

use super::run_folder::RunFolder;
use super::{Arguments, DeviceChoice};
use crate::commands::serve;
use crate::corpus::Labelled;
use crate::finetune::{Hardware, fit_network};
use crate::models::{VECTORS_FILE, word_table};
use crate::output::Output;
use crate::recipe::{Recipe, Settings};
use crate::resources::Resources;
use crate::run::{DataFile, Fit, RUN, Run};
use crate::tables::PORTUGUESE_VECTORS;
use crate::{judging, scores, shipped};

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
    let options = arguments.reading.options();
    let [training, tests] = arguments
        .sets()
        .map(|names| Labelled::open_all(&names, Task::Acceptability, &options, resources));
    let (training, tests) = (training?, tests?);
    let folder = RunFolder::lock(arguments.out(name))?;
    folder.check_free(arguments.overwrite)?;

    let own = arguments.relations.vectors.as_deref();
    let vectors = Arc::new(
        own.map_or_else(|| PORTUGUESE_VECTORS.open(resources), |own| word_table(own, resources))?,
    );
    vectors.name().clone_into(&mut recipe.model);
    let hardware = Hardware::choose(arguments.device.unwrap_or(DeviceChoice::Auto))?;
    eprintln!("Training {name} on {}.", hardware.description);
    let pairs = Vec::from_iter(training.iter().flat_map(|file| file.pairs.iter().cloned()));
    let network = hardware.guard(|| fit_network(kind, &pairs, &vectors, &recipe, &hardware))?;

    let model = SentenceModel::new(&network, vectors.clone())?;
    let (methods, workbench) =
        ([model.method()], Workbench::new(shipped::idf()?).with_sentence_model(model));
    let sample = Vec::from_iter(pairs.iter().step_by(pairs.len() / 500 + 1).cloned());
    let mut scores = judging::score(&workbench, &methods, "training", &sample)?;
    for test in &tests {
        scores.extend(judging::score(&workbench, &methods, &test.name, &test.pairs)?);
    }
    let recipe = recipe.into();
    let fit = if kind == NetworkKind::Cnn { Fit::Cnn { recipe } } else { Fit::Bilstm { recipe } };
    let run = Run { fit, data: training.iter().map(DataFile::from).collect(), scores };
    folder.clear()?;
    folder.write(Network::FILE, &network.to_bytes())?;
    if own.is_some() {
        folder.write(VECTORS_FILE, &vectors.pack())?;
    }
    folder.write(RUN.file, &RUN.write(&run))?;

    output.print_table(&run.scores, &scores::table(&run.scores))?;
    let (path, serve) = (folder.path.display().to_string(), serve::command(&folder.path));
    let text = format!("Wrote the run {path}. To serve it:\n  {serve}");
    Ok(output.print(&json!({ "run": path, "serve": serve }), &text)?)
}

/// The flags, over any recipe file, over the `paper`'s settings.
fn recipe(arguments: &Arguments, paper: &str) -> Result<Recipe> {
    let file = arguments.recipe.as_deref().map(Settings::read).transpose()?;
    let settings = arguments.settings.or(&file.unwrap_or_default());
    if let Some(flag) = arguments.unwanted_flag(&settings, &SETTINGS) {
        bail!("--{flag} is for fine-tuning an encoder. Leave it out, or leave -m out.");
    }
    Ok(settings.or(&Settings::from_toml(paper)?).trials()?.remove(0).recipe)
}
