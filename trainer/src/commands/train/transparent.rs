//! `train -m bayes`, `bcbi` or `bacbi`

use anyhow::Result;
use sequitur::Method;
use serde_json::json;

use super::Job;
use crate::commands::serve;
use crate::models::Models;
use crate::output::Output;
use crate::resources::Resources;
use crate::run::{Fit, PARAMETERS_FILE, RUN, Run};
use crate::{folder, judging};

/// Fits the first of `methods`, and scores them all.
pub fn train(
    job: Job,
    fit: Fit,
    methods: &[&Method],
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let workbench = Models::open(&[])?.workbench(methods, resources)?;
    let parameters = workbench.fit(methods[0], &job.pairs)?;
    let fitted = parameters.to_bytes();

    let workbench = workbench.with_parameters(parameters);
    let mut scores = judging::score(&workbench, methods, "training", &job.pairs)?;
    scores.extend(job.test_scores(&workbench, methods)?);
    let run = Run { fit, data: job.data, scores };
    folder::write(
        &job.out,
        &vec![(RUN.file.into(), RUN.write(&run)), (PARAMETERS_FILE.into(), fitted)],
    )?;

    output.print_scores(&run.scores)?;
    let (path, serve) = (job.out.display().to_string(), serve::command(&job.out));
    let text = format!("Wrote the run {path}. To serve it:\n  {serve}");
    Ok(output.print(&json!({ "run": path, "serve": serve }), &text)?)
}
