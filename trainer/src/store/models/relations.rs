//! The options of `relations`: its word vectors and its weights.

use anyhow::{Result, bail};
use sequitur::{Parameters, Vectors};

use super::vectors::{contextual, word_table};
use crate::store::resources::Resources;
use crate::store::tables::{VECTOR_ENCODER, VECTORS};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Word vectors, and the relations method")]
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
        let flags = [
            ("contextual", self.contextual),
            ("relation-weights", !self.relation_weights.is_empty()),
            ("vectors", self.vectors.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given && !is_used) {
            Some((flag, _)) => bail!("--{flag} is for -m relations. Add that, or leave it out."),
            None => Ok(()),
        }
    }

    pub fn reweighted(&self, parameters: Parameters) -> Parameters {
        let weights = self.relation_weights.iter();
        weights.fold(parameters, |all, (name, weight)| all.with_relation_weight(name, *weight))
    }

    pub fn vectors(&self, resources: &Resources) -> Result<Vectors> {
        match self.vectors.as_deref().unwrap_or(VECTOR_ENCODER) {
            name if self.contextual => contextual(name, resources),
            VECTOR_ENCODER => VECTORS.open(resources),
            name => Ok(word_table(name, resources)?.into()),
        }
    }
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let (name, weight) = text.split_once('=').ok_or("write NAME=WEIGHT, as in agent=8")?;
    let weight = weight.trim().parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
    Ok((name.trim().to_lowercase(), weight.ok_or("a weight is a number from 0 to 1000000")?))
}
