//! `train -m svm`, `relations`, `glassbox`, `bayes`, `bcbi` or `bacbi`

use anyhow::{Result, bail};
use sequitur::{Method, Task};

use super::Arguments;
use super::quick::QuickTraining;
use crate::models::Models;
use crate::output::Output;
use crate::resources::Resources;
use crate::run::{Fit, PARAMETERS_FILE};

/// Fits the first of `methods`, and scores them all.
pub fn train(
    arguments: &Arguments,
    fit: Fit,
    methods: &[&Method],
    resources: &Resources,
    output: Output,
) -> Result<()> {
    check_flags(arguments)?;
    let task = if matches!(fit, Fit::Relations) { Task::Paraphrase } else { Task::Entailment };
    let training =
        QuickTraining::begin(arguments, methods[0].name(), task, &[PARAMETERS_FILE], resources)?;
    let relations = &arguments.relations;
    let workbench = Models::open(&[])?.with_relations(relations).workbench(methods, resources)?;
    let parameters = workbench.fit(methods[0], &training.pairs)?;
    let files = vec![(PARAMETERS_FILE.to_owned(), parameters.to_bytes())];
    let scores =
        training.score(&workbench.with_parameters(parameters), methods, &training.pairs)?;
    // The page has only the default vectors.
    let can_be_served = relations.vectors.is_none() && !relations.contextual;
    training.finish(fit, scores, &files, can_be_served, output)
}

/// A seed or a device changes nothing here, and misleads no one.
fn check_flags(arguments: &Arguments) -> Result<()> {
    match arguments.unwanted_flag(&arguments.settings, &["seed"]) {
        Some(flag) => bail!("--{flag} is for fine-tuning. Leave it out, or leave -m out."),
        None => Ok(()),
    }
}
