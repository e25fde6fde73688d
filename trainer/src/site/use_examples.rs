//! The examples of the Check and Label tasks, judged ahead, since their encoder is a large download.

use anyhow::Result;
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::service::{CheckInput, CheckJob};
use sequitur::uses::check::Source;
use sequitur::uses::label::{Choice, Labeller};
use sequitur::{Idf, Model};
use serde::Deserialize;
use serde_json::json;
use store::shipped;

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

/// The encoder that reads them on a site with this `catalogue`.
pub fn reader(catalogue: &Catalogue) -> Result<ModelId> {
    Ok(catalogue.choose("best", Reading::Text("", &[]), &Idf::empty())?)
}

/// That file, with the verdicts of the [`reader`]'s `model`.
pub fn judged(catalogue: &Catalogue, model: &Model) -> Result<Vec<u8>> {
    let idf = shipped::idf()?;
    let check = |ToCheck { source, answer }| {
        let input = CheckInput::new(answer, vec![Source::new("", source)]);
        anyhow::Ok((
            input.plan(catalogue, &idf)?,
            CheckJob::new(input, model, None)?.judge_all(model)?,
        ))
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
    Ok(serde_json::to_vec(
        &json!({ "model": reader(catalogue)?, "checks": checks, "labels": labels }),
    )?)
}
