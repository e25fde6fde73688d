//! The options of `relations`: its word vectors and its weights.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use sequitur::unstable::{contextual_vectors, pack_vectors};
use sequitur::{Parameters, Vectors};

use super::neural::{file_name, pretrained, shareable};
use crate::resources::{Resources, is_hub_name};
use crate::tables::{VECTOR_ENCODER, VECTORS};

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "The relations method")]
pub struct RelationArguments {
    /// A GloVe or word2vec file (text, or .bin; either may be .gz), or an encoder's folder or hub name
    #[arg(long, value_name = "FILE|ENCODER")]
    pub vectors: Option<String>,

    /// Take each word's vector from the encoder's last layer, and not from its word table
    #[arg(long)]
    pub contextual: bool,

    /// How much relations count, as in agent=8,is=4,word=0
    #[arg(long, value_name = "NAME=WEIGHT", value_delimiter = ',', value_parser = weight)]
    pub relation_weights: Vec<(String, f64)>,
}

impl RelationArguments {
    pub fn check(&self, is_used: bool) -> Result<()> {
        ensure!(
            is_used || *self == Self::default(),
            "--vectors, --contextual and --relation-weights are for -m relations. Add that, or leave them out."
        );
        Ok(())
    }

    pub fn reweighted(&self, parameters: Parameters) -> Parameters {
        let weights = self.relation_weights.iter();
        weights.fold(parameters, |all, (name, weight)| all.with_relation_weight(name, *weight))
    }

    pub fn vectors(&self, resources: &Resources) -> Result<Vectors> {
        let name = self.vectors.as_deref().unwrap_or(VECTOR_ENCODER);
        let path = Path::new(name);
        let encoder = if path.is_dir() {
            std::path::absolute(path)?.to_string_lossy().into_owned()
        } else if path.exists() {
            ensure!(
                !self.contextual,
                "{name} has one vector for a word. For --contextual, name an encoder."
            );
            return read(name).with_context(|| format!("Cannot read the vectors {name}"));
        } else if name == VECTOR_ENCODER && !self.contextual {
            return VECTORS.open(resources);
        } else if name.contains('/')
            && is_hub_name(name)
            && !path.parent().is_some_and(Path::exists)
        {
            name.to_owned()
        } else {
            bail!(
                "There is no file {name}. Name a file of vectors, or an encoder's folder or hub name."
            );
        };
        let (name, (encoder, _)) = (shareable(&encoder), pretrained(&encoder, false, resources)?);
        Ok(match self.contextual {
            true => contextual_vectors(&name, encoder)?,
            false => Vectors::from_bytes(&pack_vectors(&name, encoder)?)?,
        })
    }
}

/// In the format that its ending names.
fn read(path: &str) -> Result<Vectors> {
    let (name, file) = (file_name(path), File::open(path)?);
    let lower = name.to_lowercase();
    let (plain, bytes): (_, Box<dyn Read>) = match lower.strip_suffix(".gz") {
        Some(plain) => (plain, Box::new(MultiGzDecoder::new(file))),
        None => (&*lower, Box::new(file)),
    };
    Ok(match plain.ends_with(".bin") {
        true => Vectors::from_word2vec(&name, BufReader::new(bytes))?,
        false => Vectors::from_text(&name, BufReader::new(bytes))?,
    })
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let (name, weight) = text.split_once('=').ok_or("write NAME=WEIGHT, as in agent=8")?;
    let weight = weight.trim().parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
    Ok((name.trim().to_lowercase(), weight.ok_or("a weight is a number from 0 to 1000000")?))
}
