//! What `--model` can name.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sequitur::encoder::{Adapter, MANIFEST};
use sequitur::methods::Network;
use sequitur::storage::sha256;
use sequitur::{Method, Parameters, Resource};

use super::{Neural, Sentence, network_kind, roberta};
use crate::resources::is_hub_name;
use crate::run::{Fit, JOB, PARAMETERS_FILE, RUN, Run, STUDY, located};
use crate::shipped::SHIPPED;
use crate::terminal::hints::resume_command;
use crate::{files, shipped};

/// One thing that `--model` names.
pub enum Named {
    Parameters(Run, Box<Parameters>),
    Neural(Neural),
    Sentence(Sentence, Option<Run>),
}

impl Named {
    pub fn open(name: &str) -> Result<Self> {
        let path = Path::new(name);
        let neural = if let Some(shipped) = name.strip_prefix(SHIPPED) {
            let known = Vec::from_iter(shipped::ENCODERS.iter().map(|encoder| encoder.id.name()))
                .join(", ");
            let unknown = || format!("No model {shipped:?} ships. These do: {known}.");
            Neural::Shipped(shipped::encoder(shipped).with_context(unknown)?)
        } else if path.join(Network::FILE).is_file() {
            let run = path.join(RUN.file);
            let run = if run.is_file() { Some(RUN.read(&files::read(&run)?)?) } else { None };
            return Ok(Self::Sentence(Sentence::open(path)?, run));
        } else if path.join(RUN.file).is_file() {
            return Self::run(path).with_context(|| format!("Cannot open the run {name}"));
        } else if path.join(MANIFEST.file).is_file() {
            Neural::Bundle(path.to_owned())
        } else if path.join("config.json").is_file() {
            Neural::Pretrained(std::path::absolute(path)?.to_string_lossy().into_owned())
        } else if path.join(JOB.file).is_file() {
            bail!("{name} has not finished. Go on with: {}", resume_command(path));
        } else if path.join(STUDY.file).is_file() {
            bail!("{name} holds several runs. Name one of the folders in it.");
        } else if path.exists() {
            bail!(
                "{name} is no model. Name a folder that has run.json, manifest.json or config.json."
            );
        } else if shipped::encoder(name).is_some() {
            bail!("There is no folder {name}. For the model that ships, write {SHIPPED}{name}.");
        } else if is_hub_name(name) && !path.parent().is_some_and(Path::exists) {
            Neural::Pretrained(name.to_owned())
        } else {
            bail!("There is no folder {name}. Name a bundle, a run, or a model on the hub.");
        };
        Ok(Self::Neural(neural))
    }

    /// The one that it was made for.
    pub fn own_method(&self) -> &'static Method {
        match self {
            Self::Parameters(run, _) => super::method(run.method()),
            Self::Neural(_) => roberta(),
            Self::Sentence(sentence, _) => sentence.network.kind.method(),
        }
    }

    /// Those that would use it, its own first.
    pub fn methods(&self) -> Vec<&'static Method> {
        let uses = |method: &&Method| match self {
            Self::Parameters(run, _) => run.is_for(method),
            Self::Neural(_) => method.needs(Resource::Model),
            Self::Sentence(sentence, _) => network_kind(method) == Some(sentence.network.kind),
        };
        [self.own_method()].into_iter().chain(Method::all().iter().filter(uses)).collect()
    }

    fn run(path: &Path) -> Result<Self> {
        let read = |file: &str| files::read(&path.join(file));
        let mut run: Run = RUN.read(&read(RUN.file)?)?;
        let Fit::Roberta(tuning) = &mut run.fit else {
            return Ok(Self::Parameters(
                run,
                Parameters::from_bytes(&read(PARAMETERS_FILE)?)?.into(),
            ));
        };
        let adapter = read(Adapter::FILE)?;
        ensure!(
            sha256(&adapter) == tuning.adapter_sha256,
            "{} is damaged: its SHA-256 is not the one in run.json. Copy it again, or train again.",
            Adapter::FILE
        );
        tuning.base.name = located(&tuning.base.name, tuning.base.relative_path.as_deref(), path);
        Ok(Self::Neural(Neural::Run(run, Adapter::from_bytes(&adapter)?)))
    }
}
