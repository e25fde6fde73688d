//! What a method says of itself.

use sequitur_language::Language;
use sequitur_types::{Resource, Task};

use crate::models::ModelId;

/// A method's name, purpose and needs, without its code. A front end can show it, and link no method.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Profile {
    /// Its name on the command line and in JSON.
    pub name: &'static str,
    /// What it does, in a sentence or two.
    pub description: &'static str,
    /// The questions that it answers as it ships.
    pub tasks: &'static [Task],
    /// The language that it knows as it ships, or `None` where it knows many, or that depends on what is behind it.
    pub language: Option<Language>,
    /// The name of the method whose training gives it its parameters, which is usually its own.
    pub trained_with: &'static str,
    pub(crate) resources: &'static [Resource],
    pub(crate) reads_single_texts: bool,
}

impl Profile {
    /// One for entailment in English, which needs nothing.
    pub(crate) const fn new(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            tasks: &[Task::Entailment],
            language: Some(Language::English),
            trained_with: name,
            resources: &[],
            reads_single_texts: false,
        }
    }

    pub(crate) const fn needing(self, resources: &'static [Resource]) -> Self {
        Self { resources, ..self }
    }

    pub(crate) const fn answering(self, tasks: &'static [Task]) -> Self {
        Self { tasks, ..self }
    }

    pub(crate) const fn knowing(self, language: Option<Language>) -> Self {
        Self { language, ..self }
    }

    /// Whether it cannot judge without `resource`.
    pub fn needs(&self, resource: Resource) -> bool {
        self.resources.contains(&resource)
    }

    /// Whether it asks an encoder.
    pub fn uses_encoder(&self) -> bool {
        self.needs(Resource::Model) || self.needs(Resource::Encoder)
    }

    /// Every encoder that it may ask, where all that ship can be had and the user may have one of their own.
    pub fn encoders(&self, has_custom: bool) -> Vec<ModelId> {
        match ModelId::named(self.name) {
            _ if has_custom && self.needs(Resource::Model) => vec![ModelId::Custom],
            None if self.needs(Resource::Model) => vec![ModelId::Deberta, ModelId::Multilingual],
            own => own.into_iter().collect(),
        }
    }

    /// Whether it is among the [usual](crate::Method::usual) methods.
    pub fn is_usual(&self) -> bool {
        self.tasks == [Task::Entailment]
            && self.language != Some(Language::Portuguese)
            && !self.needs(Resource::Encoder)
    }
}
