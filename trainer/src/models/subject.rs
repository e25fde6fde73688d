//! What a model judges, and so how files are read for it.

use anyhow::{Result, bail, ensure};
use sequitur::unstable::{Activation, GoldReading, InputForm, Readout};
use sequitur::{Label, Method, Model, ReadOptions, Resource};

use crate::corpus::{Labelled, SINGLE_TEXTS};
use crate::task::{Gold, Task};

pub struct Subject {
    readout: Readout,
    pub reads_single_texts: bool,
}

/// That of every method as it ships.
impl Default for Subject {
    fn default() -> Self {
        let labels = vec![Label::Entailment, Label::NotEntailment];
        Self { readout: Readout::new(labels, Activation::Softmax), reads_single_texts: false }
    }
}

impl Subject {
    pub fn of(model: &Model) -> Self {
        Self {
            readout: model.readout().clone(),
            reads_single_texts: model.form() == InputForm::Sentence,
        }
    }

    pub fn task(&self) -> Task {
        match &self.readout.labels[..] {
            [] => Task::Similarity,
            labels => Task::of(&Vec::from_iter(labels.iter().cloned().map(Gold::Label))),
        }
    }

    /// Whether the other methods answer the same question.
    pub fn is_usual(&self) -> bool {
        self.task() == Task::Entailment && !self.reads_single_texts
    }

    /// `options`, with a label of the model's own meaning itself.
    pub fn reading(&self, mut options: ReadOptions) -> ReadOptions {
        match self.task() {
            Task::Similarity => options.gold = GoldReading::Scores,
            Task::Labels => {
                let itself = |label: &Label| (label.to_string(), Some(label.clone()));
                options.labels.extend(self.readout.labels.iter().map(itself));
            }
            _ => {}
        }
        options
    }

    /// Makes sure that `methods` can be measured against a file.
    pub fn check(&self, file: &Labelled<Gold>, methods: &[&Method]) -> Result<()> {
        let (name, task) = (&file.name, self.task());
        if self.is_usual() || !methods.iter().all(|method| method.needs(Resource::Model)) {
            ensure!(
                task == Task::Entailment,
                "The model is for {task}. Measure it with no other -m."
            );
            return file.check_is_of_entailment();
        }
        ensure!(self.reads_single_texts || !file.has_single_texts(), "{name} {SINGLE_TEXTS}");
        let is_known = |gold: &&Gold| match gold {
            Gold::Score(_) => task == Task::Similarity,
            Gold::Label(label) if task == Task::Entailment => label.is_of_entailment(),
            Gold::Label(label) => self.readout.labels.contains(label),
        };
        let Some(unknown) = file.pairs.iter().map(|(_, gold)| gold).find(|gold| !is_known(gold))
        else {
            return Ok(());
        };
        bail!(
            "{name} has {}, and the model's labels are {}. Say what each value means with --labels.",
            unknown.label().map_or("scores".to_owned(), |label| format!("the label {label}")),
            Vec::from_iter(self.readout.labels.iter().map(Label::name)).join(", ")
        )
    }
}
