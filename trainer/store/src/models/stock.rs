//! The encoders for labelling, which are used as they were published.

use anyhow::{Context, Result};
use sequitur::encoder::{Checkpoint, Provenance};
use sequitur::models::ModelId;
use serde_json::json;

use crate::published::pretrained;
use crate::resources::Resources;
use crate::tables::{MULTILINGUAL_ENCODER, VECTOR_ENCODER};

/// The hub's name for a `model`, if it is one of them.
pub fn hub_name(model: ModelId) -> Option<&'static str> {
    match model {
        ModelId::ZeroShot => Some("MoritzLaurer/deberta-v3-base-zeroshot-v2.0"),
        ModelId::Vectors => Some(VECTOR_ENCODER),
        ModelId::MultilingualVectors => Some(MULTILINGUAL_ENCODER),
        _ => None,
    }
}

/// It is in f32.
pub fn checkpoint(model: ModelId, resources: &Resources) -> Result<(Checkpoint, Provenance)> {
    let name = hub_name(model).context("It is no encoder for labelling.")?;
    let (published, base) = pretrained(name, !model.gives_vectors(), resources)?;
    let checkpoint = match model.gives_vectors() {
        true => published.for_vectors(),
        false => published.with_own_head(),
    };
    let provenance = Provenance { training: json!({ "base": base }), scores: json!([]) };
    Ok((checkpoint?.with_max_tokens(model.info().window)?, provenance))
}
