//! The options that say which methods judge, at what task, and with what behind them.

use anyhow::{Result, bail, ensure};
use clap::Args;
use sequitur::{Method, Resource, Task};
use store::models::{Models, TaskSpec};
use store::resources::Resources;
use store::task::TASKS;

use super::llm::LlmArguments;
use super::models::{ModelArguments, RelationArguments, method_parser};
use crate::recipe::task_parser;

#[derive(Args)]
pub struct MethodArguments {
    /// A method to apply; repeat it for several [default: the task's usual ones]
    #[arg(short, long = "method", value_name = "METHOD", value_parser = method_parser(|_| true))]
    methods: Vec<&'static Method>,

    /// What to ask of each pair [default: that of the model, the file or the method; or else entailment]
    #[arg(long, ignore_case = true, value_parser = task_parser(&TASKS[..4]))]
    task: Option<Task>,

    #[command(flatten)]
    models: ModelArguments,

    #[command(flatten)]
    relations: RelationArguments,

    #[command(flatten)]
    llm: LlmArguments,
}

/// The methods, what they judge, and what is behind them.
pub struct Selection {
    pub methods: Vec<&'static Method>,
    pub spec: TaskSpec,
    pub models: Models,
}

impl MethodArguments {
    /// For a command that reads no gold. The task is the `likeliest`, unless something says otherwise.
    pub fn choose(&self, likeliest: Task, resources: &Resources) -> Result<Selection> {
        self.choose_with(&self.models.names, likeliest, resources)
    }

    /// The same, with one of the [sets of models](Self::model_sets).
    pub fn choose_with(
        &self,
        names: &[String],
        likeliest: Task,
        resources: &Resources,
    ) -> Result<Selection> {
        let (models, stated) = self.stated(names, resources)?;
        let spec = stated.unwrap_or_else(|| self.shared_task(likeliest).unwrap_or_default().into());
        self.settle(models, spec, resources)
    }

    pub fn task(&self) -> Option<Task> {
        self.task
    }

    /// As they were given.
    pub fn named_methods(&self) -> &[&'static Method] {
        &self.methods
    }

    pub fn model_sets(&self) -> Result<Vec<Vec<String>>> {
        self.models.model_sets()
    }

    /// Whether any method was named.
    pub fn has_methods(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The models, and what is asked of each pair, if `--task` or the user's own model says so.
    pub fn stated(
        &self,
        names: &[String],
        resources: &Resources,
    ) -> Result<(Models, Option<TaskSpec>)> {
        let needs = |resource| self.methods.iter().any(|method| method.needs(resource));
        self.llm.prepare(needs(Resource::LanguageModel))?;
        let mut models = Models::open(names)?.with_relations(&self.relations.options());
        let is_used = self.methods.is_empty() || needs(Resource::Model);
        let own = if is_used { models.spec(resources)? } else { None };
        // A model for entailment judges paraphrases too, by being asked both ways.
        let asks_both_ways = self.methods.iter().any(|method| method.name() == "equivalence");
        let own = own.filter(|own| !(asks_both_ways && own.task == Task::Entailment));
        if let (Some(TaskSpec { task, .. }), Some(asked)) = (&own, self.task) {
            ensure!(*task == asked, "The model is for {task}, not {asked}. Leave --task out.");
        }
        Ok((models, own.or(self.task.map(TaskSpec::from))))
    }

    /// A task that every named method answers: the `likeliest`, if that is one.
    pub fn shared_task(&self, likeliest: Task) -> Option<Task> {
        let is_shared =
            |task: &Task| self.methods.iter().all(|method| method.tasks().contains(task));
        [likeliest].into_iter().chain(TASKS).find(is_shared)
    }

    pub fn settle(
        &self,
        mut models: Models,
        spec: TaskSpec,
        resources: &Resources,
    ) -> Result<Selection> {
        let methods = if self.methods.is_empty() { spec.methods() } else { self.methods.clone() };
        let needs = |resource| methods.iter().any(|method| method.needs(resource));
        if self.task.is_some() {
            spec.check_methods(&methods)?;
        }
        if let Some((model, method)) = models.unused(&methods) {
            bail!(
                "None of these methods uses {model}, which runs as {method}. Use -m {method}, or leave that --model out."
            );
        }
        self.relations.options().check(needs(Resource::Vectors))?;
        if needs(Resource::LanguageModel) {
            models.language_model = Some(self.llm.open(spec.task, resources)?);
        }
        Ok(Selection { methods, spec, models })
    }
}
