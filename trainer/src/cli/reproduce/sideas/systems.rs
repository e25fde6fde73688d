//! Our systems, as the options make them.

use anyhow::{Result, bail, ensure};
use sequitur::{Gold, Method, Task, Workbench};
use store::models::{Models, RelationOptions, method, roberta};
use store::resources::Resources;
use store::scores::Measures;

use super::Arguments;
use crate::data::labelled::Labelled;
use crate::scoring;

const BOTH: [Task; 2] = [Task::Similarity, Task::Paraphrase];

/// Which of the paper's systems it answers to.
#[derive(Clone, Copy)]
pub enum Role {
    Static,
    Contextual,
    Encoder,
    Other,
}

pub struct System {
    pub name: String,
    pub role: Role,
    pub tasks: Vec<Task>,
    /// Or how to have one.
    pub workbench: Result<Workbench, &'static str>,
    method: &'static Method,
}

impl System {
    /// Pearson and Spearman, or accuracy and precision.
    pub fn measure(
        &self,
        workbench: &Workbench,
        file: &Labelled<Gold>,
    ) -> Result<[Option<f64>; 2]> {
        let verdicts =
            scoring::of_pairs(workbench, &[self.method], &file.name, &file.pairs, false)?;
        let judged = Vec::from_iter(file.pairs.iter().map(|(_, gold)| gold).zip(&verdicts[0]));
        let (_, figures) = Measures::new(&judged).figures();
        Ok([figures[0].1, figures[1].1])
    }
}

pub fn all(
    arguments: &Arguments,
    models: &[String],
    training: Option<Labelled<Gold>>,
    resources: &Resources,
) -> Result<Vec<System>> {
    let mut systems = encoders(models, resources)?;
    for task in BOTH {
        systems.push(language_model(arguments, task, resources)?);
    }
    let usual = RelationOptions::default();
    let relation_weights = vec![("word".to_owned(), 0.0), ("not".to_owned(), 1.0)];
    let alone = RelationOptions { relation_weights, ..usual.clone() };
    let variants = [
        ("static".to_owned(), Role::Static, usual.clone()),
        (
            "contextual".to_owned(),
            Role::Contextual,
            RelationOptions { contextual: true, ..usual.clone() },
        ),
        ("static, paper's weights".to_owned(), Role::Other, alone.clone()),
        (
            "contextual, paper's weights".to_owned(),
            Role::Other,
            RelationOptions { contextual: true, ..alone },
        ),
    ];
    let named = arguments.vectors.iter().map(|file| {
        (
            file.clone(),
            Role::Other,
            RelationOptions { vectors: Some(file.clone()), ..usual.clone() },
        )
    });
    let method = method("relations");
    let training = training.map(Labelled::labels);
    let relations = |(name, role, options): (String, Role, RelationOptions)| {
        let mut workbench =
            Models::open(&[])?.with_relations(&options).workbench(&[method], resources)?;
        if let Some(training) = &training {
            let fitted = workbench.fit(method, &training.pairs)?;
            workbench = workbench.with_parameters(fitted);
        }
        let name = format!("relations, {name}");
        Ok(System { name, role, tasks: BOTH.into(), workbench: Ok(workbench), method })
    };
    variants.into_iter().chain(named).map(relations).chain(systems.into_iter().map(Ok)).collect()
}

fn encoders(names: &[String], resources: &Resources) -> Result<Vec<System>> {
    let mut systems = BOTH.map(|task| System {
        name: "fine-tuned encoder".to_owned(),
        role: Role::Encoder,
        tasks: vec![task],
        workbench: Err("give --model"),
        method: roberta(),
    });
    for name in names {
        let mut models = Models::open(std::slice::from_ref(name))?;
        let task = models.spec(resources)?.map(|spec| spec.task);
        let Some(system) = systems.iter_mut().find(|system| Some(system.tasks[0]) == task) else {
            bail!(
                "{name} is no encoder for similarity or paraphrase. Train one with --recipe similarity."
            );
        };
        ensure!(system.workbench.is_err(), "{name} is a second --model for its task. Give one.");
        system.workbench = Ok(models.workbench(&[roberta()], resources)?);
    }
    Ok(systems.into())
}

fn language_model(arguments: &Arguments, task: Task, resources: &Resources) -> Result<System> {
    let llm = &arguments.llm;
    let method = method("llm");
    let mut workbench = Err("give --llm-url");
    if llm.llm_url.is_some() {
        let mut models = Models::open(&[])?;
        models.language_model = Some(llm.open(task, resources)?);
        workbench = Ok(models.workbench(&[method], resources)?);
    }
    let name = llm.llm_model.as_ref().map_or("llm".to_owned(), |model| format!("llm, {model}"));
    Ok(System { name, role: Role::Other, tasks: vec![task], workbench, method })
}
