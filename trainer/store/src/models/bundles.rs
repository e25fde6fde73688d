//! Bundles on disk. Those of the shipped encoders are made once and kept in the cache.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use sequitur::Model;
use sequitur::encoder::{BitWidths, MANIFEST, write_bundle};
use sequitur::models::ModelId;
use sequitur::storage::sha256;

use super::bit_widths::{DEBERTA, MULTILINGUAL, ROBERTA};
use super::tuned;
use crate::files::{self, Files};
use crate::resources::Resources;
use crate::shipped::Encoder;

/// Which of a checkpoint's pieces a bundle has.
#[derive(Clone, Copy, PartialEq)]
pub enum Vocabulary {
    Whole,
    /// Every piece that can occur in Portuguese or English, so that such text gets the same tokens.
    Portuguese,
}

impl Vocabulary {
    /// What an encoder needs at the command line.
    pub fn of(encoder: &Encoder) -> Self {
        if encoder.name == "grammar" { Self::Portuguese } else { Self::Whole }
    }

    /// The page gives `multilingual` nothing but Portuguese.
    fn on_page(encoder: &Encoder) -> Self {
        if encoder.name == "multilingual" { Self::Portuguese } else { Self::of(encoder) }
    }
}

/// The whole `multilingual` stays in int8, since the fewer bits were tried on Portuguese alone.
pub fn bit_widths(encoder: &Encoder, vocabulary: Vocabulary) -> Option<BitWidths<'static>> {
    match (ModelId::named(encoder.name)?, vocabulary) {
        (ModelId::Roberta, _) => Some(ROBERTA),
        (ModelId::Deberta, _) => Some(DEBERTA),
        (_, Vocabulary::Portuguese) => Some(MULTILINGUAL),
        (_, Vocabulary::Whole) => None,
    }
}

fn is_portuguese_piece(piece: &str) -> bool {
    let is_portuguese =
        |c: char| c.is_ascii() || "▁áàâãéêíóôõúçÁÀÂÃÉÊÍÓÔÕÚÇ«»°§€£–—‘’“”".contains(c);
    // A name from another language is spelt letter by letter.
    let is_latin_letter = piece.chars().count() == 1 && piece.chars().all(|c| c <= 'ž');
    is_latin_letter || piece.chars().all(is_portuguese)
}

/// The files of the bundle that the page loads.
pub fn page_bundle(encoder: &'static Encoder, resources: &Resources) -> Result<Files> {
    cached_bundle(encoder, Vocabulary::on_page(encoder), resources, read_bundle)
}

/// The folder that has them.
pub fn page_bundle_folder(encoder: &'static Encoder, resources: &Resources) -> Result<PathBuf> {
    let check = |folder: &Path| open_bundle(folder).map(|_| folder.to_owned());
    cached_bundle(encoder, Vocabulary::on_page(encoder), resources, check)
}

/// Opens a bundle in the cache, after making it if it is absent or damaged.
pub fn cached_bundle<T>(
    encoder: &'static Encoder,
    vocabulary: Vocabulary,
    resources: &Resources,
    open: fn(&Path) -> Result<T>,
) -> Result<T> {
    let is_pruned = vocabulary == Vocabulary::Portuguese;
    let ending = if is_pruned { "-pt" } else { "" };
    let widths = bit_widths(encoder, vocabulary);
    let recipe = [encoder.run, format!("{widths:?}").as_bytes()].concat();
    let name = format!("v{}-{}{ending}", MANIFEST.version, &sha256(&recipe)[..16]);
    let folder = resources.cache().join("bundles").join(name);
    if let Ok(opened) = open(&folder) {
        return Ok(opened);
    }
    let (exact, provenance) = tuned::of_shipped(encoder, resources)?;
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
