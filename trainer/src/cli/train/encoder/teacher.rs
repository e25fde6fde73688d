//! Asking a teacher about the training pairs. It is asked about each pair once, in any number of runs.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanDuration;
use rayon::prelude::*;
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::{Gold, Idf, Model, Pair, ReadOptions};
use store::models::{Named, Neural, TaskSpec, equipped};
use store::resources::Resources;
use store::shipped;
use store::terminal::output::counted;
use store::terminal::progress::Progress;

use super::answers::{Answers, key};
use crate::data::input::Input;
use crate::data::labelled::Labelled;
use crate::finetune::{Taught, TrainingPair};
use crate::report::warnings;

/// The pairs whose answers are stored together. A dry run reads no more than these of any file.
const TOGETHER: usize = 64;

pub struct Teacher {
    name: String,
    model: Model,
    pub spec: TaskSpec,
    /// Which one it is if it ships, and what tells whether a text is in its language.
    shipped: Option<(ModelId, Idf)>,
    answers: Answers,
    /// In a dry run, the pairs that it was spared, and the time that those would take.
    spared: Option<(usize, Duration)>,
}

impl Teacher {
    pub fn open(name: &str, is_dry_run: bool, resources: &Resources) -> Result<Self> {
        let Named::Neural(neural) = Named::open(name)? else {
            bail!("{name} is no encoder, and so cannot be a --teacher.");
        };
        let (model, hash) = neural.model_with_hash(resources)?;
        let id = if let Neural::Shipped(it) = neural { Some(it.id) } else { None };
        Ok(Self {
            name: name.to_owned(),
            spec: TaskSpec::of(&model),
            model: equipped(model, resources)?,
            shipped: id.zip(Some(shipped::idf()?)),
            answers: Answers::open(resources.cache().join("teachers").join(hash + ".jsonl")),
            spared: is_dry_run.then_some(Default::default()),
        })
    }

    /// A file that it can teach, with the rows that have no gold too.
    pub fn file(
        &self,
        name: &str,
        options: &ReadOptions,
        resources: &Resources,
    ) -> Result<Labelled<Option<Gold>>> {
        let file = Labelled::open_whole(&Input::find(name, resources)?, options);
        // For any other task the file is read in a way that the user did not ask for.
        let purpose = || format!("The teacher {} is for {}", self.name, self.spec.task);
        let file = if self.spec.is_usual() { file? } else { file.with_context(purpose)? };
        self.check(&file).with_context(|| format!("{} cannot teach {}", self.name, file.name))?;
        if file.pairs.iter().all(|(_, gold)| gold.is_none()) {
            self.look_for_labels(&file)?;
        }
        Ok(file)
    }

    /// Labels under a name that is not known must not give way to a teacher's unnoticed.
    fn look_for_labels(&self, file: &Labelled<Option<Gold>>) -> Result<()> {
        let mut columns = BTreeMap::<_, BTreeSet<_>>::new();
        for record in &file.records {
            let texts = [&record.premise, &record.hypothesis, &record.id].map(|text| text.trim());
            for (column, _) in record.cells() {
                let value = record.field(column).unwrap_or_default();
                if !value.trim().is_empty() && !texts.contains(&value.trim()) {
                    columns.entry(column).or_default().insert(value.trim().to_lowercase());
                }
            }
        }
        let labels = &self.model.readout().labels;
        let is_label =
            |value: &String| labels.iter().any(|label| label.name().to_lowercase() == *value);
        if let Some((column, _)) = columns.iter().find(|(_, values)| values.iter().all(is_label)) {
            bail!(
                "The column {column:?} of {} seems to have labels. Name it with --label, or remove it \
                 to have the teacher label every pair.",
                file.name
            );
        }
        if !columns.is_empty() {
            let names = Vec::from_iter(columns.keys());
            let remark = format!(
                "No labels were found. If one of {names:?} has them, name it with --label."
            );
            warnings::print(&file.name, [remark]);
        }
        Ok(())
    }

    /// Gives its answer to each pair that has no gold. One that it cannot judge is left out.
    pub fn complete(&mut self, mut file: Labelled<Option<Gold>>) -> Result<Labelled<Gold>> {
        let open = Vec::from_iter(file.pairs.iter_mut().filter(|(_, gold)| gold.is_none()));
        self.read(&file.name, open.iter().map(|(pair, _)| pair))?;
        for (pair, gold) in open {
            *gold = self.answers.get(pair).and_then(Taught::gold);
        }
        let total = file.pairs.len();
        let file = file.completed();
        let remark = format!(
            "{} of {total} pairs have no label, and the teacher cannot read them",
            total - file.pairs.len()
        );
        ensure!(
            total == 0 || !file.pairs.is_empty(),
            "{}: {remark}. Name a --teacher that knows their language.",
            file.name
        );
        if file.pairs.len() < total {
            warnings::print(&file.name, [format!("{remark}. They are left out.")]);
        }
        Ok(file)
    }

    /// Adds what it says to every example.
    pub fn teach(mut self, mut examples: Vec<&mut TrainingPair>) -> Result<()> {
        self.read("the labelled pairs", examples.iter().map(|example| &example.pair))?;
        for example in &mut examples {
            example.taught = self.answers.get(&example.pair).cloned();
        }
        let unread = examples.iter().filter(|example| example.taught.is_none()).count();
        if unread > 0 {
            let pairs = counted(unread, "pair");
            warnings::print(
                &self.name,
                [format!("It cannot read {pairs}, so only their labels are learnt.")],
            );
        }
        if let Some((pairs @ 1.., time)) = self.spared {
            eprintln!(
                "The teacher has yet to read {}, in about {}. Its labels are estimated from a sample.",
                counted(pairs, "pair"),
                HumanDuration(time)
            );
        }
        Ok(())
    }

    fn check(&self, file: &Labelled<Option<Gold>>) -> Result<()> {
        let reads_single = self.spec.reads_single_texts;
        let [read, other] =
            if reads_single { ["single texts", "pairs"] } else { ["pairs", "single texts"] };
        let is_readable = |(pair, _): &(Pair, _)| pair.is_single() == reads_single;
        ensure!(file.pairs.iter().all(is_readable), "it reads {read}, and the file has {other}.");
        let labelled = file.clone().completed();
        if labelled.pairs.is_empty() { Ok(()) } else { labelled.check_suits(&self.spec) }
    }

    /// Makes sure that it has answered about all `pairs`.
    fn read<'a>(&mut self, name: &str, pairs: impl Iterator<Item = &'a Pair>) -> Result<()> {
        let mut seen = HashSet::new();
        let is_new = |(key, _): &(String, _)| !self.answers.has(key) && seen.insert(key.clone());
        let mut due = Vec::from_iter(pairs.map(|pair| (key(pair), pair)).filter(is_new));
        // Then the first are a fair sample, for a dry run and for the time that is left.
        due.sort_by(|a, b| a.0.cmp(&b.0));
        if self.spared.is_none() && !due.is_empty() {
            let pairs = counted(due.len(), "new pair");
            eprintln!(
                "The teacher reads {pairs}. If you stop it, the same command goes on from there."
            );
        }
        let progress = Progress::counting(&format!("The teacher reads {name}"), Some(due.len()));
        for some in due.chunks(TOGETHER) {
            let start = Instant::now();
            let answer = |(key, pair): &(String, &Pair)| Ok((key.clone(), self.answer(pair)?));
            let answers: Vec<_> = some.par_iter().map(answer).collect::<Result<_>>()?;
            if let Some((pairs, time)) = &mut self.spared {
                *pairs += due.len();
                *time += start.elapsed().mul_f64(due.len() as f64 / some.len() as f64);
                let likely = answers.iter().map(|(_, answer)| answer.clone()).cycle();
                self.answers.assume(due.iter().map(|(key, _)| key.clone()).zip(likely));
                break;
            }
            self.answers.add(answers)?;
            progress.advance(some.len());
        }
        Ok(())
    }

    fn answer(&self, pair: &Pair) -> Result<Option<Taught>> {
        let is_barred = |(id, idf): &(ModelId, Idf)| {
            let catalogue = Catalogue { models: vec![*id], first_knows_only_english: true };
            catalogue.bars(*id, Reading::Pair(pair), idf) || id.objection_to(pair).is_some()
        };
        if self.shipped.as_ref().is_some_and(is_barred) {
            return Ok(None);
        }
        Ok(Taught::of(&self.model.classify(pair)?))
    }
}
