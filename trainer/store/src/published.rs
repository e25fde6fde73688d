//! A checkpoint's files in any of the forms that `transformers` saves, as the three that the library reads.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pytorch_reader::{DType, PytorchReader};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sequitur::encoder::{Pretrained, byte_pair_tokenizer, word_piece_tokenizer};
use sequitur::storage::sha256;
use serde::Deserialize;

use super::resources::{Found, HubName, Resources, is_plain_name};
use super::run::Base;
use crate::files;

/// In the order in which `transformers` prefers them.
const WEIGHTS: [&str; 4] = [
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
];
const TOKENIZERS: [&str; 3] = ["tokenizer.json", "vocab.txt", "vocab.json"];

/// Reads an encoder from a folder's absolute path, or by its hub name, as it is now.
pub fn pretrained(
    name: &str,
    needs_head: bool,
    resources: &Resources,
) -> Result<(Pretrained, Base)> {
    at_commit(name, resources.latest_commit(name).as_deref(), needs_head, resources)
}

/// The same for one that was trained on, at the `commit` that it had then. Where none is on record, it is
/// the copy that the cache has under its bare name, if there is one.
pub fn pretrained_again(
    name: &str,
    commit: Option<&str>,
    resources: &Resources,
) -> Result<(Pretrained, Base)> {
    match commit {
        Some(_) => at_commit(name, commit, false, resources),
        None => at_commit(name, None, false, &resources.offline())
            .or_else(|_| pretrained(name, false, resources)),
    }
}

fn at_commit(
    name: &str,
    commit: Option<&str>,
    needs_head: bool,
    resources: &Resources,
) -> Result<(Pretrained, Base)> {
    let exact =
        HubName::parse(name).zip(commit).map(|(name, commit)| format!("{}@{commit}", name.model));
    let mut weights_sha256 = String::new();
    let read = |file: &str| {
        let bytes = Published { name: exact.as_deref().unwrap_or(name), resources }.read(file)?;
        if file.ends_with(".safetensors") {
            weights_sha256 = sha256(&bytes);
        }
        anyhow::Ok(bytes)
    };
    let pretrained =
        Pretrained::read(read, needs_head).with_context(|| format!("Cannot load {name}"))?;
    let commit = commit.map(str::to_owned);
    Ok((pretrained, Base { name: name.to_owned(), commit, relative_path: None, weights_sha256 }))
}

struct Published<'a> {
    /// A hub name, or a folder's absolute path.
    name: &'a str,
    resources: &'a Resources,
}

type Tensors = BTreeMap<String, (Dtype, Vec<usize>, Vec<u8>)>;

impl Published<'_> {
    fn read(&self, file: &str) -> Result<Vec<u8>> {
        match file {
            "model.safetensors" => self.weights(),
            "tokenizer.json" => self.tokenizer(),
            _ => Ok(self.first_of(&[file])?.bytes),
        }
    }

    fn first_of(&self, files: &[&str]) -> Result<Found> {
        if let Some(name) = HubName::parse(self.name) {
            return self.resources.hub_file(name, files);
        }
        let path =
            files.iter().map(|file| Path::new(self.name).join(file)).find(|path| path.exists());
        let path =
            path.with_context(|| format!("there is no {} in such a folder", files.join(" or ")))?;
        Ok(Found { bytes: files::read(&path)?, path })
    }

    fn tokenizer(&self) -> Result<Vec<u8>> {
        const SETTINGS: &str = "tokenizer_config.json";
        let Found { path, bytes } = self.first_of(&TOKENIZERS)?;
        if path.ends_with("tokenizer.json") {
            return Ok(bytes);
        }
        let settings = match HubName::parse(self.name) {
            Some(name) => self.resources.hub_settings(name, SETTINGS)?,
            None if path.with_file_name(SETTINGS).exists() => self.read(SETTINGS)?,
            None => b"{}".into(),
        };
        Ok(match path.ends_with("vocab.txt") {
            true => word_piece_tokenizer(&bytes, &settings)?,
            false => byte_pair_tokenizer(&bytes, &self.read("merges.txt")?, &settings)?,
        })
    }

    fn weights(&self) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        struct Index {
            weight_map: BTreeMap<String, String>,
        }
        let found = self.first_of(&WEIGHTS)?;
        let mut tensors = Tensors::new();
        if found.path.ends_with(WEIGHTS[0]) {
            return Ok(found.bytes);
        } else if found.path.ends_with(WEIGHTS[2]) {
            add(found, &mut tensors)?;
        } else {
            let index: Index =
                serde_json::from_slice(&found.bytes).context("its index of shards is damaged")?;
            for shard in std::collections::BTreeSet::from_iter(index.weight_map.values()) {
                ensure!(
                    is_plain_name(shard),
                    "its index names {shard:?}, which is no file beside it"
                );
                add(self.first_of(&[shard])?, &mut tensors)?;
            }
        }
        let views = tensors.iter().map(|(name, (dtype, shape, bytes))| {
            TensorView::new(*dtype, shape.clone(), bytes).map(|view| (name, view))
        });
        Ok(safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, None)?)
    }
}

/// PyTorch's pickles are parsed as data. Nothing in them is run.
fn add(Found { path, bytes }: Found, tensors: &mut Tensors) -> Result<()> {
    let damaged = || format!("{} is damaged", path.display());
    if path.extension().is_some_and(|ending| ending == "safetensors") {
        for (name, view) in SafeTensors::deserialize(&bytes).with_context(damaged)?.tensors() {
            tensors.insert(name, (view.dtype(), view.shape().into(), view.data().into()));
        }
        return Ok(());
    }
    drop(bytes);
    for (name, tensor) in PytorchReader::new(&path).with_context(damaged)?.into_tensors() {
        let dtype = match tensor.dtype() {
            DType::F32 => Dtype::F32,
            DType::F16 => Dtype::F16,
            DType::BF16 => Dtype::BF16,
            // Such as `position_ids`.
            _ => continue,
        };
        tensors.insert(name, (dtype, tensor.shape().into(), tensor.read().with_context(damaged)?));
    }
    Ok(())
}
