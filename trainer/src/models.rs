//! What `--model` can name, and how each kind becomes a model or a bundle.

use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use anyhow::{Context, Result, bail, ensure};
use sequitur::unstable::{Adapter, Checkpoint, MANIFEST, Provenance, sha256, write_bundle};
use sequitur::{Method, Model, Parameters, Resource, Workbench};
use serde_json::json;

use crate::folder::{self, Files};
use crate::resources::{Resources, is_hub_name};
use crate::run::{Base, Fit, PARAMETERS_FILE, RUN, Run};
use crate::shipped;
use crate::tables::{ANALYSER, WORDNET};

/// The parameters behind every method: those that ship, but for what the user named.
pub struct Models {
    pub parameters: Parameters,
    pub neural: Neural,
}

/// Where RoBERTa's weights come from.
pub enum Neural {
    Shipped,
    Bundle(PathBuf),
    Run(Run, Adapter),
    /// A Hugging Face folder's absolute path, or a hub name.
    Pretrained(String),
}

/// One thing that `--model` names.
pub enum Named {
    Parameters(Parameters),
    Neural(Neural),
}

impl Models {
    pub fn open(names: &[String]) -> Result<Self> {
        let (mut parameters, mut neural) = (Parameters::default(), None);
        for name in names {
            let is_second = match Named::open(name)? {
                Named::Parameters(named) => {
                    let earlier = mem::take(&mut parameters);
                    parameters = named.clone().or(earlier.clone());
                    earlier.or(named) != parameters
                }
                Named::Neural(named) => neural.replace(named).is_some(),
            };
            ensure!(!is_second, "{name} is a second --model for the same method. Give one.");
        }
        Ok(Self {
            parameters: parameters.or(shipped::parameters()?),
            neural: neural.unwrap_or(Neural::Shipped),
        })
    }

    /// A workbench with what `methods` need, and no more.
    pub fn workbench(self, methods: &[&Method], resources: &Resources) -> Result<Workbench> {
        let needs = |resource| methods.iter().any(|method| method.needs(resource));
        let mut workbench = Workbench::new(shipped::idf()?).with_parameters(self.parameters);
        if needs(Resource::Model) {
            workbench = workbench.with_model(equipped(self.neural.model(resources)?, resources)?);
        }
        if needs(Resource::Analyser) {
            workbench = workbench.with_analyser(ANALYSER.open(resources)?);
        }
        if needs(Resource::WordNet) {
            workbench = workbench.with_wordnet(WORDNET.open(resources)?);
        }
        Ok(workbench)
    }
}

/// The model, with the analyser if it reads questions.
pub fn equipped(model: Model, resources: &Resources) -> Result<Model> {
    Ok(if model.needs_analyser() { model.with_analyser(ANALYSER.open(resources)?) } else { model })
}

impl Named {
    pub fn open(name: &str) -> Result<Self> {
        let path = Path::new(name);
        let neural = if path.join(RUN.file).is_file() {
            let read = |file: &str| folder::read(&path.join(file));
            return Self::run(read).with_context(|| format!("Cannot open the run {name}"));
        } else if path.join(MANIFEST.file).is_file() {
            Neural::Bundle(path.to_owned())
        } else if path.join("config.json").is_file() {
            Neural::Pretrained(std::path::absolute(path)?.to_string_lossy().into_owned())
        } else if path.exists() {
            bail!(
                "{name} is no model. Name a folder that has run.json, manifest.json or config.json."
            );
        } else if is_hub_name(name) && !path.parent().is_some_and(Path::exists) {
            Neural::Pretrained(name.to_owned())
        } else {
            bail!("There is no folder {name}. Name a bundle, a run, or a model on the hub.");
        };
        Ok(Self::Neural(neural))
    }

    fn run(read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let run: Run = RUN.read(&read(RUN.file)?)?;
        let Fit::Roberta(tuning) = &run.fit else {
            return Ok(Self::Parameters(Parameters::from_bytes(&read(PARAMETERS_FILE)?)?));
        };
        let adapter = read(Adapter::FILE)?;
        ensure!(
            sha256(&adapter) == tuning.adapter_sha256,
            "{} is damaged: its SHA-256 is not the one in run.json. Copy it again, or train again.",
            Adapter::FILE
        );
        Ok(Self::Neural(Neural::Run(run, Adapter::from_bytes(&adapter)?)))
    }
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
    let data: Vec<_> = (run.data.iter())
        .map(|file| json!({ "name": file_name(&file.name), "sha256": file.sha256, "pairs": file.pairs }))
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
