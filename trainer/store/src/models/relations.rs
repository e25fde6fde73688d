//! The options of `relations`: its word vectors and its weights.

use anyhow::{Result, bail};
use sequitur::{Parameters, Vectors};

use super::vectors::{contextual, word_table};
use crate::resources::Resources;
use crate::tables::{VECTOR_ENCODER, VECTORS};

#[derive(Clone, Default)]
pub struct RelationOptions {
    /// A file, or an encoder's folder or hub name.
    pub vectors: Option<String>,
    /// Whether a word's vector comes from the encoder's last layer.
    pub contextual: bool,
    pub relation_weights: Vec<(String, f64)>,
}

impl RelationOptions {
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
