//! `train -m bayes`

use anyhow::Result;
use sequitur::{Parameters, Workbench};
use serde_json::json;

use super::{Job, methods};
use crate::commands::serve;
use crate::output::Output;
use crate::run::{Fit, PARAMETERS_FILE, RUN, Run};
use crate::{folder, judging, shipped};

pub fn train(job: Job, output: Output) -> Result<()> {
    let idf = shipped::idf()?;
    let parameters = Parameters::fit(&job.pairs, &idf)?;
    let fitted = parameters.to_bytes();

    let (workbench, methods) =
        (Workbench::new(idf, parameters), methods(["bayes", "lexical-overlap"]));
    let mut scores = judging::score(&workbench, &methods, "training", &job.pairs)?;
    scores.extend(job.test_scores(&workbench, &methods)?);
    let run = Run { fit: Fit::Bayes, data: job.data, scores };
    folder::write(
        &job.out,
        &vec![(RUN.file.into(), RUN.write(&run)), (PARAMETERS_FILE.into(), fitted)],
    )?;

    output.print_scores(&run.scores)?;
    let (path, serve) = (job.out.display().to_string(), serve::command(&job.out));
    let text = format!("Wrote the run {path}. To serve it:\n  {serve}");
    Ok(output.print(&json!({ "run": path, "serve": serve }), &text)?)
}
