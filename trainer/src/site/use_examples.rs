//! The examples of the Check and Label tasks, judged ahead, since their encoders are large downloads.

use anyhow::Result;
use rayon::prelude::*;
use sequitur::Model;
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::service::{CheckInput, CheckJob};
use sequitur::uses::check::Source;
use sequitur::uses::label::{Choice, Labeller, OpenReaders};
use serde::Deserialize;
use serde_json::to_string;
use store::shipped;

pub const FILE: &str = "judged-examples.json";

#[derive(Deserialize)]
struct ToCheck {
    source: String,
    answer: String,
}

#[derive(Deserialize)]
struct ToLabel {
    title: String,
    choices: String,
    /// A line may have the right label after a tab.
    texts: String,
}

fn to_label() -> Result<Vec<ToLabel>> {
    Ok(serde_json::from_slice(shipped::file("examples-label.json"))?)
}

pub fn titles_to_label() -> Result<Vec<String>> {
    Ok(to_label()?.into_iter().map(|example| example.title).collect())
}

/// Whether a site with this `catalogue` judges them with encoders that are a large download.
pub fn need_large_encoders(catalogue: &Catalogue) -> bool {
    catalogue.has(ModelId::Deberta) || catalogue.has(ModelId::ZeroShot)
}

/// That file. `open` gives the encoders of the `catalogue`. A model for another task judges no example, and the
/// page says so when it is asked to.
pub fn judged(catalogue: &Catalogue, open: impl Fn(ModelId) -> Result<Model>) -> Result<Vec<u8>> {
    let idf = shipped::idf()?;
    let checker = open(catalogue.choose("best", Reading::Text("", &[]), &idf)?)?;
    let check = |ToCheck { source, answer }| {
        let input = CheckInput::new(answer, vec![Source::new("", source)]);
        let plan = input.plan(catalogue, &idf)?;
        anyhow::Ok((plan, CheckJob::new(input, &checker, None)?.judge_all(&checker)?))
    };
    let checks: Vec<ToCheck> = serde_json::from_slice(shipped::file("examples-check.json"))?;
    let checks = Vec::from_iter(checks.into_iter().flat_map(check));
    drop(checker);

    let readers = catalogue.choose_readers("best", false)?;
    let entailment = open(readers.entailment)?;
    let vectors = readers.vectors.map(&open).transpose()?;
    let read = |ToLabel { choices, texts, .. }| {
        let labeller = Labeller::new(Choice::lines(&choices), false)?;
        let models = OpenReaders { readers, entailment: &entailment, vectors: vectors.as_ref() };
        let wordings = models.vectors_of(&labeller.wordings())?;
        let texts = texts.par_lines().filter_map(|line| line.split('\t').next());
        let features = texts.map(|text| labeller.read(text, models, &wordings));
        features.collect::<sequitur::Result<Vec<_>>>()
    };
    let labels = Vec::from_iter(to_label()?.into_iter().flat_map(read));
    // Through a `Value`, each number of a vector would take seventeen digits.
    Ok(format!(r#"{{"checks":{},"labels":{}}}"#, to_string(&checks)?, to_string(&labels)?).into())
}
