//! What an export says of its origin. It is made to be published, so it has no local path, and of the
//! user's own files nothing but their sizes: not their names, and no hash that would tell what they held.

use std::path::Path;

use sequitur::encoder::Provenance;
use serde_json::{Value, json};

use crate::corpora;
use crate::resources::is_hub_name;
use crate::run::{Base, FineTuning, RecordedRecipe, Run};
use crate::scores::Score;
use crate::shipped::SHIPPED;

/// What stands in the place of a file's name.
const PRIVATE: &str = "private";
/// The sets that a run makes of its training pairs.
const OWN_SETS: [&str; 3] = ["training", "held-out", "fold"];

pub fn provenance(run: &Run, tuning: &FineTuning) -> Provenance {
    let name = shareable(&tuning.base.name);
    let mut training = json!({
        "base": Base { name, relative_path: None, ..tuning.base.clone() },
        "recipe": shareable_recipe(tuning),
        "data": run.data,
        "epochs": tuning.epochs,
        "best_epoch": tuning.best_epoch,
    });
    if !tuning.scored_by_teacher.is_empty() {
        training["scored_by_teacher"] = json!(tuning.scored_by_teacher);
    }
    redacted(Provenance { training, scores: json!(run.scores) })
}

/// It works on the JSON, and so also on a bundle that was made with more in it.
pub fn redacted(Provenance { mut training, mut scores }: Provenance) -> Provenance {
    for file in training.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten() {
        let is_public = file["name"].as_str().is_some_and(is_public);
        let is_kept = |field: &str| field != "fingerprints" && (is_public || field != "sha256");
        file.as_object_mut().into_iter().for_each(|file| file.retain(|field, _| is_kept(field)));
        rename(file.get_mut("name"), public_name);
    }
    rename(training.pointer_mut("/recipe/mix"), public_mix);
    for score in scores.as_array_mut().into_iter().flatten() {
        rename(score.get_mut("file"), public_name);
    }
    Provenance { training, scores }
}

pub fn is_public(file: &str) -> bool {
    OWN_SETS.contains(&file)
        || file.starts_with(corpora::GENERATED)
        || corpora::locate(file).is_some()
}

pub fn public_name(file: &str) -> String {
    if is_public(file) { file } else { PRIVATE }.to_owned()
}

fn public_mix(mix: &str) -> String {
    let entry = |entry: &str| match entry.rsplit_once('=') {
        Some((file, weight)) => format!("{}={weight}", public_name(file.trim())),
        None => public_name(entry.trim()),
    };
    Vec::from_iter(mix.split(',').map(entry)).join(",")
}

/// The name of an earlier run or of a teacher's folder is as private as a file's.
pub fn shareable_recipe(tuning: &FineTuning) -> RecordedRecipe {
    let mut recipe = tuning.recipe.clone();
    rename(recipe.training.get_mut("model"), |name| match name == tuning.base.name {
        true => shareable(name),
        false => if name.starts_with(SHIPPED) { name } else { PRIVATE }.to_owned(),
    });
    // A teacher's folder is recorded by its absolute path.
    rename(recipe.training.get_mut("teacher"), |name| {
        if name.starts_with(SHIPPED) || is_hub_name(name) { name } else { PRIVATE }.to_owned()
    });
    rename(recipe.training.get_mut("mix"), public_mix);
    recipe
}

fn rename(name: Option<&mut Value>, new: impl Fn(&str) -> String) {
    if let Some(Value::String(name)) = name {
        *name = new(name);
    }
}

pub fn shareable_scores(run: &Run) -> Vec<Score> {
    run.scores
        .iter()
        .map(|score| Score { file: public_name(&score.file), ..score.clone() })
        .collect()
}

/// A hub name, or a folder's name alone.
pub fn shareable(model: &str) -> String {
    if is_hub_name(model) { model.to_owned() } else { file_name(model) }
}

pub fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
