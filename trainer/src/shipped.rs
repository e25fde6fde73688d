//! The small fitted files of `static/`, built into the binary.

use anyhow::{Context, Result};
use sequitur::unstable::NetworkKind;
use sequitur::{Idf, Parameters};

use crate::run::{RUN, Run};

pub const IDF: &[u8] = include_bytes!("../../static/idf.txt");

/// A fine-tuned encoder: a run, whose checkpoint is downloaded.
pub struct Encoder {
    /// That of the method which runs it.
    pub name: &'static str,
    pub run: &'static [u8],
    pub adapter: &'static [u8],
}

macro_rules! encoder {
    ($name:literal) => {
        Encoder {
            name: $name,
            run: include_bytes!(concat!("../../static/", $name, "/run.json")),
            adapter: include_bytes!(concat!("../../static/", $name, "/adapter.safetensors")),
        }
    };
}

pub static ENCODERS: [Encoder; 4] =
    [encoder!("roberta"), encoder!("deberta"), encoder!("multilingual"), encoder!("grammar")];

impl Encoder {
    /// The hub's name for the checkpoint that its adapter belongs to.
    pub fn checkpoint(&self) -> Result<String> {
        let run: Run = RUN.read(self.run)?;
        Ok(run.tuning().context("It is no run of an encoder.")?.base.name.clone())
    }
}

pub fn encoder(name: &str) -> Option<&'static Encoder> {
    ENCODERS.iter().find(|encoder| encoder.name == name)
}

const PARAMETERS: [&[u8]; 6] = [
    include_bytes!("../../static/relations/parameters.json"),
    include_bytes!("../../static/svm/parameters.json"),
    include_bytes!("../../static/glassbox/parameters.json"),
    include_bytes!("../../static/bayes/parameters.json"),
    include_bytes!("../../static/bcbi/parameters.json"),
    include_bytes!("../../static/bacbi/parameters.json"),
];

/// Those of all methods but the encoders.
pub const RUNS: [&[u8]; 8] = [
    include_bytes!("../../static/cnn/run.json"),
    include_bytes!("../../static/bilstm/run.json"),
    include_bytes!("../../static/relations/run.json"),
    include_bytes!("../../static/svm/run.json"),
    include_bytes!("../../static/glassbox/run.json"),
    include_bytes!("../../static/bayes/run.json"),
    include_bytes!("../../static/bcbi/run.json"),
    include_bytes!("../../static/bacbi/run.json"),
];

pub fn network(kind: NetworkKind) -> &'static [u8] {
    match kind {
        NetworkKind::Cnn => include_bytes!("../../static/cnn/network.bin"),
        NetworkKind::Bilstm => include_bytes!("../../static/bilstm/network.bin"),
    }
}

pub fn idf() -> Result<Idf> {
    Ok(Idf::from_bytes(IDF)?)
}

pub fn parameters() -> Result<Parameters> {
    PARAMETERS
        .iter()
        .try_fold(Parameters::default(), |all, bytes| Ok(all.or(Parameters::from_bytes(bytes)?)))
}
