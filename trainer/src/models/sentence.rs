//! The networks of `cnn` and `bilstm`: those that ship, and those that `--model` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sequitur::SentenceModel;
use sequitur::unstable::{Network, NetworkKind, WordTable};

use crate::folder::{self, Files};
use crate::resources::Resources;
use crate::shipped;
use crate::tables::{MULTILINGUAL_ENCODER, PORTUGUESE_VECTORS};

pub const VECTORS_FILE: &str = "vectors.bin";

#[derive(Clone)]
pub struct Sentence {
    pub network: Network,
    /// Its folder, unless it ships.
    pub folder: Option<PathBuf>,
}

impl Sentence {
    pub fn shipped(kind: NetworkKind) -> Result<Self> {
        Ok(Self { network: Network::from_bytes(shipped::network(kind))?, folder: None })
    }

    pub fn open(path: &Path) -> Result<Self> {
        let network = Network::from_bytes(&folder::read(&path.join(Network::FILE))?);
        let network = network.with_context(|| format!("Cannot open {}", path.display()))?;
        Ok(Self { network, folder: Some(path.to_owned()) })
    }

    /// Whether its vectors are the default ones, which a run does not hold.
    pub fn has_usual_vectors(&self) -> bool {
        self.network.vectors == MULTILINGUAL_ENCODER
    }

    pub fn vectors(&self, resources: &Resources) -> Result<Vec<u8>> {
        let own = self.folder.as_ref().map(|folder| folder.join(VECTORS_FILE));
        match own.filter(|own| own.exists() || !self.has_usual_vectors()) {
            Some(own) => folder::read(&own),
            None => Ok(PORTUGUESE_VECTORS.file(resources)?.1),
        }
    }

    pub fn model(&self, resources: &Resources) -> Result<SentenceModel> {
        Ok(SentenceModel::new(
            &self.network,
            Arc::new(WordTable::unpack(&self.vectors(resources)?)?),
        )?)
    }

    /// The files of a bundle, which needs nothing else.
    pub fn bundle(&self, resources: &Resources) -> Result<Files> {
        let (network, vectors) = (self.network.to_bytes(), self.vectors(resources)?);
        SentenceModel::from_bytes(&network, &vectors)?;
        Ok(vec![(Network::FILE.to_owned(), network), (VECTORS_FILE.to_owned(), vectors)])
    }
}
