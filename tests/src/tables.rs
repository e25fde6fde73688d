//! The analyser, WordNet and the shipped parameters.

use std::fs;
use std::path::{Path, PathBuf};

use sequitur::{Analyser, Idf, Parameters, WordNet, Workbench};

use crate::repository;

/// The folder that `sequitur pack` wrote.
pub fn tables() -> PathBuf {
    let folder = repository("target/tables");
    assert!(folder.is_dir(), "scripts/test makes {}", folder.display());
    folder
}

fn read(file: &str) -> Vec<u8> {
    fs::read(tables().join(file)).unwrap()
}

/// The real analyser.
pub fn analyser() -> Analyser {
    Analyser::from_bytes(&read("analyser.bin")).unwrap()
}

/// A workbench for every transparent method.
pub fn workbench() -> Workbench {
    Workbench::new(Idf::from_bytes(&read("idf.txt")).unwrap())
        .with_parameters(Parameters::from_bytes(&read("parameters.json")).unwrap())
        .with_analyser(analyser())
        .with_wordnet(WordNet::from_bytes(&read("wordnet.bin")).unwrap())
}

/// Those in a run's folder.
pub fn parameters(run: impl AsRef<Path>) -> Parameters {
    Parameters::from_bytes(&fs::read(run.as_ref().join("parameters.json")).unwrap()).unwrap()
}
