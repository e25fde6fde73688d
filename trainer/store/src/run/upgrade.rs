//! Runs and jobs of version 1, in the form of version 2.

use sequitur::encoder::{Calibration, InputForm};
use serde_json::{Value, json};

use crate::fingerprints::Fingerprints;

/// What every model read before a recipe could say otherwise.
const TOKENS: usize = 256;

pub fn run(run: &mut Value) {
    data(run);
    fill(run, "calibration", json!(Calibration::default()));
    if let Some(recipe) = run.get_mut("recipe") {
        fill(recipe, "input", json!(InputForm::default()));
        fill(recipe, "max_tokens", json!(TOKENS));
    }
    // One that names no bundle's version was measured with a rounding that is no longer used.
    if let Some(agreement) = run.get_mut("agreement").filter(|it| it["bundle_version"].is_null()) {
        agreement.take();
    }
}

pub fn job(job: &mut Value) {
    data(job);
    fill(job, "starts", json!({}));
}

fn data(record: &mut Value) {
    for file in record.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten() {
        fill(file, "fingerprints", json!(Fingerprints::default()));
    }
}

/// Gives an object a field that it lacks.
fn fill(object: &mut Value, field: &str, value: Value) {
    if let Some(object) = object.as_object_mut() {
        object.entry(field).or_insert(value);
    }
}
