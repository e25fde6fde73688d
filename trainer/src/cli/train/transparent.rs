//! `train` for a method that has parameters, and no network.

use anyhow::{Result, bail};
use sequitur::Method;
use store::models::Models;
use store::resources::Resources;
use store::run::{Fit, PARAMETERS_FILE};
use store::terminal::output::Output;

use super::options::Arguments;
use super::quick::QuickTraining;

/// Fits a method, and scores it and any that is trained with it.
pub fn train(arguments: &Arguments, resources: &Resources, output: Output) -> Result<()> {
    check_flags(arguments)?;
    let name = arguments.method.name();
    let methods = &Vec::from_iter(
        Method::all().iter().filter(|method| method.profile().trained_with == name),
    );
    let training = QuickTraining::begin(arguments, &[PARAMETERS_FILE], resources)?;
    let relations = &arguments.relations.options();
    let workbench = Models::open(&[])?.with_relations(relations).workbench(methods, resources)?;
    let parameters = workbench.fit(arguments.method, &training.pairs)?;
    let files = vec![(PARAMETERS_FILE.to_owned(), parameters.to_bytes())];
    let scores =
        training.score(&workbench.with_parameters(parameters), methods, &training.pairs)?;
    // The page has only the default vectors.
    let can_be_served = relations.vectors.is_none() && !relations.contextual;
    training.finish(
        Fit::Transparent { method: name.to_owned() },
        scores,
        &files,
        can_be_served,
        output,
    )
}

/// A seed or a device changes nothing here, and misleads no one.
fn check_flags(arguments: &Arguments) -> Result<()> {
    match arguments.unwanted_flag(&arguments.settings, &["seed"]) {
        Some(flag) => bail!("--{flag} is for fine-tuning. Leave it out, or leave -m out."),
        None => Ok(()),
    }
}
