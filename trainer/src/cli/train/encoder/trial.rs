//! One run: what comes before its training, and after.

use std::path::Path;

use anyhow::{Result, ensure};
use sequitur::Model;
use sequitur::encoder::{Adapter, Calibration, Checkpoint, InputForm, write_bundle};
use sequitur::storage::sha256;
use serde_json::json;
use store::agreement::{Agreement, announce};
use store::models::{self, equipped};
use store::published::pretrained_again;
use store::resources::Resources;
use store::run::{Base, FineTuning, Fit, RUN, Run};
use store::tables::ANALYSER;
use store::terminal::output::{Output, printable};
use store::{files, scores};

use super::findings::{Findings, training_sample};
use super::gain::general_pairs;
use super::job::Job;
use super::{Work, report};
use crate::cli::train::run_files::{self, BUNDLE_FOLDER, RECIPE_FILE, REPORT_FILE};
use crate::cli::train::run_folder::{RunFolder, tidy};
use crate::finetune::{Split, Trained, TrainingSet, calibrate};
use crate::recipe::USUAL_TOKENS;
use crate::report::card::{CARD_FILE, card};

/// The most pairs on which int8 is compared with f32.
const AGREEMENT_SAMPLE: usize = 200;

pub struct Prepared {
    pub split: Split,
    pub set: TrainingSet,
    pub base: Base,
}

impl Prepared {
    pub fn new(job: &Job, trial: usize, resources: &Resources) -> Result<Self> {
        let split = job.split(trial)?;
        let recipe = &job.trials[trial].recipe;
        let analyser =
            (recipe.input == InputForm::Question).then(|| ANALYSER.open(resources)).transpose()?;
        let (checkpoint, start) = match job.starts.get(&recipe.model) {
            Some(start) => (&start.checkpoint, start.adapter()?),
            None => (&recipe.model, Adapter::default()),
        };
        let commit = job.commits.get(&recipe.model).map(String::as_str);
        let (pretrained, base) = pretrained_again(checkpoint, commit, resources)?;
        let expected =
            job.starts.get(&recipe.model).and_then(|start| start.weights_sha256.as_ref());
        ensure!(
            expected.is_none_or(|expected| *expected == base.weights_sha256),
            "{checkpoint} has changed since {} was trained on it. Restore it.",
            recipe.model
        );
        let set = TrainingSet::new(pretrained, start, &split, recipe, analyser.as_ref())?;
        Ok(Self { split, set, base })
    }

    /// How many verdicts follow training, in int8 and in f32.
    pub fn verdicts_due(&self, job: &Job) -> [usize; 2] {
        let Split { training, held_out, fold } = &self.split;
        let tests: usize = job.tests.iter().map(|(_, examples)| examples.len()).sum();
        let compared = (training.len() + held_out.len()).min(AGREEMENT_SAMPLE);
        let audited = training.len().min(training_sample(&self.set.recipe, job));
        let general = 2 * general_pairs().len();
        [
            audited + 2 * held_out.len() + fold.len() + tests + general + compared,
            held_out.len() + compared,
        ]
    }

    pub fn write_recipe(&self, run: &Path) -> Result<()> {
        files::write_file(&run.join(RECIPE_FILE), self.set.recipe.to_toml().as_bytes())
    }

    /// Calibrates and scores the model, and writes the run. `run.json` comes last, and marks it done.
    pub fn finish(
        self,
        Trained { adapter, history }: Trained,
        run: &Path,
        home: &mut RunFolder,
        work: Work<'_>,
    ) -> Result<()> {
        let Self {
            split,
            base,
            set: TrainingSet { checkpoint, start, new_head, recipe, training, held_out, .. },
        } = self;
        let destination = home.destination(run);
        let before =
            new_head.is_none().then(|| as_it_came(checkpoint.clone(), &split)).transpose()?;
        let tuned = adapter.merge(checkpoint)?;
        let stored = start.followed_by(adapter).to_bytes();
        let adapter_sha256 = sha256(&stored);
        files::write_file(&run.join(Adapter::FILE), &stored)?;
        drop(stored);

        // Fitted to a teacher's likeliest labels, a student would be surer than its teacher.
        let has_labels = !held_out.is_empty() && !split.measures_agreement();
        let calibration = match recipe.calibrate && has_labels {
            true => calibrate(&tuned.clone().into(), &held_out)?,
            false => Calibration::default(),
        };
        let tuned = tuned.with_calibration(calibration)?;
        // As they were put to the model, so that neither side needs the analyser.
        let prompts =
            held_out.iter().chain(&training).take(AGREEMENT_SAMPLE).map(|item| &item.prompt);
        let form = if recipe.input == InputForm::Question { InputForm::Pair } else { recipe.input };
        let quantized = tuned.clone().quantized();
        let [exact, rounded] = [tuned, quantized.clone()].map(|c| Model::from(c.with_form(form)));
        let agreement = Agreement::measure(&exact, &rounded, &Vec::from_iter(prompts))?;
        drop((exact, rounded));
        let before = before.map(|it| equipped(it.into(), work.resources)).transpose()?;
        let after = equipped(quantized.clone().into(), work.resources)?;
        let findings = Findings::new(before, after, &split, &recipe, work.job, work.resources)?;

        let tuning = FineTuning {
            base: base.seen_from(&destination),
            adapter_sha256,
            recipe: recipe.recorded(),
            device: work.hardware.describe(),
            epochs: history.epochs,
            best_epoch: history.best_epoch,
            new_head,
            calibration,
            agreement: Some(agreement.clone()),
            scored_by_teacher: findings.scored_by_teacher.clone(),
        };
        let record = Run {
            fit: Fit::Roberta(Box::new(tuning)),
            data: work.job.data.clone(),
            scores: findings.scores.clone(),
        };
        let tuning = record.tuning().expect("it is a fine-tuning");
        let card = card(&record, tuning, quantized.readout())?;
        files::write_file(&run.join(CARD_FILE), &card)?;
        let html = report::html(&record, tuning, &history.losses, &findings);
        files::write_file(&run.join(REPORT_FILE), html.as_bytes())?;

        // A study's runs are many, and one of them at most will be served.
        let mut files = Vec::new();
        if !work.job.is_study() {
            files = write_bundle(quantized, models::provenance::provenance(&record, tuning))?;
            files.push((CARD_FILE.to_owned(), card));
            let bundle = run.join(BUNDLE_FOLDER);
            run_files::remove(run, &run_files::of_bundle(&bundle))?;
            files::write(&bundle, &files)?;
        }
        files::write_file(&run.join(RUN.file), &RUN.write(&record))?;
        if work.job.is_study() {
            tidy(run)?
        } else {
            home.conclude()?
        }

        work.output.print_table(&record.scores, &scores::table(&record.scores))?;
        if let Some(table) = findings.gain.table() {
            let conclusions = findings.gain.conclusions().join("\n");
            work.output.print(&json!({ "gain": findings.gain }), &format!("{conclusions}\n"))?;
            if work.output == Output::Text {
                table.print()?;
            }
        }
        findings.warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
        let path = destination.to_string_lossy();
        let epoch = tuning.best_epoch;
        let text = format!(
            "Wrote the run {path}, as of epoch {epoch}. Its report is {}.",
            destination.join(REPORT_FILE).display()
        );
        work.output.print(&json!({ "run": path, "best_epoch": epoch }), &text)?;
        if work.job.is_study() {
            Ok(())
        } else {
            announce(&destination.join(BUNDLE_FOLDER), &files, &agreement, work.output)
        }
    }
}

/// The model that a run starts from, without the recipe's questions or its limit on tokens, which would hold it back.
fn as_it_came(checkpoint: Checkpoint, split: &Split) -> Result<Checkpoint> {
    let is_single = split.training.iter().any(|example| example.pair.is_single());
    let form = if is_single { InputForm::Sentence } else { InputForm::Pair };
    let tokens = checkpoint.tokenizer().max_tokens().max(USUAL_TOKENS);
    Ok(checkpoint.with_form(form).with_max_tokens(tokens)?.quantized())
}
