//! What is judged, and so how files are read for it.

use anyhow::{Result, bail, ensure};
use sequitur::corpus::GoldKind;
use sequitur::encoder::InputForm;
use sequitur::{Gold, Label, Method, Model, ReadOptions, Resource, Task};

use crate::task::task_of;

#[derive(Default)]
pub struct TaskSpec {
    pub task: Task,
    pub reads_single_texts: bool,
    /// Those of the user's own model, if the subject is that model's.
    pub model_labels: Option<Vec<Label>>,
}

impl From<Task> for TaskSpec {
    fn from(task: Task) -> Self {
        Self { task, reads_single_texts: task == Task::Acceptability, model_labels: None }
    }
}

impl TaskSpec {
    pub fn of(model: &Model) -> Self {
        let labels = model.readout().labels.clone();
        let task = match &labels[..] {
            [] => Task::Similarity,
            labels => task_of(&Vec::from_iter(labels.iter().cloned().map(Gold::Label))),
        };
        let reads_single_texts = model.form() == InputForm::Sentence;
        Self { task, reads_single_texts, model_labels: Some(labels) }
    }

    /// Whether the usual methods answer this question.
    pub fn is_usual(&self) -> bool {
        self.task == Task::Entailment && !self.reads_single_texts
    }

    /// Those that judge when none is named. A model for another task judges alone.
    pub fn methods(&self) -> Vec<&'static Method> {
        if self.is_usual() {
            return Method::usual().iter().collect();
        } else if self.model_labels.is_some() {
            return vec![super::roberta()];
        }
        let is_local = |method: &&Method| !method.needs(Resource::LanguageModel);
        Method::all().iter().filter(is_local).filter(|method| self.suits(method)).collect()
    }

    fn suits(&self, method: &Method) -> bool {
        (self.model_labels.is_some() && method.name() == super::roberta().name())
            || (method.tasks().contains(&self.task)
                && self.reads_single_texts == (self.task == Task::Acceptability))
    }

    /// Makes sure that all of `methods` answer this question.
    pub fn check_methods(&self, methods: &[&Method]) -> Result<()> {
        let Some(method) = methods.iter().find(|method| !self.suits(method)) else { return Ok(()) };
        let name = method.name();
        let task = self.task;
        ensure!(
            self.model_labels.is_none(),
            "The model is for {task}, and {name} is not. Leave that -m out."
        );
        let own = Vec::from_iter(method.tasks().iter().map(|task| task.name())).join(" and ");
        bail!(
            "{name} judges {own}, not {task}. Name another -m, or a --model that was trained for it."
        )
    }

    /// `options`, with the meanings that the task gives to a file's values.
    pub fn reading(&self, mut options: ReadOptions) -> ReadOptions {
        match self.task {
            Task::Similarity => options.gold = GoldKind::Scores,
            Task::Paraphrase => {
                let meanings = |values: [&str; 3], label: Label| {
                    values.map(|value| (value.to_owned(), Some(label.clone())))
                };
                options.labels.extend(meanings(["1", "yes", "true"], Label::Paraphrase));
                options.labels.extend(meanings(["0", "no", "false"], Label::NotParaphrase));
            }
            Task::Labels => {
                let itself = |label: &Label| (label.to_string(), Some(label.clone()));
                options.labels.extend(self.model_labels.iter().flatten().map(itself));
            }
            _ => {}
        }
        options
    }
}
