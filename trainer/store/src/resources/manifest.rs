//! The list of what may be downloaded: `resources.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use sequitur::storage::sha256;
use serde::{Deserialize, Serialize};

pub type Manifest = BTreeMap<String, Resource>;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    pub credit: String,
    pub licence: String,
    /// Where a converted corpus was taken from.
    pub origin: Option<String>,
    /// Its folder among the user's corpora, if that is not its own name.
    pub folder: Option<String>,
    /// The column that has its texts, if they are single sentences.
    pub sentence: Option<String>,
    /// The commit of a model on the hub.
    pub revision: Option<String>,
    /// The size of its download, where that is large.
    pub megabytes: Option<u32>,
    /// In the order in which they are tried. A model on the hub has none, nor has a corpus
    /// that only its makers may hand out.
    #[serde(default)]
    pub sources: Vec<Source>,
    /// The names of the archives, inside a source, that hold the files.
    #[serde(default)]
    pub inside: Vec<String>,
    /// The SHA-256 of each file, by its path; several, between spaces, where sources differ.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A package of conda-forge.
    Conda(String),
    /// A package of npm.
    Npm(String),
    /// The publisher's archive.
    Url(String),
    /// The address that each file's own begins with.
    Folder(String),
}

/// Whose work a corpus is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Credit {
    pub by: String,
    pub source: String,
    pub licence: String,
}

pub fn manifest() -> Manifest {
    toml::from_str(include_str!("resources.toml")).expect("resources.toml is valid")
}

impl Resource {
    pub fn verify(&self, file: &str, bytes: &[u8]) -> Result<()> {
        let hash = sha256(bytes);
        let is_pinned =
            self.files.get(file).is_some_and(|pins| pins.split(' ').any(|pin| pin == hash));
        ensure!(is_pinned, "{file} is not the published file: its SHA-256 differs");
        Ok(())
    }

    pub fn announce(&self, name: &str) {
        let size = self.megabytes.map(|size| format!(" ({size} MB)")).unwrap_or_default();
        eprintln!("Fetching {name}{size}. {}. Licence: {}.", self.credit, self.licence);
    }

    pub fn credited(&self) -> Credit {
        let address = self.sources.iter().find_map(|source| match source {
            Source::Url(address) | Source::Folder(address) => Some(address),
            Source::Conda(_) | Source::Npm(_) => None,
        });
        Credit {
            by: self.credit.clone(),
            source: self.origin.as_ref().or(address).cloned().unwrap_or_default(),
            licence: self.licence.clone(),
        }
    }
}
