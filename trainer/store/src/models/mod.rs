//! What is behind each method, and the workbench that comes of it.

mod bit_widths;
mod bundles;
mod named;
mod neural;
pub mod provenance;
mod relations;
mod sentence;
mod stock;
mod task_spec;
mod tuned;
mod vectors;

use anyhow::{Context, Result, ensure};
pub use bundles::{open_model, page_bundle, page_bundle_folder};
pub use named::Named;
pub use neural::Neural;
pub use relations::RelationOptions;
pub use sentence::{Sentence, VECTORS_FILE};
use sequitur::methods::{LanguageModel, NetworkKind};
use sequitur::models::ModelId;
use sequitur::{Idf, Language, Method, Model, Parameters, Resource, Workbench};
pub use task_spec::TaskSpec;
pub use vectors::word_table;

use super::fingerprints::Fingerprints;
use super::resources::Resources;
use super::run::{DataFile, Run};
use super::shipped;
use super::tables::{ANALYSER, TAXONOMY, WORDNET};

/// The parameters behind every method: those that ship, but for what the user named.
pub struct Models {
    pub parameters: Parameters,
    /// What `roberta` runs.
    pub neural: Neural,
    /// Its name, if the user chose it. `best` then uses it too.
    pub chosen: Option<String>,
    pub language_model: Option<LanguageModel>,
    relations: RelationOptions,
    /// Those that the user named.
    sentences: Vec<Sentence>,
    /// What `neural` opened as, if that was needed early.
    model: Option<Model>,
    /// The runs that the user named for transparent methods.
    runs: Vec<Run>,
    /// Each that the user named, with the methods that would use it.
    named: Vec<(String, Vec<&'static Method>)>,
}

impl Models {
    pub fn open(names: &[String]) -> Result<Self> {
        let mut parameters = shipped::parameters()?;
        let mut neural = None;
        let mut runs = Vec::<Run>::new();
        let mut sentences = Vec::<Sentence>::new();
        let mut chosen = None;
        let mut users = Vec::new();
        for name in names {
            let named = Named::open(name)?;
            users.push((name.clone(), named.methods()));
            let is_second = match named {
                Named::Parameters(run, named) => {
                    parameters = named.or(parameters);
                    let is_second = runs.iter().any(|other| other.method() == run.method());
                    runs.push(run);
                    is_second
                }
                Named::Neural(named) => {
                    chosen = Some(name.clone());
                    neural.replace(named).is_some()
                }
                Named::Sentence(named, run) => {
                    let is_second =
                        sentences.iter().any(|other| other.network.kind == named.network.kind);
                    sentences.push(named);
                    runs.extend(run);
                    is_second
                }
            };
            ensure!(!is_second, "{name} is a second --model for the same method. Give one.");
        }
        let neural = neural.unwrap_or(Neural::shipped(ModelId::Roberta));
        let relations = RelationOptions::default();
        Ok(Self {
            parameters,
            neural,
            chosen,
            language_model: None,
            relations,
            sentences,
            model: None,
            runs,
            named: users,
        })
    }

    /// The first that the user named and that none of `methods` uses, with the method that it is for.
    pub fn unused(&self, methods: &[&Method]) -> Option<(&str, &'static str)> {
        let is_chosen = |user: &&Method| methods.iter().any(|method| method.name() == user.name());
        let (name, users) = self.named.iter().find(|(_, users)| !users.iter().any(is_chosen))?;
        Some((name, users[0].name()))
    }

    /// The method that each of those that the user named was made for.
    pub fn users(&self) -> impl Iterator<Item = &'static Method> {
        self.named.iter().map(|(_, users)| users[0])
    }

    /// The name of the one that the user gave for a method.
    pub fn name_for(&self, method: &Method) -> Option<&str> {
        let is_used = |users: &[&Method]| users.iter().any(|user| user.name() == method.name());
        self.named.iter().rfind(|(_, users)| is_used(users)).map(|(name, _)| name.as_str())
    }

    pub fn with_relations(self, relations: &RelationOptions) -> Self {
        let parameters = relations.reweighted(self.parameters);
        Self { parameters, relations: relations.clone(), ..self }
    }

    /// What the user's own neural model judges. It is opened to find out.
    pub fn spec(&mut self, resources: &Resources) -> Result<Option<TaskSpec>> {
        Ok(match self.chosen {
            None => None,
            Some(_) => Some(TaskSpec::of(self.model.insert(self.neural.model(resources)?))),
        })
    }

    /// The language that each of `methods` knows, where that is known: a user's model may know any.
    pub fn languages(&self, methods: &[&Method]) -> Vec<(&'static str, Language)> {
        let is_own = |method: &Method| match network_kind(method) {
            Some(kind) => self.sentences.iter().any(|named| named.network.kind == kind),
            None => method.name() == roberta().name() && self.chosen.is_some(),
        };
        let known = methods.iter().filter(|method| !is_own(method));
        known.filter_map(|method| Some((method.name(), method.language()?))).collect()
    }

    pub fn sentence(&self, kind: NetworkKind) -> Result<Sentence> {
        let named = self.sentences.iter().find(|named| named.network.kind == kind);
        named.cloned().map_or_else(|| Sentence::shipped(kind), Ok)
    }

    /// The pairs that a method was fitted on, where that is known.
    pub fn training_of(&self, method: &Method) -> Result<Option<Fingerprints>> {
        let joined =
            |data: &[DataFile]| Fingerprints::joined(data.iter().map(|file| &file.fingerprints));
        if self.uses_custom(method) {
            return Ok(self.neural.data()?.and_then(|data| joined(&data)));
        }
        let encoders = method.profile().encoders(false);
        if !encoders.is_empty() {
            let data = encoders.into_iter().map(|model| Neural::shipped(model).data());
            let data = data.collect::<Result<Vec<_>>>()?;
            return Ok(joined(&Vec::from_iter(data.into_iter().flatten().flatten())));
        }
        if let Some(run) = self.runs.iter().find(|run| run.is_for(method)) {
            return Ok(joined(&run.data));
        }
        Ok(shipped::run(method.profile().trained_with)?.and_then(|run| joined(&run.data)))
    }

    fn uses_custom(&self, method: &Method) -> bool {
        self.chosen.is_some() && method.needs(Resource::Model)
    }

    /// Adds the user's own encoder, if they named one.
    pub(crate) fn load_encoder(
        &mut self,
        workbench: Workbench,
        resources: &Resources,
    ) -> Result<Workbench> {
        let Some(name) = &self.chosen else { return Ok(workbench) };
        let model = self.model.take().map_or_else(|| self.neural.model(resources), Ok)?;
        Ok(workbench.with_chosen_model(name).with_model(equipped(model, resources)?))
    }

    /// A workbench with what `methods` need, but for the encoders that ship.
    pub(crate) fn load(mut self, methods: &[&Method], resources: &Resources) -> Result<Workbench> {
        let needs = |resource| methods.iter().any(|method| method.needs(resource));
        // Reading the word counts would be a fifth of the model's start.
        let is_model_alone = methods.iter().all(|method| ModelId::named(method.name()).is_some());
        let idf = if is_model_alone { Idf::empty() } else { shipped::idf()? };
        let mut workbench = Workbench::new(idf);
        if needs(Resource::Model) {
            workbench = self.load_encoder(workbench, resources)?;
        }
        let mut usual_vectors = None;
        for kind in methods.iter().filter_map(|method| network_kind(method)) {
            let model = self.sentence(kind)?.model(&mut usual_vectors, resources)?;
            workbench = workbench.with_sentence_model(model);
        }
        workbench = workbench.with_parameters(self.parameters);
        if needs(Resource::Analyser) {
            workbench = workbench.with_analyser(ANALYSER.open(resources)?);
        }
        if needs(Resource::WordNet) {
            workbench = workbench.with_wordnet(WORDNET.open(resources)?);
        }
        if needs(Resource::Taxonomy) {
            workbench = workbench.with_taxonomy(TAXONOMY.open(resources)?);
        }
        if needs(Resource::Vectors) {
            workbench = workbench.with_vectors(self.relations.vectors(resources)?);
        }
        Ok(self.language_model.into_iter().fold(workbench, Workbench::with_language_model))
    }
}

/// The hub's name for the checkpoint of an encoder that ships or is for labelling.
pub fn checkpoint_name(model: ModelId) -> Result<String> {
    match stock::hub_name(model) {
        Some(name) => Ok(name.to_owned()),
        None => shipped::encoder(model.name()).context("It does not ship.")?.checkpoint(),
    }
}

/// A method whose name the code itself gives.
pub fn method(name: &str) -> &'static Method {
    Method::named(name).expect("it is in the list")
}

/// The method that is the neural model alone.
pub fn roberta() -> &'static Method {
    method(ModelId::Roberta.name())
}

pub fn network_kind(method: &Method) -> Option<NetworkKind> {
    NETWORKS.into_iter().find(|kind| kind.method().name() == method.name())
}

pub const NETWORKS: [NetworkKind; 2] = [NetworkKind::Cnn, NetworkKind::Bilstm];

/// The model, with the analyser if it reads questions.
pub fn equipped(model: Model, resources: &Resources) -> Result<Model> {
    Ok(if model.needs_analyser() { model.with_analyser(ANALYSER.open(resources)?) } else { model })
}
