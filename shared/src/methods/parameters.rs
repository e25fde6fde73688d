//! What the transparent methods learn from labelled pairs.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use sequitur_types::storage::Format;
use sequitur_types::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const FORMAT: Format = Format::new("sequitur-parameters", 2, "parameters.json").hashed_since(2);

/// Thresholds, rule orders, Naive Bayes tables and weights, for some methods or for all.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct Parameters {
    /// Each method's part, whose type only that method knows.
    json: Map<String, Value>,
    /// Those of them that have been read, in the same order.
    parsed: Vec<OnceLock<Arc<dyn Any + Send + Sync>>>,
}

impl Parameters {
    /// As [`Self::from_bytes`], but a method's part is checked only when that method judges. A wasm
    /// module then links no reader for a method that it lacks.
    pub fn from_bytes_lazily(bytes: &[u8]) -> Result<Self> {
        FORMAT.read(bytes)
    }

    /// The contents of a `parameters.json`.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// These, with those of `other` for the methods that these lack.
    pub fn or(self, other: Self) -> Self {
        Map::from_iter(other.json.into_iter().chain(self.json)).into()
    }

    pub(crate) fn of(key: &str, learnt: impl Serialize) -> Self {
        Map::from_iter([(key.to_owned(), json!(learnt))]).into()
    }

    pub(crate) fn get<T: DeserializeOwned + Any + Send + Sync>(
        &self,
        key: &str,
    ) -> Result<Option<&T>> {
        let mut parts = self.json.iter().zip(&self.parsed);
        let Some(((_, json), parsed)) = parts.find(|((own, _), _)| *own == key) else {
            return Ok(None);
        };
        if parsed.get().is_none() {
            let learnt = T::deserialize(json)
                .map_err(|cause| Error::damaged(FORMAT.file, cause.to_string()))?;
            parsed.set(Arc::new(learnt)).ok();
        }
        Ok(parsed.get().and_then(|learnt| learnt.downcast_ref()))
    }
}

impl From<Map<String, Value>> for Parameters {
    fn from(mut json: Map<String, Value>) -> Self {
        json = json
            .into_iter()
            .filter(|(key, part)| !Format::HEADER.contains(&key.as_str()) && !part.is_null())
            .collect();
        Self { parsed: json.keys().map(|_| OnceLock::new()).collect(), json }
    }
}

impl From<Parameters> for Map<String, Value> {
    fn from(parameters: Parameters) -> Self {
        parameters.json
    }
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

/// The whole percentage with the highest `merit`; of several, the middle one, which keeps clear of
/// the training pairs on both sides.
pub(crate) fn best_threshold(merit: impl Fn(f64) -> f64) -> f64 {
    let mut candidates: Vec<(f64, f64)> =
        (1..=100).map(|percent| f64::from(percent) / 100.0).map(|t| (t, merit(t))).collect();
    let best = candidates.iter().map(|&(_, merit)| merit).fold(f64::MIN, f64::max);
    candidates.retain(|&(_, merit)| merit == best);
    candidates[candidates.len() / 2].0
}
