//! What an export says of its origin. It is made to be published, so it has no local path.

use std::path::Path;

use sequitur::encoder::Provenance;
use serde_json::json;

use crate::report::scores::Score;
use crate::store::recipe::Recipe;
use crate::store::resources::is_hub_name;
use crate::store::run::{Base, DataFile, FineTuning, Run};

pub fn provenance(run: &Run, tuning: &FineTuning) -> Provenance {
    let name = shareable(&tuning.base.name);
    let data = run.data.iter().map(|file| DataFile { name: file_name(&file.name), ..file.clone() });
    let training = json!({
        "base": Base { name, relative_path: None, ..tuning.base.clone() },
        "recipe": shareable_recipe(&tuning.recipe),
        "data": Vec::from_iter(data),
        "epochs": tuning.epochs,
        "best_epoch": tuning.best_epoch,
    });
    Provenance { training, scores: json!(shareable_scores(run)) }
}

/// The recipe, with no path to its model or to the files of its mix.
pub fn shareable_recipe(recipe: &Recipe) -> Recipe {
    let mix = |mix: &String| Vec::from_iter(mix.split(',').map(file_name)).join(",");
    Recipe { model: shareable(&recipe.model), mix: recipe.mix.as_ref().map(mix), ..recipe.clone() }
}

/// The run's scores, with no path to their files.
pub fn shareable_scores(run: &Run) -> Vec<Score> {
    run.scores.iter().map(|score| Score { file: file_name(&score.file), ..score.clone() }).collect()
}

/// A hub name, or a folder's name alone.
pub fn shareable(model: &str) -> String {
    if is_hub_name(model) { model.to_owned() } else { file_name(model) }
}

pub fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
