//! The files of `static/`, built into the binary. What ships fitted is a run, in a folder named for its method.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use sequitur::encoder::Adapter;
use sequitur::models::ModelId;
use sequitur::{Idf, Method, Parameters};

use super::run::{PARAMETERS_FILE, RUN, Run};

/// It opens the name of an encoder that ships.
pub const SHIPPED: &str = "shipped:";

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../static");

/// A fine-tuned encoder: a run, whose checkpoint is downloaded.
pub struct Encoder {
    pub id: ModelId,
    pub run: &'static [u8],
    pub adapter: &'static [u8],
}

pub static ENCODERS: LazyLock<Vec<Encoder>> = LazyLock::new(|| {
    let encoder = |id: ModelId| {
        Some(Encoder { id, run: of(id.name(), RUN.file)?, adapter: of(id.name(), Adapter::FILE)? })
    };
    ModelId::SHIPPED.into_iter().filter_map(encoder).collect()
});

impl Encoder {
    /// The hub's name for the checkpoint that its adapter belongs to.
    pub fn checkpoint(&self) -> Result<String> {
        let run: Run = RUN.read(self.run)?;
        Ok(run.tuning().context("It is no run of an encoder.")?.base.name.clone())
    }
}

pub fn encoder(name: &str) -> Option<&'static Encoder> {
    ENCODERS.iter().find(|encoder| encoder.id.name() == name)
}

/// One that is known to be there.
pub fn file(path: &str) -> &'static [u8] {
    FILES.get_file(path).expect("it is in static/").contents()
}

fn of(method: &str, file: &str) -> Option<&'static [u8]> {
    Some(FILES.get_file(format!("{method}/{file}"))?.contents())
}

pub fn run(method: &str) -> Result<Option<Run>> {
    Ok(of(method, RUN.file).map(|bytes| RUN.read(bytes)).transpose()?)
}

pub fn idf() -> Result<Idf> {
    Ok(Idf::from_bytes(file("idf.txt"))?)
}

pub fn parameters() -> Result<Parameters> {
    let mut files = Method::all().iter().filter_map(|method| of(method.name(), PARAMETERS_FILE));
    files.try_fold(Parameters::default(), |all, bytes| Ok(all.or(Parameters::from_bytes(bytes)?)))
}
