//! A run's model in f32: its base, with its adapter merged in.

use anyhow::{Context, Result, ensure};
use sequitur::encoder::{Adapter, Checkpoint, Provenance};

use super::provenance::provenance;
use crate::published::pretrained_again;
use crate::resources::Resources;
use crate::run::{FineTuning, RUN, Run};
use crate::shipped::Encoder;

pub fn of_shipped(encoder: &Encoder, resources: &Resources) -> Result<(Checkpoint, Provenance)> {
    of_run(&RUN.read(encoder.run)?, &Adapter::from_bytes(encoder.adapter)?, resources)
}

pub fn of_run(
    run: &Run,
    adapter: &Adapter,
    resources: &Resources,
) -> Result<(Checkpoint, Provenance)> {
    let tuning = run.tuning().context("This run has no adapter.")?;
    Ok((merged(tuning, adapter, resources)?, provenance(run, tuning)))
}

fn merged(tuning: &FineTuning, adapter: &Adapter, resources: &Resources) -> Result<Checkpoint> {
    let (pretrained, base) =
        pretrained_again(&tuning.base.name, tuning.base.commit.as_deref(), resources)?;
    ensure!(
        base.weights_sha256 == tuning.base.weights_sha256,
        "{} has changed since the run was trained on it. Restore it, or train again.",
        base.name
    );
    let untrained = match tuning.new_head.clone() {
        Some(readout) => pretrained.with_new_head(readout, || 0.0)?,
        None => pretrained.with_own_head()?,
    };
    let checkpoint = adapter.merge(untrained)?.with_form(tuning.recipe.input);
    Ok(checkpoint
        .with_max_tokens(tuning.recipe.max_tokens)?
        .with_calibration(tuning.calibration)?)
}
