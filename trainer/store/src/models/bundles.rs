//! Bundles on disk. Those of the shipped encoders are made once and kept in the cache.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use sequitur::Model;
use sequitur::encoder::{BitWidths, MANIFEST, write_bundle};
use sequitur::models::ModelId;
use sequitur::storage::sha256;

use super::bit_widths::{DEBERTA, MULTILINGUAL, ROBERTA};
use super::{stock, tuned};
use crate::files::{self, Files};
use crate::resources::Resources;
use crate::shipped;

/// Which of a checkpoint's pieces a bundle has.
#[derive(Clone, Copy, PartialEq)]
pub enum Vocabulary {
    Whole,
    /// Every piece that can occur in Portuguese or English, so that such text gets the same tokens.
    Portuguese,
}

impl Vocabulary {
    /// What an encoder needs at the command line.
    pub fn of(model: ModelId) -> Self {
        if model == ModelId::Grammar { Self::Portuguese } else { Self::Whole }
    }

    /// The page gives the multilingual ones nothing but the Latin script.
    fn on_page(model: ModelId) -> Self {
        if model.info().language.is_none() { Self::Portuguese } else { Self::of(model) }
    }
}

/// The whole `multilingual` stays in int8, since the fewer bits were tried on Portuguese alone.
pub fn bit_widths(model: ModelId, vocabulary: Vocabulary) -> Option<BitWidths<'static>> {
    match (model, vocabulary) {
        (ModelId::Roberta, _) => Some(ROBERTA),
        // They were tuned from one checkpoint.
        (ModelId::Deberta | ModelId::ZeroShot, _) => Some(DEBERTA),
        (ModelId::Multilingual | ModelId::Grammar, Vocabulary::Portuguese) => Some(MULTILINGUAL),
        _ => None,
    }
}

fn is_portuguese_piece(piece: &str) -> bool {
    let is_portuguese =
        |c: char| c.is_ascii() || "▁áàâãéêíóôõúçÁÀÂÃÉÊÍÓÔÕÚÇ«»°§€£–—‘’“”".contains(c);
    // A name from another language is spelt letter by letter.
    let is_latin_letter = piece.chars().count() == 1 && piece.chars().all(|c| c <= 'ž');
    is_latin_letter || piece.chars().all(is_portuguese)
}

/// One that ships or is for labelling, as the command line runs it.
pub fn open_model(model: ModelId, resources: &Resources) -> Result<Model> {
    cached_bundle(model, Vocabulary::of(model), resources, open_bundle)
}

/// The files of the bundle that the page loads.
pub fn page_bundle(model: ModelId, resources: &Resources) -> Result<Files> {
    cached_bundle(model, Vocabulary::on_page(model), resources, read_bundle)
}

/// The folder that has them.
pub fn page_bundle_folder(model: ModelId, resources: &Resources) -> Result<PathBuf> {
    let check = |folder: &Path| open_bundle(folder).map(|_| folder.to_owned());
    cached_bundle(model, Vocabulary::on_page(model), resources, check)
}

/// Opens a bundle in the cache, after making it if it is absent or damaged.
pub fn cached_bundle<T>(
    model: ModelId,
    vocabulary: Vocabulary,
    resources: &Resources,
    open: fn(&Path) -> Result<T>,
) -> Result<T> {
    let is_pruned = vocabulary == Vocabulary::Portuguese;
    let ending = if is_pruned { "-pt" } else { "" };
    let widths = bit_widths(model, vocabulary);
    let encoder = shipped::encoder(model.name());
    let origin = encoder.map(|it| it.run).or(stock::hub_name(model).map(str::as_bytes));
    let recipe = [origin.unwrap_or_default(), format!("{widths:?}").as_bytes()].concat();
    let name = format!("v{}-{}{ending}", MANIFEST.version, &sha256(&recipe)[..16]);
    let folder = resources.cache().join("bundles").join(name);
    if let Ok(opened) = open(&folder) {
        return Ok(opened);
    }
    let (exact, provenance) = match encoder {
        Some(encoder) => tuned::of_shipped(encoder, resources)?,
        None => stock::checkpoint(model, resources)?,
    };
    let mut checkpoint = exact.quantized_to(widths)?;
    if is_pruned {
        checkpoint = checkpoint.with_pieces(is_portuguese_piece)?;
    }
    let files = write_bundle(checkpoint, provenance)?;
    // Another process may have made the same bundle meanwhile, and that one is as good.
    open(&folder).or_else(|_| {
        fs::remove_dir_all(&folder).ok();
        let written = files::write(&folder, &files);
        open(&folder).map_err(|error| written.err().unwrap_or(error))
    })
}

pub(super) fn open_bundle(folder: &Path) -> Result<Model> {
    load_bundle(folder, |file| files::map(&folder.join(file)))
}

/// The files of a bundle that opens.
pub(super) fn read_bundle(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    load_bundle(folder, |file| {
        fs::read(folder.join(file)).inspect(|bytes| files.push((file.to_owned(), bytes.clone())))
    })?;
    Ok(files)
}

fn load_bundle<T: AsRef<[u8]> + Send + 'static>(
    folder: &Path,
    read: impl FnMut(&str) -> io::Result<T>,
) -> Result<Model> {
    Model::from_bundle(read).with_context(|| format!("Cannot open the bundle {}", folder.display()))
}
