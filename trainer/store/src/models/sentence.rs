//! The networks of `cnn` and `bilstm`: those that ship, and those that `--model` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sequitur::SentenceModel;
use sequitur::methods::{Network, NetworkKind};
use sequitur::vectors::WordTable;

use crate::files::{self, Files};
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
        let file = shipped::file(&format!("{}/{}", kind.method().name(), Network::FILE));
        Ok(Self { network: Network::from_bytes(file)?, folder: None })
    }

    pub fn open(path: &Path) -> Result<Self> {
        let network = Network::from_bytes(&files::read(&path.join(Network::FILE))?);
        let network = network.with_context(|| format!("Cannot open {}", path.display()))?;
        Ok(Self { network, folder: Some(path.to_owned()) })
    }

    /// The file of its vectors, unless they are the default ones and its folder leaves them out.
    fn own_vectors(&self) -> Option<PathBuf> {
        let own = self.folder.as_ref()?.join(VECTORS_FILE);
        (own.exists() || self.network.vectors != MULTILINGUAL_ENCODER).then_some(own)
    }

    pub fn vectors(&self, resources: &Resources) -> Result<Vec<u8>> {
        match self.own_vectors() {
            Some(own) => files::read(&own),
            None => Ok(PORTUGUESE_VECTORS.file(resources)?.1),
        }
    }

    /// `usual` keeps the default vectors once they are open, for the other network to share.
    pub fn model(
        &self,
        usual: &mut Option<Arc<WordTable>>,
        resources: &Resources,
    ) -> Result<SentenceModel> {
        let vectors = match (self.own_vectors(), &usual) {
            (Some(own), _) => Arc::new(WordTable::unpack(&files::read(&own)?)?),
            (None, Some(open)) => Arc::clone(open),
            (None, None) => usual.insert(PORTUGUESE_VECTORS.open(resources)?.into()).clone(),
        };
        Ok(SentenceModel::new(&self.network, vectors)?)
    }

    /// The files of a bundle, which needs nothing else.
    pub fn bundle(&self, resources: &Resources) -> Result<Files> {
        let network = self.network.to_bytes();
        let vectors = self.vectors(resources)?;
        SentenceModel::from_bytes(&network, &vectors)?;
        Ok(vec![(Network::FILE.to_owned(), network), (VECTORS_FILE.to_owned(), vectors)])
    }
}
