//! What was asked for, with the pairs themselves. It is stored until the work is done, so that a run
//! can go on whatever becomes of the files that it was read from.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sequitur::encoder::Adapter;
use sequitur::{Gold, Pair, Task};
use serde::{Deserialize, Serialize};
use store::files;
use store::models::{Named, Neural};
use store::resources::Resources;
use store::run::{DataFile, JOB, RUN, Run, located, way_to};

use super::data::Data;
use super::judged;
use crate::cli::train::options::Arguments;
use crate::cli::train::run_files::{OF_FINE_TUNING, REPORT_FILE, TRIAL_PREFIX};
use crate::cli::train::run_folder::RunFolder;
use crate::cli::train::settings::Settings;
use crate::finetune::{Split, TrainingPair};
use crate::recipe::Trial;
use crate::system::device::DeviceChoice;

#[derive(Serialize, Deserialize)]
pub struct Job {
    settings: Settings,
    /// Each names its model by its hub name, its absolute path, or its name in `starts`.
    pub trials: Vec<Trial>,
    /// The runs and shipped models that trials start from, by name. Either may change meanwhile.
    pub starts: BTreeMap<String, Start>,
    /// The way from the run's folder to each model that is a folder, by that one's absolute path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    relative_paths: BTreeMap<String, PathBuf>,
    /// The commit of each trial's checkpoint on the hub, by the name of its model.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub commits: BTreeMap<String, String>,
    pub device: DeviceChoice,
    /// The files behind `pool` and `dev`, after those of any run that it starts from.
    pub data: Vec<DataFile>,
    pool: Vec<TrainingPair>,
    dev: Vec<TrainingPair>,
    /// By their names.
    pub tests: Vec<(String, Vec<TrainingPair>)>,
}

/// A checkpoint, and the adapter that it has already.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub checkpoint: String,
    pub weights_sha256: Option<String>,
    /// Its file, in Base64.
    adapter: String,
}

impl Start {
    fn of(name: &str, run: &Run, adapter: &[u8]) -> Result<Self> {
        let tuning = run.tuning().filter(|tuning| tuning.new_head.is_none());
        let tuning =
            tuning.with_context(|| format!("To start from {name}, export it with --format hf."))?;
        Ok(Self {
            checkpoint: tuning.base.name.clone(),
            weights_sha256: Some(tuning.base.weights_sha256.clone()),
            adapter: BASE64_STANDARD.encode(adapter),
        })
    }

    pub fn adapter(&self) -> Result<Adapter> {
        Ok(Adapter::from_bytes(&BASE64_STANDARD.decode(&self.adapter)?)?)
    }
}

impl Job {
    /// All that can be checked without a model is checked here.
    pub fn new(arguments: &Arguments, resources: &Resources) -> Result<Self> {
        let mut settings = arguments.settings_over_recipe()?;
        let mut trials = settings.trials()?;
        let recipe = trials[0].recipe.clone();
        let read = || Data::read(arguments, &recipe, resources);
        // A teacher may take long, so the data waits until the models are found, unless it decides the model.
        let early = (recipe.task == Some(Task::Check)).then(read).transpose()?;
        if let Some(Data { checker: Some(checker), .. }) = early {
            settings = settings.or(&judged::usual_settings(checker)?);
            trials = settings.trials()?;
        }
        let mut starts = BTreeMap::new();
        let mut commits = BTreeMap::new();
        let mut earlier_data = Vec::new();
        for Trial { recipe, .. } in &mut trials {
            let Entry::Vacant(entry) = starts.entry(recipe.model.clone()) else { continue };
            match Named::open(&recipe.model)? {
                Named::Neural(Neural::Pretrained(model)) => {
                    if !commits.contains_key(&model) {
                        commits
                            .extend(resources.latest_commit(&model).map(|it| (model.clone(), it)));
                    }
                    recipe.model = model;
                }
                Named::Neural(Neural::Shipped(encoder)) => {
                    entry.insert(Start::of(
                        encoder.id.name(),
                        &RUN.read(encoder.run)?,
                        encoder.adapter,
                    )?);
                }
                Named::Neural(Neural::Run(run, adapter)) => {
                    entry.insert(Start::of(&recipe.model, &run, &adapter.to_bytes())?);
                    let commit = run.tuning().and_then(|tuning| tuning.base.commit.clone());
                    commits.extend(commit.map(|commit| (recipe.model.clone(), commit)));
                    earlier_data.extend(run.data);
                }
                _ => bail!(
                    "Fine-tuning starts from an encoder's run, a Hugging Face folder or a hub name."
                ),
            }
        }
        let Data { files, pool, dev, tests, .. } = early.map_or_else(read, Ok)?;
        // As it was typed, a folder's name may pass for one on the hub, and be published as such.
        let teachers = trials.iter_mut().filter_map(|trial| trial.recipe.teacher.as_mut());
        for teacher in teachers.filter(|teacher| Path::new(teacher).exists()) {
            *teacher = std::path::absolute(&teacher)?.to_string_lossy().into_owned();
        }
        let job = Self {
            device: arguments.device.unwrap_or(DeviceChoice::Auto),
            data: earlier_data.into_iter().chain(files).collect(),
            dev,
            tests,
            pool,
            trials,
            starts,
            commits,
            relative_paths: BTreeMap::new(),
            settings,
        };
        let first_setting =
            job.trials.iter().take_while(|trial| trial.setting == job.trials[0].setting);
        (0..first_setting.count()).try_for_each(|index| job.split(index).map(drop))?;
        Ok(job)
    }

    /// The job as one that is stored in the folder `run`, and may move with its models.
    pub fn placed_in(self, run: &Path) -> Self {
        let way = |Trial { recipe, .. }: &Trial| {
            Some((recipe.model.clone(), way_to(&recipe.model, run)?))
        };
        Self { relative_paths: self.trials.iter().filter_map(way).collect(), ..self }
    }

    /// What a job of these `arguments` would write in its folder, beside its record.
    pub fn entries(arguments: &Arguments) -> Result<Vec<PathBuf>> {
        Ok(match arguments.settings_over_recipe()?.trials()?.len() {
            1 => OF_FINE_TUNING.map(PathBuf::from).into(),
            trials => (0..trials).map(trial_folder).chain([REPORT_FILE.into()]).collect(),
        })
    }

    /// The stored job. Of what is given again, only the device and the micro-batch may differ.
    pub fn resume(run: &RunFolder, arguments: &Arguments, resources: &Resources) -> Result<Self> {
        let mut job: Self = JOB.read(&files::read(&run.working.join(JOB.file))?)?;
        ensure!(
            !job.trials.is_empty() && !job.pool.is_empty(),
            "{} is damaged. Train again.",
            JOB.file
        );
        let mut wanted = arguments.settings_over_recipe()?.or(&job.settings).trials()?;
        let mut begun = job.settings.trials()?;
        if let Some(micro_batch) =
            wanted[0].recipe.micro_batch.filter(|&size| Some(size) != begun[0].recipe.micro_batch)
        {
            job.trials.iter_mut().for_each(|trial| trial.recipe.micro_batch = Some(micro_batch));
        }
        wanted.iter_mut().chain(&mut begun).for_each(|trial| trial.recipe.micro_batch = None);
        ensure!(
            wanted == begun,
            "The run began with other settings. Give --resume alone, or train again with --overwrite."
        );
        let named =
            [!arguments.files.is_empty(), arguments.dev.is_some(), !arguments.test.is_empty()];
        if named.contains(&true) {
            let given =
                Self::new(arguments, resources).context("Give --resume without the files")?;
            let given = given.pairs();
            let begun = job.pairs();
            ensure!(
                (0..named.len()).all(|part| !named[part] || given[part] == begun[part]),
                "The data has changed since the run began. Give --resume without the files to go on \
                 with the pairs as they were, or train again with --overwrite."
            );
        }
        job.device = arguments.device.unwrap_or(job.device);
        for Trial { recipe, .. } in &mut job.trials {
            let way = job.relative_paths.get(&recipe.model);
            recipe.model = located(&recipe.model, way.map(PathBuf::as_path), &run.path);
        }
        Ok(job.placed_in(&run.path))
    }

    /// Those for training, those of `--dev` and those of `--test`.
    fn pairs(&self) -> [Vec<(&Pair, &Gold)>; 3] {
        let tests = self.tests.iter().flat_map(|(_, examples)| examples);
        [self.pool.iter().collect(), self.dev.iter().collect(), Vec::from_iter(tests)]
            .map(|examples| examples.into_iter().map(|e| (&e.pair, &e.gold)).collect())
    }

    pub fn split(&self, trial: usize) -> Result<Split> {
        Split::new(&self.pool, &self.dev, &self.trials[trial])
    }

    pub fn is_study(&self) -> bool {
        self.trials.len() > 1
    }

    pub fn folder_of(&self, trial: usize, folder: &Path) -> PathBuf {
        if self.is_study() { folder.join(trial_folder(trial)) } else { folder.to_owned() }
    }
}

fn trial_folder(trial: usize) -> PathBuf {
    format!("{TRIAL_PREFIX}{}", trial + 1).into()
}
