//! The analyser and WordNet: packed from their published files once, and then kept in the cache.

use std::fs;

use anyhow::Result;
use sequitur::unstable::{pack_analyser, pack_wordnet};
use sequitur::{Analyser, Parameters, WordNet};

use crate::folder::{self, Files};
use crate::resources::Resources;
use crate::run::PARAMETERS_FILE;
use crate::shipped;

/// A resource in the form that the library reads.
pub struct Packed<T> {
    file: &'static str,
    /// Its name in `resources.toml`.
    resource: &'static str,
    pack: fn(&Files) -> sequitur::Result<Vec<u8>>,
    open: fn(&[u8]) -> sequitur::Result<T>,
}

pub const ANALYSER: Packed<Analyser> = Packed {
    file: "analyser.bin",
    resource: "en_core_web_sm",
    pack: |files| Ok(pack_analyser(files)),
    open: Analyser::from_bytes,
};

pub const WORDNET: Packed<WordNet> = Packed {
    file: "wordnet.bin",
    resource: "wordnet",
    pack: |files| pack_wordnet(files),
    open: WordNet::from_bytes,
};

impl<T> Packed<T> {
    pub fn open(&self, resources: &Resources) -> Result<T> {
        Ok(self.load(resources)?.0)
    }

    fn file(&self, resources: &Resources) -> Result<(String, Vec<u8>)> {
        Ok((self.file.to_owned(), self.load(resources)?.1))
    }

    /// A cached file that does not open is made again.
    fn load(&self, resources: &Resources) -> Result<(T, Vec<u8>)> {
        let path = resources.cache().join("tables").join(self.file);
        if let Ok(bytes) = fs::read(&path)
            && let Ok(opened) = (self.open)(&bytes)
        {
            return Ok((opened, bytes));
        }
        let bytes = (self.pack)(&resources.files(self.resource)?)?;
        let opened = (self.open)(&bytes)?;
        folder::store_in_cache(&path, &bytes)?;
        Ok((opened, bytes))
    }
}

/// The files that the transparent methods read.
pub fn files(parameters: &Parameters, resources: &Resources) -> Result<Files> {
    Ok(vec![
        ("idf.txt".to_owned(), shipped::IDF.to_vec()),
        (PARAMETERS_FILE.to_owned(), parameters.to_bytes()),
        ANALYSER.file(resources)?,
        WORDNET.file(resources)?,
    ])
}
