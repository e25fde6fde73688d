//! A file's labelled pairs, to train on or to measure against.

use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use sequitur::corpus::GoldKind;
use sequitur::{Gold, Label, Pair, ReadOptions, Record, Task};
use sha2::{Digest, Sha256};
use store::fingerprints::Fingerprints;
use store::models::TaskSpec;
use store::resources::{Credit, Resources};
use store::run::DataFile;
use store::task::task_of;

use super::input::Input;
use crate::report::warnings::{self, Failures, Ids};

#[derive(Clone)]
pub struct Labelled<G = Label> {
    /// As the user gave it.
    pub name: String,
    pub sha256: String,
    pub credit: Option<Credit>,
    pub pairs: Vec<(Pair, G)>,
    /// The record behind each pair.
    pub records: Vec<Record>,
}

impl Labelled {
    /// Files of pairs that are labelled for `task`.
    pub fn open_all(
        names: &[impl AsRef<str>],
        task: Task,
        options: &ReadOptions,
        resources: &Resources,
    ) -> Result<Vec<Self>> {
        let files = Labelled::open_any(names, options, resources)?;
        files.iter().try_for_each(|file| file.check_is_of(task))?;
        Ok(files.into_iter().map(Labelled::labels).collect())
    }
}

impl Labelled<Option<Gold>> {
    /// Every row, whether it has a gold or not. One that makes no pair is an error.
    pub fn open_whole(input: &Input, options: &ReadOptions) -> Result<Self> {
        let (file, failures, total) = Self::read(input, options, true)?;
        failures.check(total).with_context(|| input.failure())?;
        Ok(file)
    }

    /// With the rows that make no pair, and the count of all. One that has no gold either is a failure
    /// only if such rows are `wanted`.
    fn read(input: &Input, options: &ReadOptions, wanted: bool) -> Result<(Self, Failures, usize)> {
        let mut bytes = Hashing { inner: input.bytes()?, hash: Sha256::new() };
        let corpus = input.corpus(&mut bytes, options)?;
        input.remark(corpus.columns_taken.as_ref(), &corpus.notes);
        Ids::from_iter(corpus.records.iter().map(|record| &record.id)).warn(&input.name);

        let has_labels = corpus.records.iter().any(|record| record.gold.is_some());
        let total = corpus.records.len();
        let mut pairs = Vec::new();
        let mut records = Vec::new();
        let mut failures = Failures::default();
        for record in corpus.records {
            let gold = if has_labels {
                record.gold.clone().map(Gold::Label)
            } else {
                record.score.map(Gold::Score)
            };
            match record.pair() {
                Ok(pair) => {
                    pairs.push((pair, gold));
                    records.push(record);
                }
                Err(error @ sequitur::Error::Corpus { .. }) => failures.add(&record.id, &error),
                Err(error) if wanted || gold.is_some() => failures.add(&record.id, &error),
                Err(_) => {}
            }
        }
        let file = Self {
            name: input.name.clone(),
            sha256: format!("{:x}", bytes.hash.finalize()),
            credit: input.credit.clone(),
            pairs,
            records,
        };
        Ok((file, failures, total))
    }

    /// Without the pairs that have no gold.
    pub fn completed(self) -> Labelled<Gold> {
        let Self { name, sha256, credit, pairs, records } = self;
        let rows = pairs.into_iter().zip(records);
        let (pairs, records) =
            rows.filter_map(|((pair, gold), record)| Some(((pair, gold?), record))).unzip();
        Labelled { name, sha256, credit, pairs, records }
    }
}

impl Labelled<Gold> {
    /// Files with their labels, or with their scores if they have no labels.
    pub fn open_any(
        names: &[impl AsRef<str>],
        options: &ReadOptions,
        resources: &Resources,
    ) -> Result<Vec<Self>> {
        let open = |name: &str| Self::open(&Input::find(name, resources)?, options);
        names.iter().map(|name| open(name.as_ref())).collect()
    }

    /// Rows without a gold are counted and left out. One that makes no pair is an error.
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let (file, failures) = Self::open_with_failures(input, options)?;
        failures.check(file.pairs.len() + failures.count).with_context(|| input.failure())?;
        Ok(file)
    }

    /// The same, where a row that makes no pair fails alone.
    pub fn open_with_failures(input: &Input, options: &ReadOptions) -> Result<(Self, Failures)> {
        let name = &input.name;
        let (file, failures, total) = Labelled::read(input, options, false)?;
        let file = file.completed();
        if file.pairs.is_empty() {
            failures.check(total).with_context(|| input.failure())?;
        }
        let sought = if options.gold == GoldKind::Scores { "scores" } else { "labels" };
        ensure!(
            !file.pairs.is_empty(),
            "{name} has no {sought}. Name their column with --label; predict needs none."
        );
        let left_out = total - file.pairs.len() - failures.count;
        if left_out > 0 {
            let gold = if file.task() == Task::Similarity { "score" } else { "agreed label" };
            warnings::print(
                name,
                [format!("{left_out} of {total} pairs have no {gold}, and are left out.")],
            );
        }
        Ok((file, failures))
    }

    /// One file whose golds must answer `task`, with its columns found by their names.
    pub fn open_for(name: &str, task: Task, resources: &Resources) -> Result<Self> {
        let options = TaskSpec::from(task).reading(ReadOptions::default());
        let file = Self::open(&Input::find(name, resources)?, &options)?.for_task(task);
        file.check_is_of(task).map(|()| file)
    }

    pub fn task(&self) -> Task {
        task_of(self.pairs.iter().map(|(_, gold)| gold))
    }

    /// For similarity, the file with its scores for gold, if it has those beside its labels.
    pub fn for_task(mut self, task: Task) -> Self {
        let scores = self.records.iter().map(|record| record.score).collect::<Option<Vec<_>>>();
        if let Some(scores) = scores.filter(|_| task == Task::Similarity) {
            self.pairs
                .iter_mut()
                .zip(scores)
                .for_each(|((_, gold), score)| *gold = Gold::Score(score));
        }
        self
    }

    pub fn check_is_of(&self, wanted: Task) -> Result<()> {
        let name = &self.name;
        let task = self.task();
        ensure!(wanted == Task::Acceptability || !self.has_single_texts(), "{name} {SINGLE_TEXTS}");
        ensure!(
            task == wanted,
            "{name} is labelled for {task}, and the methods judge {wanted}. Name a method or a --model \
             for it, or say what its labels mean, with --labels."
        );
        Ok(())
    }

    /// For a file that is known to have labels.
    pub fn labels(self) -> Labelled {
        let Self { name, sha256, credit, pairs, records } = self;
        let label =
            |(pair, gold): (Pair, Gold)| (pair, gold.label().expect("it has labels").clone());
        Labelled { name, sha256, credit, pairs: pairs.into_iter().map(label).collect(), records }
    }
}

pub const SINGLE_TEXTS: &str = "has single sentences, and the methods judge pairs. Give --task \
    acceptability or a --model that was trained on sentences, or if it has pairs, their columns with --premise and --hypothesis.";

impl<G> Labelled<G> {
    pub fn has_single_texts(&self) -> bool {
        self.pairs.iter().any(|(pair, _)| pair.is_single())
    }

    /// Each pair's value in a column to group by.
    pub fn column(&self, name: &str) -> Result<Vec<String>> {
        ensure!(
            self.records.iter().any(|record| record.field(name).is_some()),
            "{} has no column {name:?} to group by. It has {:?}.",
            self.name,
            Vec::from_iter(self.records[0].cells().map(|(name, _)| name))
        );
        Ok(self
            .records
            .iter()
            .map(|record| record.field(name).unwrap_or_default().into())
            .collect())
    }
}

impl<G> From<&Labelled<G>> for DataFile {
    fn from(corpus: &Labelled<G>) -> Self {
        Self {
            name: corpus.name.clone(),
            sha256: corpus.sha256.clone(),
            pairs: corpus.pairs.len(),
            credit: corpus.credit.clone(),
            fingerprints: Fingerprints::of(&corpus.pairs),
        }
    }
}

impl Labelled<Gold> {
    /// Makes sure that its golds answer the question that is asked.
    pub fn check_suits(&self, spec: &TaskSpec) -> Result<()> {
        let name = &self.name;
        let task = spec.task;
        let Some(labels) = spec.model_labels.as_ref().filter(|_| !spec.is_usual()) else {
            return self.check_is_of(task);
        };
        ensure!(spec.reads_single_texts || !self.has_single_texts(), "{name} {SINGLE_TEXTS}");
        let is_known = |gold: &&Gold| match gold {
            Gold::Label(label) if task != Task::Entailment => labels.contains(label),
            _ => gold.task() == task,
        };
        let Some(unknown) = self.pairs.iter().map(|(_, gold)| gold).find(|gold| !is_known(gold))
        else {
            return Ok(());
        };
        bail!(
            "{name} has {}, and the model's labels are {}. Say what each value means with --labels.",
            unknown.label().map_or("scores".to_owned(), |label| format!("the label {label}")),
            Vec::from_iter(labels.iter().map(Label::name)).join(", ")
        )
    }
}

/// Hashes what passes through it.
struct Hashing<R> {
    inner: R,
    hash: Sha256,
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&length| self.hash.update(&buffer[..length]))
    }
}
