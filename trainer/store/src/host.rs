//! The service, with this computer as its host.

use anyhow::{Context, Result};
use sequitur::models::ModelId;
use sequitur::service::{BadRequest, Host, reading_method};
use sequitur::{Method, Model, Resource, Workbench};

use crate::models::{self, Models};
use crate::resources::Resources;
use crate::shipped;

pub type Service = sequitur::service::Service<Computer>;

/// It opens the encoders that ship from the cache, and downloads what that lacks.
pub struct Computer(Resources);

impl Host for Computer {
    type Error = anyhow::Error;

    fn open(&self, model: ModelId) -> Result<Model> {
        models::open_model(model, &self.0).with_context(|| format!("Cannot open {}", model.name()))
    }
}

impl Models {
    pub fn service(self, methods: &[&'static Method], resources: &Resources) -> Result<Service> {
        Ok(Service::new(
            methods.to_vec(),
            self.load(methods, resources)?,
            Computer(resources.clone()),
        ))
    }

    /// A workbench with all that `methods` may need.
    pub fn workbench(
        self,
        methods: &[&'static Method],
        resources: &Resources,
    ) -> Result<Workbench> {
        self.service(methods, resources)?.into_workbench()
    }
}

/// For one `method`, or else the one that `models` are for, or else `best`. A model is named as for `--model`.
pub fn service_for(
    method: Option<&str>,
    models: &[String],
    resources: &Resources,
) -> Result<Service> {
    let (method, models) = method_and_models(method, models)?;
    models.service(&[method], resources)
}

/// The same for checking and labelling alone, which take no more than the method's encoders.
pub fn reading_service(method: &str, models: &[String], resources: &Resources) -> Result<Service> {
    let (method, mut models) = method_and_models(Some(reading_method(Some(method))?), models)?;
    Ok(Service::new(
        vec![method],
        models.load_encoder(Workbench::new(shipped::idf()?), resources)?,
        Computer(resources.clone()),
    ))
}

fn method_and_models(method: Option<&str>, models: &[String]) -> Result<(&'static Method, Models)> {
    let models = Models::open(models)?;
    let method =
        match method {
            Some(name) => Method::named(name)
                .filter(|method| !method.needs(Resource::LanguageModel))
                .ok_or_else(|| BadRequest::of(format!("There is no local method {name:?}.")))?,
            None => models.users().next().unwrap_or(models::method("best")),
        };
    if let Some((model, user)) = models.unused(&[method]) {
        let name = method.name();
        let problem = format!(
            "{name} does not use {model}, which runs as {user}. Leave the method or that model out."
        );
        return Err(BadRequest::of(problem).into());
    }
    Ok((method, models))
}

/// A workbench that is ready for `methods`, as they ship. What the cache lacks is downloaded, with a
/// line on standard error; for `best` that is both of its encoders.
pub fn open_workbench(methods: &[&Method]) -> Result<Workbench> {
    let methods = Vec::from_iter(methods.iter().map(|method| models::method(method.name())));
    Models::open(&[])?.workbench(&methods, &Resources::from_environment(false)?)
}
