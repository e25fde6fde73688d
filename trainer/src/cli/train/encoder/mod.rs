//! `train -m roberta`: one run, or a study of several.

mod answers;
mod audit;
mod data;
mod findings;
mod gain;
mod job;
mod judged;
mod labeller;
mod report;
mod study;
mod summary;
mod teacher;
mod trial;

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use job::Job;
use serde_json::json;
use store::resources::Resources;
use store::run::{JOB, RUN};
use store::terminal::hints::resume_command;
use store::terminal::output::Output;
use summary::Summary;
use trial::Prepared;

use super::options::Arguments;
use super::run_folder::RunFolder;
use crate::finetune::{self, Diverged, Hardware, Learner, Supervision};

pub fn train(arguments: &Arguments, resources: &Resources, output: Output) -> Result<()> {
    crate::system::memory::keep_what_is_freed();
    if arguments.dry_run {
        let job = Job::new(arguments, resources)?;
        let hardware = Hardware::choose(job.device)?;
        return introduce(&job, &Prepared::new(&job, 0, resources)?, &hardware, output);
    }
    let path = match &arguments.resume {
        Some(Some(path)) => {
            ensure!(path.is_dir(), "There is no run {} to resume.", path.display());
            path.clone()
        }
        Some(None) if arguments.out.is_none() => {
            return Err(anyhow!("Name the run to go on with: --resume DIR."));
        }
        _ => arguments.out(),
    };
    let mut folder = RunFolder::lock(path)?;
    if arguments.resume.is_some() && folder.is_finished() {
        folder.conclude()?;
        let path = folder.path.to_string_lossy();
        let text = format!("{path} has finished. There is nothing to resume.");
        return Ok(output.print(&json!({ "run": path }), &text)?);
    }

    let (job, hardware, first) = if arguments.resume.is_some() && folder.is_unfinished() {
        let job = Job::resume(&folder, arguments, resources)?;
        let hardware = Hardware::choose(job.device)?;
        eprintln!("Resuming on {}.", hardware.describe());
        (job, hardware, None)
    } else {
        // With --out, the same command both starts a run and resumes it, as a scheduler needs.
        ensure!(
            !matches!(arguments.resume, Some(Some(_))),
            "{} has no run to resume: none began there.",
            folder.path.display()
        );
        folder.check_free(&Job::entries(arguments)?, arguments.overwrite)?;
        let job = Job::new(arguments, resources)?.placed_in(&folder.path);
        let hardware = Hardware::choose(job.device)?;
        let first = Prepared::new(&job, 0, resources)?;
        introduce(&job, &first, &hardware, output)?;
        folder.begin()?;
        (job, hardware, Some(first))
    };
    folder.write(JOB.file, &JOB.write(&job))?;

    let work = Work { job: &job, hardware: &hardware, resources, output };
    work.run(&mut folder, first, Duration::from_secs(arguments.save_every)).inspect_err(|error| {
        if !folder.is_finished() && !error.is::<Diverged>() {
            eprintln!("To go on from the last checkpoint:\n  {}", resume_command(&folder.path));
        }
    })
}

fn introduce(job: &Job, first: &Prepared, hardware: &Hardware, output: Output) -> Result<()> {
    eprintln!("Fine-tuning {} on {}.", first.base.name, hardware.describe());
    let summary = hardware.guard(|| Summary::new(job, first, hardware))?;
    Ok(summary.print(output)?)
}

#[derive(Clone, Copy)]
struct Work<'a> {
    job: &'a Job,
    hardware: &'a Hardware,
    resources: &'a Resources,
    output: Output,
}

impl Work<'_> {
    /// Every trial that has not finished.
    fn run(
        self,
        home: &mut RunFolder,
        mut first: Option<Prepared>,
        save_every: Duration,
    ) -> Result<()> {
        let Self { job, hardware, resources, output } = self;
        for index in 0..job.trials.len() {
            let folder = &job.folder_of(index, &home.working);
            if folder.join(RUN.file).exists() {
                continue;
            }
            if job.is_study() {
                eprintln!(
                    "Run {} of {}: {}",
                    index + 1,
                    job.trials.len(),
                    study::describe(&job.trials[index])
                );
            }
            let prepared = first.take().map_or_else(|| Prepared::new(job, index, resources), Ok)?;
            prepared.write_recipe(folder)?;
            let base_sha256 = &prepared.base.weights_sha256;
            let supervision = Supervision { folder, base_sha256, save_every, output };
            let trained = hardware
                .guard(|| finetune::train(Learner::new(&prepared.set, hardware), &supervision))?;
            prepared.finish(trained, folder, home, self)?;
        }
        if job.is_study() {
            study::conclude(job, home, output)?;
        }
        Ok(())
    }
}
