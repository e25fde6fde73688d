//! The examples of the Check and Label tasks, judged ahead, since their encoder is a large download.

use anyhow::Result;
use sequitur::Model;
use sequitur::uses::check::{Checker, Source};
use sequitur::uses::label::{Choice, Labeller};
use serde::Deserialize;
use serde_json::json;

use crate::store::shipped;

pub const FILE: &str = "judged-examples.json";

#[derive(Deserialize)]
struct ToCheck {
    source: String,
    answer: String,
}

#[derive(Deserialize)]
struct ToLabel {
    choices: String,
    texts: String,
}

/// That file, with the verdicts of the `model` that runs as this `encoder`.
pub fn judged(encoder: &str, model: &Model) -> Result<Vec<u8>> {
    let check = |ToCheck { source, answer }| {
        Checker::new(model, &[Source::new("", source)])?.check(model, &answer)
    };
    let label = |ToLabel { choices, texts }| {
        let labeller = Labeller::new(Choice::lines(&choices), false)?;
        texts.lines().map(|text| labeller.label(model, text)).collect::<sequitur::Result<Vec<_>>>()
    };
    let checks: Vec<ToCheck> = serde_json::from_slice(shipped::file("examples-check.json"))?;
    let labels: Vec<ToLabel> = serde_json::from_slice(shipped::file("examples-label.json"))?;
    // A model for another task judges none, and the page says so when it is asked to.
    let checks = Vec::from_iter(checks.into_iter().flat_map(check));
    let labels = Vec::from_iter(labels.into_iter().flat_map(label));
    Ok(serde_json::to_vec(&json!({ "encoder": encoder, "checks": checks, "labels": labels }))?)
}
