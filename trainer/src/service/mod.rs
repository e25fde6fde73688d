//! Judging for another program: requests as JSON, answered with the lines of the command line's `--json`.
//! The HTTP routes and the Python package are both thin layers over it.

mod requests;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use sequitur::uses::check::{CheckedSentence, Checker, Claim, Source};
use sequitur::uses::label::{Labeller, Labelling};
use sequitur::{Method, Model, Pair, Resource, Verdict, Workbench};

pub use requests::Request;

use crate::judging::encoders::encoder_for;
use crate::judging::explaining::explain;
use crate::store::models::{self, BEST_ENCODERS, Models, shipped_model};
use crate::store::resources::Resources;

/// Some methods, ready to be asked from any thread. An encoder is opened, and if need be
/// downloaded, when a text first goes to it.
pub struct Service {
    /// The first answers a request that names none.
    methods: Vec<&'static Method>,
    workbench: Workbench,
    /// It is held while an encoder is opened, so that none is opened twice.
    opening: Mutex<()>,
    resources: Resources,
}

/// A failure for which the request is to blame.
#[derive(Debug)]
pub struct BadRequest(pub(crate) String);

impl BadRequest {
    pub(crate) fn of(cause: impl ToString) -> anyhow::Error {
        Self(cause.to_string()).into()
    }
}

impl fmt::Display for BadRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadRequest {}

/// Ends the work on a request, within one text's time.
#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    /// The answer is no longer wanted.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// `work` on each of `items`, on every core.
    fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let unless_cancelled = |item| {
            ensure!(!self.0.load(Ordering::Relaxed), "The request was cancelled.");
            work(item)
        };
        // From outside the pool, each matrix product of a lone item would wait to be taken up.
        rayon::scope(|_| items.par_iter().map(unless_cancelled).collect())
    }
}

impl Service {
    /// For one `method`, or else the one that `models` are for, or else `best`. A model is named as for `--model`.
    pub fn open(method: Option<&str>, models: &[String], is_offline: bool) -> Result<Self> {
        let resources = Resources::from_environment(is_offline)?;
        let models = Models::open(models)?;
        let method = match method {
            Some(name) => Method::named(name)
                .filter(|method| !method.needs(Resource::LanguageModel))
                .ok_or_else(|| BadRequest::of(format!("There is no local method {name:?}.")))?,
            None => models.users().next().unwrap_or(models::method("best")),
        };
        if let Some((model, user)) = models.unused(&[method]) {
            let name = method.name();
            return Err(BadRequest::of(format!(
                "{name} does not use {model}, which runs as {user}."
            )));
        }
        Self::new(vec![method], models, resources)
    }

    /// For every method of the task that `models` are for, which is entailment unless they say otherwise.
    pub(crate) fn open_all(models: &[String], resources: &Resources) -> Result<Self> {
        let mut models = Models::open(models)?;
        let subject = models.subject(resources)?.unwrap_or_default();
        let mut methods = subject.methods();
        if subject.is_usual() {
            methods.extend(BEST_ENCODERS.map(models::method));
        }
        Self::new(methods, models, resources.clone())
    }

    fn new(methods: Vec<&'static Method>, models: Models, resources: Resources) -> Result<Self> {
        let workbench = models.workbench(&methods, &resources)?;
        Ok(Self { methods, workbench, opening: Mutex::default(), resources })
    }

    /// The one of this name, or else the first.
    pub(crate) fn method(&self, name: Option<&str>) -> Result<&'static Method> {
        let is_it = |method: &&Method| name.is_none_or(|name| method.name() == name);
        self.methods.iter().copied().find(is_it).ok_or_else(|| {
            let known = Vec::from_iter(self.methods.iter().map(|method| method.name())).join(", ");
            BadRequest::of(format!("There is no such method here. These are: {known}."))
        })
    }

    /// For each pair, each method's outcome.
    pub(crate) fn judge(
        &self,
        pairs: &[sequitur::Result<Pair>],
        methods: &[&Method],
        explains: bool,
        cancellation: &Cancellation,
    ) -> Result<Vec<Vec<sequitur::Result<Verdict>>>> {
        let workbench = &self.workbench;
        for query in pairs.iter().flatten().flat_map(|pair| workbench.queries(pair, methods)) {
            self.encoder(query.encoder)?;
        }
        cancellation.map(pairs, |pair| {
            let pair = match pair {
                Ok(pair) => pair,
                Err(error) => return Ok(vec![Err(error.clone()); methods.len()]),
            };
            let mut outcomes = workbench.judge(pair, methods);
            if explains {
                explain(workbench, pair, &mut outcomes);
            }
            Ok(outcomes)
        })
    }

    pub(crate) fn check(
        &self,
        answer: &str,
        sources: &[Source],
        method: &Method,
        cancellation: &Cancellation,
    ) -> Result<Vec<CheckedSentence>> {
        let claims = Claim::all_in(answer).map_err(BadRequest::of)?;
        Source::check_size(sources).map_err(BadRequest::of)?;
        let texts = Vec::from_iter(sources.iter().map(|source| source.text.as_str()));
        let model = self.encoder_for(method, answer, &texts)?;
        let checker = Checker::new(model, sources).map_err(BadRequest::of)?;
        cancellation.map(&claims, |claim| Ok(checker.judge(model, claim)?))
    }

    pub(crate) fn label(
        &self,
        texts: &[String],
        labeller: &Labeller,
        method: &Method,
        cancellation: &Cancellation,
    ) -> Result<Vec<Labelling>> {
        if let Some(at) = texts.iter().position(|text| text.chars().count() > Pair::MAX_CHARS) {
            let limit = Pair::MAX_CHARS;
            return Err(BadRequest::of(format!("Text {} has over {limit} characters.", at + 1)));
        }
        let assigned = texts.iter().map(|text| Ok((text, self.encoder_for(method, text, &[])?)));
        let assigned = assigned.collect::<Result<Vec<_>>>()?;
        cancellation
            .map(&assigned, |(text, model)| labeller.label(model, text).map_err(BadRequest::of))
    }

    fn encoder_for(&self, method: &Method, text: &str, sources: &[&str]) -> Result<&Model> {
        let none =
            || BadRequest::of(format!("This takes an encoder, and {} is none.", method.name()));
        self.encoder(encoder_for(method, &self.workbench, text, sources).ok_or_else(none)?)
    }

    /// While one is being opened, those that are open go on answering.
    fn encoder(&self, name: &str) -> Result<&Model> {
        if !self.workbench.has_encoder(name) {
            let _opening = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
            if !self.workbench.has_encoder(name) {
                self.workbench.add_encoder(name, shipped_model(name, &self.resources)?);
            }
        }
        self.workbench.encoder(name).context("The encoder is not open.")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn cancelled_work_ends_early() {
        let cancellation = Cancellation::default();
        let done = AtomicUsize::new(0);
        let outcome = cancellation.map(&[(); 10_000], |()| {
            cancellation.cancel();
            Ok(done.fetch_add(1, Ordering::Relaxed))
        });
        assert!(outcome.is_err() && done.into_inner() <= rayon::current_num_threads());
    }
}
