//! The list of what may be downloaded: `resources.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use sequitur::unstable::sha256;
use serde::Deserialize;

pub type Manifest = BTreeMap<String, Resource>;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    pub credit: String,
    pub licence: String,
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
        eprintln!("Fetching {name}. {}. Licence: {}.", self.credit, self.licence);
    }
}
