//! From the files that were named to a job's pairs.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use sequitur::corpus::GoldKind;
use sequitur::models::ModelId;
use sequitur::storage::sha256;
use sequitur::{Gold, ReadOptions, Record, Task};
use store::resources::Resources;
use store::run::DataFile;
use store::task::{gold_kind, task_of};

use super::judged;
use super::teacher::Teacher;
use crate::cli::train::options::Arguments;
use crate::data::labelled::Labelled;
use crate::data::mix::Mix;
use crate::finetune::{Origin, TrainingPair, group_by_text};
use crate::recipe::Recipe;

pub struct Data {
    /// Those behind `pool` and `dev`.
    pub files: Vec<DataFile>,
    pub pool: Vec<TrainingPair>,
    pub dev: Vec<TrainingPair>,
    /// By their names.
    pub tests: Vec<(String, Vec<TrainingPair>)>,
    /// With `--task check`, the shipped model that would check such sentences.
    pub checker: Option<ModelId>,
}

impl Data {
    pub fn read(arguments: &Arguments, recipe: &Recipe, resources: &Resources) -> Result<Self> {
        let is_for_check = recipe.task == Some(Task::Check);
        let reading = &arguments.reading;
        let mut options =
            if is_for_check { reading.options_for_check() } else { reading.options() };
        ensure!(
            !is_for_check || !arguments.files.is_empty() && recipe.teacher.is_none(),
            "--task check takes files of sources, sentences and labels, and no --mix or --teacher."
        );
        let open = |names: &[String], options: &ReadOptions| {
            let files = Labelled::open_any(names, options, resources)?;
            if is_for_check {
                files.into_iter().map(judged::sentences).collect()
            } else {
                Ok(files)
            }
        };
        options.gold = recipe.task.map_or(GoldKind::Either, gold_kind);
        let mix = recipe.mix.as_deref().map(Mix::from_str).transpose()?;
        ensure!(
            mix.is_none() || arguments.files.is_empty(),
            "The recipe has a mix. Name every file in --mix."
        );
        let [training, tests] = match &mix {
            Some(mix) => [mix.files(), arguments.test.clone()],
            None => arguments.sets(),
        };

        let open_teacher = |name| Teacher::open(name, arguments.dry_run, resources);
        let mut teacher = recipe.teacher.as_deref().map(open_teacher).transpose()?;
        let training = match &mut teacher {
            None => drawn(open(&training, &options)?, mix, recipe, Ok)?,
            Some(teacher) => {
                options = teacher.spec.reading(options);
                options.has_texts = teacher.spec.reads_single_texts;
                let open = |name: &String| teacher.file(name, &options, resources);
                let files = training.iter().map(open).collect::<Result<_>>()?;
                drawn(files, mix, recipe, |file| teacher.complete(file))?
            }
        };
        let mut pool = examples(&training, recipe.group.as_deref())?;
        group_by_text(&mut pool);
        let records = training.iter().flat_map(|file| &file.records);
        let checker = is_for_check.then(|| judged::checker_of(records)).transpose()?;
        if let Some(checker) = checker {
            pool.extend(judged::remarks(checker, pool.len(), recipe.seed)?);
        }

        let options = as_for(&pool, recipe.task, options);
        let dev = open(arguments.dev.as_slice(), &options)?;
        let tests = open(&tests, &options)?;
        let files = training.iter().chain(&dev).chain(&tests);
        check_alike(
            &Vec::from_iter(files.filter(|file| !file.pairs.is_empty())),
            recipe.task.filter(|_| !is_for_check),
        )?;
        if let Some(teacher) = teacher {
            teacher.teach(taught(&mut pool, &training, recipe.taught.as_deref())?)?;
        }

        let test = |file: &Labelled<Gold>| {
            Ok((file.name.clone(), examples(std::slice::from_ref(file), None)?))
        };
        Ok(Self {
            files: training.iter().chain(&dev).map(DataFile::from).collect(),
            pool,
            checker,
            dev: examples(&dev, None)?,
            tests: tests.iter().map(test).collect::<Result<_>>()?,
        })
    }
}

/// What any `mix` takes of the files, after `complete` has given each pair a gold.
fn drawn<G: Clone>(
    files: Vec<Labelled<G>>,
    mix: Option<Mix>,
    recipe: &Recipe,
    complete: impl FnMut(Labelled<G>) -> Result<Labelled<Gold>>,
) -> Result<Vec<Labelled<Gold>>> {
    match mix {
        Some(mix) => mix.draw(files, recipe.draw, recipe.seed, complete),
        None => files.into_iter().map(complete).collect(),
    }
}

/// Those of the `pool` that come from the `named` ones of its `files`, or all if none is named.
fn taught<'a>(
    pool: &'a mut [TrainingPair],
    files: &[Labelled<Gold>],
    named: Option<&str>,
) -> Result<Vec<&'a mut TrainingPair>> {
    let named = Vec::from_iter(named.iter().flat_map(|names| names.split(',')).map(str::trim));
    if let Some(name) = named.iter().find(|name| files.iter().all(|file| file.name != **name)) {
        bail!("--taught names {name}, which is not among the files to train on.");
    }
    let is_named = |file: &Labelled<Gold>| named.is_empty() || named.contains(&&*file.name);
    let flags = files.iter().flat_map(|file| repeat_n(is_named(file), file.pairs.len()));
    let kept = pool.iter_mut().zip(flags).filter(|(it, is_named)| *is_named || it.is_unlabelled());
    Ok(kept.map(|(example, _)| example).collect())
}

/// The other files are read as the `pool`'s were, whatever labels they happen to lack.
fn as_for(pool: &[TrainingPair], task: Option<Task>, mut options: ReadOptions) -> ReadOptions {
    let found = task_of(pool.iter().map(|example| &example.gold));
    if found == Task::Labels || task == Some(Task::Labels) {
        let own = BTreeSet::from_iter(pool.iter().filter_map(|example| example.gold.label()));
        options
            .labels
            .extend(own.into_iter().map(|label| (label.to_string(), Some(label.clone()))));
    }
    options.gold = if found == Task::Similarity { GoldKind::Scores } else { GoldKind::BuiltIn };
    options
}

/// A pair with nothing in the `group` column is grouped by its record's premise, of which it may have only a passage.
fn examples(files: &[Labelled<Gold>], group: Option<&str>) -> Result<Vec<TrainingPair>> {
    let mut examples = Vec::new();
    for file in files {
        // Generated pairs have no records.
        let group = group.filter(|_| !file.records.is_empty());
        let mut groups = group.map(|column| file.column(column)).transpose()?.into_iter().flatten();
        let mut records = file.records.iter();
        examples.extend(file.pairs.iter().cloned().map(|(pair, gold)| {
            let record = records.next();
            let source = record.map(|it| &it.premise).filter(|it| !it.is_empty());
            let group = groups.next().filter(|group| !group.is_empty());
            TrainingPair {
                group: group.or_else(|| source.map(|source| sha256(source.as_bytes()))),
                origin: origin(record, &gold),
                ..TrainingPair::new(pair, gold)
            }
        }));
    }
    Ok(examples)
}

/// That of the `gold` which the pair of this `record` has now.
fn origin(record: Option<&Record>, gold: &Gold) -> Origin {
    match (record, gold) {
        (None, _) => Origin::Generator,
        (Some(Record { gold: None, .. }), Gold::Label(_))
        | (Some(Record { score: None, .. }), Gold::Score(_)) => Origin::Teacher,
        _ => Origin::File,
    }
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
