//! `manifest.json`: what a bundle is, and how to tell that it is whole.

use sequitur_types::storage::{Format, sha256};
use sequitur_types::{Error, Result, message};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::families::architecture::Architecture;
use crate::model::known_answer::KnownAnswer;
use crate::prompt::InputForm;
use crate::readout::Readout;

/// The manifest's format.
pub const MANIFEST: Format = Format::new("sequitur-bundle", 4, "manifest.json").hashed_since(3);

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub architecture: Architecture,
    #[serde(flatten)]
    pub readout: Readout,
    pub input: Input,
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The tokenizer, then the shards in order.
    pub files: Vec<BundleFile>,
    pub known_answer: KnownAnswer,
}

#[derive(Serialize, Deserialize)]
pub struct Input {
    pub form: InputForm,
    pub max_tokens: usize,
}

/// Where a model came from, for people to read.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// How it was trained.
    pub training: Value,
    /// How it scored.
    pub scores: Value,
}

/// One file of a bundle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BundleFile {
    /// Its name in the bundle's folder.
    pub name: String,
    /// Its size.
    pub bytes: usize,
    /// Its SHA-256, in hexadecimal, which names it in a cache.
    pub sha256: String,
    /// Since version 2. It shows damage as well as the hash does, which takes longer to work out than
    /// all the rest of a start.
    crc32: Option<u32>,
}

impl BundleFile {
    pub(super) fn new(name: &str, contents: &[u8]) -> Self {
        let crc32 = Some(crc32fast::hash(contents));
        Self { name: name.to_owned(), bytes: contents.len(), sha256: sha256(contents), crc32 }
    }

    /// Whether the name can only mean a file in the bundle's own folder, as a path and in a URL.
    pub(super) fn has_plain_name(&self) -> bool {
        self.name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && self.name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    }

    pub(super) fn verify(&self, contents: &[u8]) -> Result<()> {
        let cause = if contents.len() != self.bytes {
            message!(
                "wrong-size",
                "it has {size} bytes, and should have {right}",
                size = contents.len(),
                right = self.bytes
            )
        } else if self.crc32.is_some_and(|crc32| crc32 != crc32fast::hash(contents)) {
            message!("wrong-checksum", "its checksum is not the one in the manifest")
        } else if self.crc32.is_none() && sha256(contents) != self.sha256 {
            message!("hash-not-in-manifest", "its SHA-256 is not the one in the manifest")
        } else {
            return Ok(());
        };
        Err(Error::damaged(&self.name, cause))
    }
}
