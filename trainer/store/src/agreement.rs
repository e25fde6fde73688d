//! How closely a model in int8 follows itself in f32.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sequitur::encoder::MANIFEST;
use sequitur::{Model, Pair, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::files::Files;
use crate::terminal::hints;
use crate::terminal::output::Output;
use crate::terminal::progress::Progress;

/// Each against each, they stand in where no pairs of the model's own are at hand.
const PROBES: [&str; 8] = [
    "The ferry left the harbour at noon with forty cars on board.",
    "A boat departed in the middle of the day.",
    "No ship sailed that day, because of the storm.",
    "The baker sold all her bread before nine.",
    "Some bread was sold in the morning.",
    "Two of the council's members voted against the new bridge.",
    "Everyone on the council wanted the bridge.",
    "It may rain tomorrow.",
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Agreement {
    /// Those on which it did not abstain.
    pub pairs: usize,
    /// Those that got the same label, unless the model gives scores.
    pub same_label: Option<usize>,
    /// In any probability, or in the score.
    pub largest_gap: f64,
    /// That of the bundles whose rounding was measured.
    bundle_version: u32,
}

impl Agreement {
    pub fn measure(exact: &Model, quantized: &Model, pairs: &[&Pair]) -> Result<Self> {
        let progress = Progress::counting("Comparing int8 with f32", Some(pairs.len()));
        let judge = |pair: &&Pair| {
            progress.advance(1);
            Ok([exact.classify(pair)?, quantized.classify(pair)?])
        };
        let mut verdicts = pairs.par_iter().map(judge).collect::<Result<Vec<_>>>()?;
        let numbers = |v: &Verdict| Vec::from_iter(v.scores.values().copied().chain(v.score));
        verdicts.retain(|[exact, _]| !numbers(exact).is_empty());
        ensure!(!verdicts.is_empty(), "The model abstains on every pair that it was checked on.");

        let gaps = verdicts.iter().flat_map(|[a, b]| numbers(a).into_iter().zip(numbers(b)));
        let same = verdicts.iter().filter(|[a, b]| a.label == b.label).count();
        Ok(Self {
            pairs: verdicts.len(),
            same_label: (!exact.readout().labels.is_empty()).then_some(same),
            largest_gap: gaps.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max),
            bundle_version: MANIFEST.version,
        })
    }

    pub fn probes() -> Vec<Pair> {
        let pairs =
            PROBES.iter().flat_map(|&premise| PROBES.map(|other| Pair::new(premise, other)));
        pairs.flatten().collect()
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairs, same_label, largest_gap, .. } = self;
        match same_label {
            Some(same) => write!(
                f,
                "int8 gives f32's label on {same} of {pairs} pairs, and its probabilities to within {largest_gap:.3}"
            ),
            None => write!(f, "int8 gives f32's score on {pairs} pairs to within {largest_gap:.3}"),
        }
    }
}

/// Says how well a bundle that has been written follows f32, and how to see it in the page.
pub fn announce(bundle: &Path, files: &Files, agreement: &Agreement, output: Output) -> Result<()> {
    let bytes: usize = files.iter().map(|(_, contents)| contents.len()).sum();
    let path = bundle.display().to_string();
    let serve = hints::serve_command(bundle);
    let text = format!(
        "Wrote the bundle {path} ({:.1} MB): {agreement}. To serve it:\n  {serve}",
        bytes as f64 / 1e6
    );
    let line = json!({ "bundle": path, "bytes": bytes, "agreement": agreement, "serve": serve });
    Ok(output.print(&line, &text)?)
}
