//! `train -m svm`, `relations`, `glassbox`, `bayes`, `bcbi` or `bacbi`

use anyhow::{Result, bail};
use sequitur::{Method, Task};
use serde_json::json;

use super::Arguments;
use super::run_folder::RunFolder;
use crate::commands::serve;
use crate::corpus::Labelled;
use crate::models::{Models, Subject};
use crate::output::Output;
use crate::resources::Resources;
use crate::run::{DataFile, Fit, PARAMETERS_FILE, RUN, Run};
use crate::{judging, scores};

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
    let options = Subject::from(task).reading(arguments.reading.options());
    let [training, tests] =
        arguments.sets().map(|names| Labelled::open_all(&names, task, &options, resources));
    let (training, tests) = (training?, tests?);
    let folder = RunFolder::lock(arguments.out(methods[0].name()))?;
    folder.check_free(arguments.overwrite)?;

    let pairs = Vec::from_iter(training.iter().flat_map(|file| file.pairs.iter().cloned()));
    let workbench =
        Models::open(&[])?.with_relations(&arguments.relations).workbench(methods, resources)?;
    let parameters = workbench.fit(methods[0], &pairs)?;
    let fitted = parameters.to_bytes();

    let workbench = workbench.with_parameters(parameters);
    let mut scores = judging::score(&workbench, methods, "training", &pairs)?;
    for test in &tests {
        scores.extend(judging::score(&workbench, methods, &test.name, &test.pairs)?);
    }
    let run = Run { fit, data: training.iter().map(DataFile::from).collect(), scores };
    folder.clear()?;
    folder.write(PARAMETERS_FILE, &fitted)?;
    folder.write(RUN.file, &RUN.write(&run))?;

    output.print_table(&run.scores, &scores::table(&run.scores))?;
    let path = folder.path.display().to_string();
    // The page has only the default vectors.
    if arguments.relations.vectors.is_some() || arguments.relations.contextual {
        let text = format!("Wrote the run {path}. Use it with the same vectors.");
        return Ok(output.print(&json!({ "run": path }), &text)?);
    }
    let serve = serve::command(&folder.path);
    let text = format!("Wrote the run {path}. To serve it:\n  {serve}");
    Ok(output.print(&json!({ "run": path, "serve": serve }), &text)?)
}

/// A seed or a device changes nothing here, and misleads no one.
fn check_flags(arguments: &Arguments) -> Result<()> {
    match arguments.unwanted_flag(&arguments.settings, &["seed"]) {
        Some(flag) => bail!("--{flag} is for fine-tuning. Leave it out, or leave -m out."),
        None => Ok(()),
    }
}
