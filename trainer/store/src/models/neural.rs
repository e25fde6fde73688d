//! How each kind of encoder becomes a model or a bundle.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sequitur::Model;
use sequitur::encoder::{Adapter, BitWidths, Checkpoint, MANIFEST, Provenance, write_bundle};
use sequitur::models::ModelId;
use sequitur::storage::sha256;
use serde_json::{Map, Value, json};

use super::bundles::{Vocabulary, bit_widths, cached_bundle, open_bundle, open_model, read_bundle};
use super::provenance::{redacted, shareable};
use super::tuned;
use crate::files::{self, Files};
use crate::published::pretrained;
use crate::resources::Resources;
use crate::run::{Base, DataFile, RUN, Run};
use crate::shipped::{self, Encoder};

/// Where an encoder's weights come from.
pub enum Neural {
    Shipped(&'static Encoder),
    Bundle(PathBuf),
    Run(Run, Adapter),
    /// A Hugging Face folder's absolute path, or a hub name.
    Pretrained(String),
}

impl Neural {
    pub fn shipped(model: ModelId) -> Self {
        Self::Shipped(shipped::encoder(model.method()).expect("every encoder ships"))
    }

    /// The model: a pretrained checkpoint in f32, and all else in int8, as the page runs it.
    pub fn model(&self, resources: &Resources) -> Result<Model> {
        match self {
            Self::Shipped(encoder) => open_model(encoder.id, resources),
            Self::Bundle(folder) => open_bundle(folder),
            Self::Run(..) => Ok(self.checkpoint(resources)?.0.quantized().into()),
            Self::Pretrained(_) => Ok(self.checkpoint(resources)?.0.into()),
        }
    }

    /// The model in int8 whatever its kind, and a hash that differs wherever its verdicts could.
    pub fn model_with_hash(&self, resources: &Resources) -> Result<(Model, String)> {
        let record = match self {
            Self::Shipped(encoder) => {
                [encoder.run, format!("{:?}", self.bit_widths()).as_bytes()].concat()
            }
            Self::Bundle(folder) => files::read(&folder.join(MANIFEST.file))?,
            Self::Run(run, _) => RUN.write(run),
            Self::Pretrained(_) => {
                let (checkpoint, provenance) = self.checkpoint(resources)?;
                let weights = &provenance.training["base"]["weights_sha256"];
                let record = json!([weights, checkpoint.architecture(), checkpoint.readout()]);
                return Ok((checkpoint.quantized().into(), sha256(record.to_string().as_bytes())));
            }
        };
        Ok((self.model(resources)?, sha256(&record)))
    }

    /// The files that it was fine-tuned on. A run tells, and so does a bundle that has their hashes.
    pub fn data(&self) -> Result<Option<Vec<DataFile>>> {
        Ok(match self {
            Self::Shipped(encoder) => Some(RUN.read::<Run>(encoder.run)?.data),
            Self::Run(run, _) => Some(run.data.clone()),
            Self::Bundle(bundle) => {
                let mut manifest: Value =
                    MANIFEST.read(&files::read(&bundle.join(MANIFEST.file))?)?;
                manifest
                    .pointer_mut("/training/data")
                    .filter(|data| data[0]["fingerprints"].is_string())
                    .and_then(|data| serde_json::from_value(data.take()).ok())
            }
            Self::Pretrained(_) => None,
        })
    }

    /// The files of the model's bundle.
    pub fn bundle(&self, resources: &Resources) -> Result<Files> {
        match self {
            Self::Shipped(encoder) => {
                cached_bundle(encoder.id, Vocabulary::of(encoder.id), resources, read_bundle)
            }
            Self::Bundle(folder) => {
                read_bundle(folder)?.into_iter().map(with_redacted_manifest).collect()
            }
            Self::Run(..) | Self::Pretrained(_) => {
                let (checkpoint, provenance) = self.checkpoint(resources)?;
                Ok(write_bundle(checkpoint, provenance)?)
            }
        }
    }

    /// Those of its bundle, if that has fewer bits than int8.
    pub fn bit_widths(&self) -> Option<BitWidths<'static>> {
        if let Self::Shipped(encoder) = self {
            bit_widths(encoder.id, Vocabulary::of(encoder.id))
        } else {
            None
        }
    }

    /// The model in f32, and where it came from.
    pub fn checkpoint(&self, resources: &Resources) -> Result<(Checkpoint, Provenance)> {
        match self {
            Self::Shipped(encoder) => tuned::of_shipped(encoder, resources),
            Self::Bundle(folder) => {
                bail!("{} is a bundle, and has no f32 weights. Name its run.", folder.display())
            }
            Self::Run(run, adapter) => tuned::of_run(run, adapter, resources),
            Self::Pretrained(name) => {
                let (pretrained, base) = pretrained(name, true, resources)?;
                let training = json!({ "base": Base { name: shareable(name), ..base } });
                let checkpoint =
                    pretrained.with_own_head().with_context(|| format!("Cannot load {name}"))?;
                Ok((checkpoint, Provenance { training, scores: json!([]) }))
            }
        }
    }
}

/// A file of a bundle. A manifest may name its training files, and have the hashes of their pairs.
fn with_redacted_manifest((name, bytes): (String, Vec<u8>)) -> Result<(String, Vec<u8>)> {
    if name != MANIFEST.file {
        return Ok((name, bytes));
    }
    let stated: Value = MANIFEST.read(&bytes)?;
    let Provenance { training, scores } = redacted(serde_json::from_value(stated.clone())?);
    if [&training, &scores] == [&stated["training"], &stated["scores"]] {
        return Ok((name, bytes));
    }
    let mut manifest: Map<String, Value> = serde_json::from_value(stated)?;
    manifest.retain(|field, _| !["format", "version", "checksum"].contains(&field.as_str()));
    manifest.extend([("training".to_owned(), training), ("scores".to_owned(), scores)]);
    Ok((name, MANIFEST.write(&manifest)))
}
