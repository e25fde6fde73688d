//! How each kind of RoBERTa becomes a model or a bundle.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use sequitur::Model;
use sequitur::unstable::{Adapter, Checkpoint, MANIFEST, Provenance, sha256, write_bundle};
use serde_json::{Value, json};

use crate::folder::{self, Files};
use crate::resources::{Resources, is_hub_name};
use crate::run::{Base, DataFile, Fit, RUN, Run};
use crate::shipped;

/// Where RoBERTa's weights come from.
pub enum Neural {
    Shipped,
    Bundle(PathBuf),
    Run(Run, Adapter),
    /// A Hugging Face folder's absolute path, or a hub name.
    Pretrained(String),
}

impl Neural {
    /// The model: a pretrained checkpoint in f32, and all else in int8, as the page runs it.
    pub fn model(&self, resources: &Resources) -> Result<Model> {
        match self {
            Self::Shipped => with_shipped_bundle(resources, open_bundle),
            Self::Bundle(folder) => open_bundle(folder),
            Self::Run(run, adapter) => Ok(fine_tuned(run, adapter, resources)?.quantized().into()),
            Self::Pretrained(name) => Ok(pretrained(name, resources)?.0.into()),
        }
    }

    /// The files that it was fine-tuned on, where it says.
    pub fn data(&self) -> Result<Option<Vec<DataFile>>> {
        Ok(match self {
            Self::Shipped => Some(RUN.read::<Run>(shipped::ROBERTA_RUN)?.data),
            Self::Run(run, _) => Some(run.data.clone()),
            Self::Bundle(bundle) => {
                let mut manifest: Value =
                    MANIFEST.read(&folder::read(&bundle.join(MANIFEST.file))?)?;
                manifest
                    .pointer_mut("/training/data")
                    .and_then(|data| serde_json::from_value(data.take()).ok())
            }
            Self::Pretrained(_) => None,
        })
    }

    /// The files of the model's bundle.
    pub fn bundle(&self, resources: &Resources) -> Result<Files> {
        match self {
            Self::Shipped => with_shipped_bundle(resources, read_bundle),
            Self::Bundle(folder) => read_bundle(folder),
            Self::Run(run, adapter) => export(run, adapter, resources),
            Self::Pretrained(name) => {
                let (checkpoint, base) = pretrained(name, resources)?;
                let training = json!({ "base": shareable(base) });
                Ok(write_bundle(checkpoint, Provenance { training, scores: json!([]) })?)
            }
        }
    }
}

/// Reads a checkpoint from a folder's absolute path, or by its hub name.
pub fn pretrained(name: &str, resources: &Resources) -> Result<(Checkpoint, Base)> {
    let mut weights_sha256 = String::new();
    let checkpoint = Checkpoint::from_hugging_face(|file| {
        let bytes = match is_hub_name(name) {
            true => resources.hub_file(name, file)?,
            false => folder::read(&Path::new(name).join(file))?,
        };
        if file.ends_with(".safetensors") {
            weights_sha256 = sha256(&bytes);
        }
        anyhow::Ok(bytes)
    });
    let checkpoint = checkpoint.with_context(|| format!("Cannot load {name}"))?;
    Ok((checkpoint, Base { name: name.to_owned(), weights_sha256 }))
}

fn fine_tuned(run: &Run, adapter: &Adapter, resources: &Resources) -> Result<Checkpoint> {
    let Fit::Roberta(tuning) = &run.fit else { bail!("This run has no adapter.") };
    let (checkpoint, base) = pretrained(&tuning.base.name, resources)?;
    ensure!(
        base.weights_sha256 == tuning.base.weights_sha256,
        "{} has changed since the run was trained on it. Restore it, or train again.",
        base.name
    );
    Ok(adapter.merge(checkpoint)?.with_form(tuning.recipe.input))
}

pub fn export(run: &Run, adapter: &Adapter, resources: &Resources) -> Result<Files> {
    let Fit::Roberta(tuning) = &run.fit else { bail!("This run has no adapter.") };
    let data: Vec<_> = run
        .data
        .iter()
        .map(|file| DataFile { name: file_name(&file.name), ..file.clone() })
        .collect();
    let training = json!({
        "base": shareable(tuning.base.clone()),
        "recipe": tuning.recipe,
        "data": data,
        "epochs": tuning.epochs,
        "best_epoch": tuning.best_epoch,
    });
    let provenance = Provenance { training, scores: json!(run.scores) };
    Ok(write_bundle(fine_tuned(run, adapter, resources)?, provenance)?)
}

/// A bundle is made to be published, so it names a local folder without the path to it.
fn shareable(base: Base) -> Base {
    if is_hub_name(&base.name) { base } else { Base { name: file_name(&base.name), ..base } }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn open_bundle(folder: &Path) -> Result<Model> {
    load_bundle(folder, |file| fs::read(folder.join(file)))
}

/// The files of a bundle that opens.
fn read_bundle(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    load_bundle(folder, |file| {
        fs::read(folder.join(file)).inspect(|bytes| files.push((file.to_owned(), bytes.clone())))
    })?;
    Ok(files)
}

fn load_bundle(folder: &Path, read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Model> {
    Model::from_bundle(read).with_context(|| format!("Cannot open the bundle {}", folder.display()))
}

/// Opens the shipped model's bundle in the cache, after making it if it is absent or damaged.
fn with_shipped_bundle<T>(resources: &Resources, open: fn(&Path) -> Result<T>) -> Result<T> {
    let name = format!("v{}-{}", MANIFEST.version, &sha256(shipped::ROBERTA_RUN)[..16]);
    let folder = resources.cache().join("bundles").join(name);
    if let Ok(opened) = open(&folder) {
        return Ok(opened);
    }
    let adapter = Adapter::from_bytes(shipped::ROBERTA_ADAPTER)?;
    let files = export(&RUN.read(shipped::ROBERTA_RUN)?, &adapter, resources)?;
    // Another process may have made the same bundle meanwhile, and that one is as good.
    open(&folder).or_else(|_| {
        fs::remove_dir_all(&folder).ok();
        let written = folder::write(&folder, &files);
        open(&folder).map_err(|error| written.err().unwrap_or(error))
    })
}
