//! A run: the folder that `train` writes, with `run.json` beside what was fitted.

mod upgrade;

use std::path::{Path, PathBuf};

use sequitur::encoder::{Calibration, InputForm, Readout};
use sequitur::storage::Format;
use sequitur::{Method, Resource};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::agreement::Agreement;
use crate::fingerprints::Fingerprints;
use crate::resources::Credit;
use crate::scores::Score;

pub const RUN: Format =
    Format::new("sequitur-run", 2, "run.json").hashed_since(2).upgraded_by(upgrade::run);
/// In the folder of a run that has begun and not finished.
pub const JOB: Format = Format::new("sequitur-job", 2, "job.json").upgraded_by(upgrade::job);
/// In a folder of several runs, once all have finished.
pub const STUDY: Format = Format::new("sequitur-study", 1, "study.json");
/// What a transparent method's run holds beside `run.json`.
pub const PARAMETERS_FILE: &str = "parameters.json";
/// A line for each step and each epoch of fine-tuning.
pub const METRICS_FILE: &str = "metrics.jsonl";
/// It has an unfinished run's checkpoint, and any draft of the next.
pub const CHECKPOINT_FOLDER: &str = "checkpoint";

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
    Cnn {
        recipe: RecordedRecipe,
    },
    Bilstm {
        recipe: RecordedRecipe,
    },
    Roberta(Box<FineTuning>),
    /// One whose run has `parameters.json`.
    #[serde(untagged)]
    Transparent {
        #[serde(deserialize_with = "fitted_method")]
        method: String,
    },
}

fn fitted_method<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let is_fitted = |name: &String| {
        Method::named(name).is_some_and(|method| method.needs(Resource::Parameters))
    };
    Some(String::deserialize(deserializer)?)
        .filter(is_fitted)
        .ok_or(D::Error::custom("no such method is fitted"))
}

impl Run {
    pub fn tuning(&self) -> Option<&FineTuning> {
        if let Fit::Roberta(tuning) = &self.fit { Some(tuning) } else { None }
    }

    pub fn method(&self) -> &str {
        match &self.fit {
            Fit::Cnn { .. } => "cnn",
            Fit::Bilstm { .. } => "bilstm",
            Fit::Roberta(_) => "roberta",
            Fit::Transparent { method } => method,
        }
    }

    /// Whether it holds what `method` was fitted to.
    pub fn is_for(&self, method: &Method) -> bool {
        method.profile().trained_with == self.method()
    }
}

#[derive(Serialize, Deserialize)]
pub struct FineTuning {
    pub base: Base,
    pub adapter_sha256: String,
    pub recipe: RecordedRecipe,
    pub device: String,
    pub epochs: Vec<Epoch>,
    pub best_epoch: usize,
    /// What the head gives, if the adapter brings a new one.
    pub new_head: Option<Readout>,
    pub calibration: Calibration,
    /// On pairs of its own.
    pub agreement: Option<Agreement>,
    /// The sets whose scores are against a teacher's answers, and not against labels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scored_by_teacher: Vec<String>,
}

/// A run's settings. Those that matter to training alone are kept as they were written.
#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedRecipe {
    pub input: InputForm,
    pub max_tokens: usize,
    #[serde(flatten)]
    pub training: serde_json::Map<String, serde_json::Value>,
}

/// The checkpoint that an adapter belongs to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    /// A hub name, or the absolute path that a folder had.
    pub name: String,
    /// The commit that the hub had under that name, unless the name fixes one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// The way to that folder from the run's, which holds when the two move together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relative_path: Option<PathBuf>,
    pub weights_sha256: String,
}

impl Base {
    pub fn seen_from(self, run: &Path) -> Self {
        Self { relative_path: way_to(&self.name, run), ..self }
    }
}

/// The relative path of a `model` that is a folder, from that of a run, which may be yet to be made.
pub fn way_to(model: &str, run: &Path) -> Option<PathBuf> {
    let model = Some(Path::new(model)).filter(|path| path.is_absolute())?.canonicalize().ok()?;
    let run = run
        .canonicalize()
        .ok()
        .or_else(|| Some(run.parent()?.canonicalize().ok()?.join(run.file_name()?)))?;
    pathdiff::diff_paths(model, run)
}

/// Where a `model` is now: at the end of the `way` from the run, or else where it was.
pub fn located(model: &str, way: Option<&Path>, run: &Path) -> String {
    let beside = way.and_then(|way| run.join(way).canonicalize().ok());
    let has_moved = |path: &PathBuf| {
        path.join("config.json").is_file() && !same_file::is_same_file(path, model).unwrap_or(false)
    };
    beside.filter(has_moved).map_or(model.to_owned(), |path| path.to_string_lossy().into_owned())
}

#[derive(Serialize, Deserialize)]
pub struct Epoch {
    pub epoch: usize,
    pub training_loss: f32,
    pub held_out_loss: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out_accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out_pearson: Option<f64>,
    /// Whether it gave every held-out pair the same answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_collapsed: bool,
}

impl Epoch {
    /// Its accuracy or its correlation.
    pub fn merit(&self) -> Option<f64> {
        self.held_out_accuracy.or(self.held_out_pearson)
    }

    /// Between equal merits, the lower loss decides.
    pub fn is_better_than(&self, other: &Self) -> bool {
        let rank = |epoch: &Self| (epoch.merit(), epoch.held_out_loss.map(|loss| -loss));
        rank(self) > rank(other)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DataFile {
    pub name: String,
    pub sha256: String,
    pub pairs: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<Credit>,
    pub fingerprints: Fingerprints,
}
