//! Each token's Penn Treebank tag, by one linear layer over its vector.

use sequitur_tensor::{Linear, Matrix};
use sequitur_types::Result;
use serde::Deserialize;

use super::stored::{Files, damaged};
use super::tok2vec::{WIDTH, best};
use crate::parse::Token;

pub struct Tagger {
    pub tags: Vec<String>,
    scores: Linear,
}

impl Tagger {
    pub fn new(files: &Files<'_>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Config {
            labels: Vec<String>,
        }
        let Config { labels } =
            serde_json::from_slice(files.bytes("tagger/cfg")?).map_err(damaged)?;
        let scores = files.network("tagger/model")?.next()?.linear(WIDTH, labels.len())?;
        Ok(Self { tags: labels, scores })
    }

    pub fn annotate(&self, tokens: &mut [Token], vectors: &Matrix) {
        let scores = self.scores.apply(vectors);
        for (token, scores) in tokens.iter_mut().zip(scores.values.chunks(self.tags.len())) {
            token.tag = self.tags[best(scores, |_| true).unwrap_or(0)].clone();
        }
    }
}
