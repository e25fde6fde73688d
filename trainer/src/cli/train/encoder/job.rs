//! What was asked for, with the pairs themselves. It is stored until the work is done, so that a run
//! can go on whatever becomes of the files that it was read from.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sequitur::corpus::GoldKind;
use sequitur::encoder::Adapter;
use sequitur::{Gold, Pair, Task};
use serde::{Deserialize, Serialize};
use store::files;
use store::models::{Named, Neural};
use store::resources::Resources;
use store::run::{DataFile, JOB, RUN, Run, located, way_to};
use store::task::{gold_kind, task_of};

use crate::cli::train::options::Arguments;
use crate::cli::train::run_files::{OF_FINE_TUNING, REPORT_FILE, TRIAL_PREFIX};
use crate::cli::train::run_folder::RunFolder;
use crate::cli::train::settings::Settings;
use crate::data::labelled::Labelled;
use crate::data::mix::Mix;
use crate::finetune::{Split, TrainingPair, group_by_text};
use crate::recipe::{Recipe, Trial};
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
        let settings = arguments.settings_over_recipe()?;
        let mut trials = settings.trials()?;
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
                        encoder.name,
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
        let Recipe { task, group, mix, draw, seed, .. } = &trials[0].recipe;
        let mut options = arguments.reading.options();
        options.gold = task.map_or(GoldKind::Either, gold_kind);

        let (training, tests) = match mix.as_deref().map(Mix::from_str).transpose()? {
            Some(mix) => {
                ensure!(
                    arguments.files.is_empty(),
                    "The recipe has a mix. Name every file in --mix."
                );
                let files = Labelled::open_any(&mix.files(), &options, resources)?;
                (mix.draw(files, *draw, *seed)?, arguments.test.clone())
            }
            None => {
                let [training, tests] = arguments.sets();
                (Labelled::open_any(&training, &options, resources)?, tests)
            }
        };
        let mut pool = examples(&training, group.as_deref())?;
        group_by_text(&mut pool);
        // The other files are read as these were, whatever labels they happen to lack.
        let found = task_of(pool.iter().map(|example| &example.gold));
        if found == Task::Labels || *task == Some(Task::Labels) {
            let own = pool.iter().filter_map(|example| example.gold.label());
            let own = std::collections::BTreeSet::from_iter(own);
            options
                .labels
                .extend(own.into_iter().map(|label| (label.to_string(), Some(label.clone()))));
        }
        options.gold = if found == Task::Similarity { GoldKind::Scores } else { GoldKind::BuiltIn };
        let dev = Labelled::open_any(arguments.dev.as_slice(), &options, resources)?;
        let tests = Labelled::open_any(&tests, &options, resources)?;
        let files = training.iter().chain(&dev).chain(&tests);
        check_alike(&Vec::from_iter(files.filter(|file| !file.pairs.is_empty())), *task)?;

        let test = |file: &Labelled<Gold>| {
            Ok((file.name.clone(), examples(std::slice::from_ref(file), None)?))
        };
        let job = Self {
            device: arguments.device.unwrap_or(DeviceChoice::Auto),
            data: earlier_data
                .into_iter()
                .chain(training.iter().chain(&dev).map(DataFile::from))
                .collect(),
            dev: examples(&dev, None)?,
            tests: tests.iter().map(test).collect::<Result<_>>()?,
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

    /// What it will write in its folder, beside its record.
    pub fn entries(&self) -> Vec<PathBuf> {
        let trials = (0..self.trials.len()).map(|trial| self.folder_of(trial, Path::new("")));
        match self.is_study() {
            true => trials.chain([REPORT_FILE.into()]).collect(),
            false => OF_FINE_TUNING.map(PathBuf::from).into(),
        }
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
        if self.is_study() {
            folder.join(format!("{TRIAL_PREFIX}{}", trial + 1))
        } else {
            folder.to_owned()
        }
    }
}

/// A pair whose cell in the `group` column is empty belongs to no group.
fn examples(files: &[Labelled<Gold>], group: Option<&str>) -> Result<Vec<TrainingPair>> {
    let mut examples = Vec::new();
    for file in files {
        // Generated pairs have no columns.
        let group = group.filter(|_| !file.records.is_empty());
        let mut groups = group.map(|column| file.column(column)).transpose()?.into_iter().flatten();
        examples.extend(file.pairs.iter().cloned().map(|(pair, gold)| TrainingPair {
            pair,
            gold,
            group: groups.next().filter(|group| !group.is_empty()),
        }));
    }
    Ok(examples)
}

fn check_alike(files: &[&Labelled<Gold>], wanted: Option<Task>) -> Result<()> {
    let first = files[0];
    let task = files[0].task();
    ensure!(
        wanted.is_none_or(|wanted| wanted == task || wanted == Task::Labels),
        "{} is labelled for {task}. Leave --task out, or map its labels with --labels.",
        first.name
    );
    for file in files {
        // A file may have only those of a user's labels that are also built in, such as "neutral".
        let is_own = task == Task::Labels && file.task() != Task::Similarity;
        ensure!(
            file.task() == task || is_own,
            "{} is labelled for {task}, and {} for {}. Give files of one kind, or map their labels with --labels.",
            first.name,
            file.name,
            file.task()
        );
        ensure!(
            file.pairs.iter().all(|(pair, _)| pair.is_single() == first.has_single_texts()),
            "Among {} and {} are both pairs and single texts. Give one kind.",
            first.name,
            file.name
        );
    }
    Ok(())
}
