//! A site's models, opened from its files as the page will open them.

use std::sync::Arc;

use anyhow::Result;
use sequitur::encoder::MANIFEST;
use sequitur::models::ModelId;
use sequitur::{Analyser, Idf, Language, Model, Parameters, WordNet, Workbench};
use serde_json::Value;
use store::files::Files;
use store::shipped::{self, Encoder};

pub fn file<'a>(files: &'a Files, path: &str) -> &'a [u8] {
    files.iter().find(|(name, _)| name == path).map_or(&[], |(_, bytes)| bytes)
}

pub fn model(files: &Files, folder: &str) -> Result<Model> {
    Ok(Model::from_bundle(|name| Ok(file(files, &format!("{folder}/{name}")).to_vec()))?)
}

/// The one that the page loads first, with the analyser if it needs that.
pub fn first_model(files: &Files) -> Result<Model> {
    let model = model(files, "model")?;
    Ok(match model.needs_analyser() {
        true => model.with_analyser(Analyser::from_bytes(file(files, "analyser.bin"))?),
        false => model,
    })
}

/// Whether a bundle's `manifest` says that it was made of a checkpoint that ships for English.
pub fn is_of_english_checkpoint(manifest: &[u8]) -> Result<bool> {
    let manifest: Value = MANIFEST.read(manifest)?;
    let english =
        ModelId::SHIPPED.into_iter().filter(|it| it.info().language == Some(Language::English));
    let mut english =
        english.filter_map(|it| shipped::encoder(it.name())).flat_map(Encoder::checkpoint);
    Ok(english.any(|name| manifest["training"]["base"]["name"] == name))
}

/// What the page will judge with.
pub fn workbench(files: &Files, first: ModelId) -> Result<Workbench> {
    let read = |path: &str| file(files, path);
    let analyser = Arc::new(Analyser::from_bytes(read("analyser.bin"))?);
    let model = model(files, "model")?;
    let workbench = Workbench::new(Idf::from_bytes(read("idf.txt"))?);
    let workbench = if first == ModelId::Custom {
        workbench.with_chosen_model(first.name())
    } else {
        workbench
    };
    Ok(workbench
        .with_parameters(Parameters::from_bytes(read("parameters.json"))?)
        .with_wordnet(WordNet::from_bytes(read("wordnet.bin"))?)
        .with_model(model.with_analyser(analyser.clone()))
        .with_analyser(analyser))
}
