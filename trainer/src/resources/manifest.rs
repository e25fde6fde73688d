//! The list of what may be downloaded: `resources.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use sequitur::unstable::sha256;
use serde::Deserialize;

pub type Manifest = BTreeMap<String, Resource>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    pub credit: String,
    pub licence: String,
    /// The publisher's zip file.
    pub archive: Option<String>,
    /// A conda-forge package that holds the files, or that zip file.
    pub conda: Option<String>,
    /// The SHA-256 of each file, by name.
    pub files: BTreeMap<String, String>,
}

pub fn manifest() -> Manifest {
    toml::from_str(include_str!("resources.toml")).expect("resources.toml is valid")
}

impl Resource {
    pub fn verify(&self, file: &str, bytes: &[u8]) -> Result<()> {
        let is_pinned = self.files.get(file).is_some_and(|pinned| *pinned == sha256(bytes));
        ensure!(is_pinned, "{file} is not the published file: its SHA-256 differs");
        Ok(())
    }

    pub fn announce(&self, name: &str) {
        eprintln!("Fetching {name}. {}. Licence: {}.", self.credit, self.licence);
    }
}
