//! Which files in a folder a run wrote, so that no other is ever removed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sequitur::encoder::{Adapter, BundleReader, MANIFEST};
use sequitur::methods::Network;
use sequitur::storage::Format;
use serde_json::Value;
use store::files::{self, DRAFT_PREFIX};
use store::models::VECTORS_FILE;
use store::run::{CHECKPOINT_FOLDER, Fit, JOB, METRICS_FILE, PARAMETERS_FILE, RUN, Run, STUDY};
use store::tables::MULTILINGUAL_ENCODER;
use walkdir::WalkDir;

use crate::report::card::CARD_FILE;

pub const RECIPE_FILE: &str = "recipe.toml";
pub const REPORT_FILE: &str = "report.html";
pub const BUNDLE_FOLDER: &str = "bundle";
/// The folders of a study's runs are this and a number.
pub const TRIAL_PREFIX: &str = "run-";

/// The files that say what a folder holds.
pub const RECORDS: [&str; 3] = [JOB.file, STUDY.file, RUN.file];
/// What fine-tuning writes in a run's folder, beside its record.
pub const OF_FINE_TUNING: [&str; 7] = [
    RECIPE_FILE,
    METRICS_FILE,
    CHECKPOINT_FOLDER,
    Adapter::FILE,
    CARD_FILE,
    REPORT_FILE,
    BUNDLE_FOLDER,
];

/// The files of the run or study in `folder`, finished or not, with its record last.
pub fn written(folder: &Path) -> Result<Vec<PathBuf>> {
    let has = |file: &str| folder.join(file).exists();
    let mut files = Vec::new();
    if has(RUN.file) {
        let run: Run = RUN.read(&files::read(&folder.join(RUN.file))?)?;
        match run.fit {
            Fit::Roberta(_) => files.extend(of_fine_tuning(folder)),
            Fit::Cnn { recipe } | Fit::Bilstm { recipe } => {
                files.push(folder.join(Network::FILE));
                files.extend(
                    (recipe
                        .training
                        .get("model")
                        .is_none_or(|model| model != MULTILINGUAL_ENCODER))
                    .then(|| folder.join(VECTORS_FILE)),
                );
            }
            _ => files.push(folder.join(PARAMETERS_FILE)),
        }
    } else if has(STUDY.file) {
        files.extend(of_trials(folder, count(folder, &STUDY, "runs")?));
        files.push(folder.join(REPORT_FILE));
    } else if has(JOB.file) {
        match count(folder, &JOB, "trials")? {
            1 => files.extend(of_fine_tuning(folder)),
            trials => files.extend(of_trials(folder, trials)),
        }
    }
    files.extend(RECORDS.map(|record| folder.join(record)));
    files.retain(|file| file.is_file());
    Ok(files)
}

/// The length of a list in one of the folder's records.
fn count(folder: &Path, record: &Format, list: &str) -> Result<usize> {
    let record: Value = record.read(&files::read(&folder.join(record.file))?)?;
    Ok(record[list].as_array().map_or(0, Vec::len))
}

fn of_trials(study: &Path, trials: usize) -> impl Iterator<Item = PathBuf> {
    let folders = (1..=trials).map(move |number| study.join(format!("{TRIAL_PREFIX}{number}")));
    folders.flat_map(|run| of_fine_tuning(&run).into_iter().chain([run.join(RUN.file)]))
}

fn of_fine_tuning(run: &Path) -> Vec<PathBuf> {
    let mut files = of_checkpoint(run);
    files.extend([RECIPE_FILE, METRICS_FILE].map(|file| run.join(file)));
    // The others are written after the adapter.
    if run.join(Adapter::FILE).exists() || run.join(RUN.file).exists() {
        files.extend(of_bundle(&run.join(BUNDLE_FOLDER)));
        files.extend([CARD_FILE, REPORT_FILE, Adapter::FILE].map(|file| run.join(file)));
    }
    files
}

pub fn of_checkpoint(run: &Path) -> Vec<PathBuf> {
    let home = run.join(CHECKPOINT_FOLDER);
    let drafts = WalkDir::new(home.join("drafts")).into_iter().flatten();
    drafts.map(walkdir::DirEntry::into_path).chain([home.join("state.safetensors")]).collect()
}

/// Those that its manifest lists.
pub fn of_bundle(bundle: &Path) -> Vec<PathBuf> {
    let manifest = fs::read(bundle.join(MANIFEST.file)).ok();
    let Some(reader) = manifest.and_then(|bytes| BundleReader::new(&bytes).ok()) else {
        return Vec::new();
    };
    let names = reader.files().iter().map(|file| file.name.as_str());
    names.chain([CARD_FILE, MANIFEST.file]).map(|name| bundle.join(name)).collect()
}

/// Removes `files`, the folders under `folder` that this leaves empty, and any drafts.
pub fn remove(folder: &Path, files: &[PathBuf]) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
        }
    }
    for file in files {
        if file.is_file() {
            fs::remove_file(file).with_context(|| format!("Cannot remove {}", file.display()))?;
        }
        for parent in file.ancestors().take_while(|&parent| parent != folder) {
            // This fails unless it is an empty folder.
            fs::remove_dir(parent).ok();
        }
    }
    Ok(())
}
