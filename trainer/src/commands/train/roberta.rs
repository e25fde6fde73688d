//! `train -m roberta`

use anyhow::{Result, bail};
use sequitur::Workbench;
use sequitur::unstable::{Adapter, InputForm, sha256};
use serde_json::json;

use super::{Arguments, Job, methods};
use crate::commands::export;
use crate::finetune::{self, Hardware, Split};
use crate::models::{self, Named, Neural};
use crate::output::Output;
use crate::resources::Resources;
use crate::run::{FineTuning, Fit, RUN, Run};
use crate::tables::ANALYSER;
use crate::{folder, judging, shipped};

pub fn train(arguments: &Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Named::Neural(Neural::Pretrained(encoder)) = Named::open(&arguments.model)? else {
        bail!(
            "Fine-tuning starts from a Hugging Face folder or a hub name, not from a run or a bundle."
        );
    };
    let job = Job::new(arguments, "roberta", resources)?;
    let recipe = arguments.recipe.clone();
    let split = Split::new(&job.pairs, recipe.seed)?;
    let hardware = Hardware::choose(arguments.device)?;
    let (checkpoint, base) = models::pretrained(&encoder, resources)?;
    eprintln!(
        "Fine-tuning {encoder} on {} pairs, with {} held out, on {}.",
        split.training.len(),
        split.held_out.len(),
        hardware.description,
    );
    let prompted = match recipe.input {
        InputForm::Pair => split.clone(),
        InputForm::Question => split.as_questions(&ANALYSER.open(resources)?)?,
    };
    let trained = finetune::train(&checkpoint, &prompted, &recipe, &hardware.device, output)?;

    // Scored in int8, as the page will run it.
    let model = trained.adapter.merge(checkpoint)?.with_form(recipe.input).quantized().into();
    let workbench = Workbench::new(shipped::idf()?).with_model(models::equipped(model, resources)?);
    let methods = methods(["roberta"]);
    let mut scores = judging::score(&workbench, &methods, "held-out", &split.held_out)?;
    scores.extend(job.test_scores(&workbench, &methods)?);

    let adapter = trained.adapter.to_bytes();
    let tuning = FineTuning {
        base,
        adapter_sha256: sha256(&adapter),
        recipe,
        device: hardware.description,
        epochs: trained.epochs,
        best_epoch: trained.best_epoch,
    };
    let run = Run { fit: Fit::Roberta(Box::new(tuning)), data: job.data, scores };
    folder::write(
        &job.out,
        &vec![(RUN.file.into(), RUN.write(&run)), (Adapter::FILE.into(), adapter)],
    )?;

    output.print_scores(&run.scores)?;
    let path = job.out.display().to_string();
    let text = format!("Wrote the run {path}, with the adapters of epoch {}.", trained.best_epoch);
    output.print(&json!({ "run": path, "best_epoch": trained.best_epoch }), &text)?;
    let bundle = models::export(&run, &trained.adapter, resources)?;
    export::write(&job.out.join("bundle"), &bundle, output)
}
