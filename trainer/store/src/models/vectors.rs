//! What `--vectors` can name.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;
use sequitur::Vectors;
use sequitur::vectors::{WordTable, contextual_vectors};

use super::provenance::{file_name, shareable};
use crate::published::pretrained;
use crate::resources::{Resources, is_hub_name};

pub fn word_table(name: &str, resources: &Resources) -> Result<WordTable> {
    let Some(encoder) = encoder(name)? else {
        return read(name).with_context(|| format!("Cannot read the vectors {name}"));
    };
    let (weights, _) = pretrained(&encoder, false, resources)?;
    Ok(WordTable::of_encoder(&shareable(&encoder), weights, char::is_alphabetic)?)
}

pub fn contextual(name: &str, resources: &Resources) -> Result<Vectors> {
    let encoder = encoder(name)?.with_context(|| {
        format!("{name} has one vector for a word. For --contextual, name an encoder.")
    })?;
    Ok(contextual_vectors(&shareable(&encoder), pretrained(&encoder, false, resources)?.0)?)
}

/// A folder's absolute path, or a hub name; or `None` for a file.
fn encoder(name: &str) -> Result<Option<String>> {
    let path = Path::new(name);
    if path.is_dir() {
        Ok(Some(std::path::absolute(path)?.to_string_lossy().into_owned()))
    } else if path.exists() {
        Ok(None)
    } else if name.contains('/') && is_hub_name(name) && !path.parent().is_some_and(Path::exists) {
        Ok(Some(name.to_owned()))
    } else {
        bail!(
            "There is no file {name}. Name a file of vectors, or an encoder's folder or hub name."
        )
    }
}

/// In the format that its ending names.
fn read(path: &str) -> Result<WordTable> {
    let name = file_name(path);
    let file = File::open(path)?;
    let lower = name.to_lowercase();
    let (plain, bytes): (_, Box<dyn Read>) = match lower.strip_suffix(".gz") {
        Some(plain) => (plain, Box::new(MultiGzDecoder::new(file))),
        None => (&*lower, Box::new(file)),
    };
    Ok(match plain.ends_with(".bin") {
        true => WordTable::from_word2vec(&name, BufReader::new(bytes))?,
        false => WordTable::from_text(&name, BufReader::new(bytes))?,
    })
}
