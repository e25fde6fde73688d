//! The one service behind the command line, HTTP, Python, the page and the JavaScript module.
//!
//! Each job has a request and a response. A face makes a request of what it is given, and shows the
//! response. Which encoder reads a text, and how it is asked, is decided here and nowhere else.
//!
//! A [`Service`] runs its encoders itself, on every core. Where they run apart, as in a browser's workers,
//! the same requests are answered in steps: [`ClassifyRequest::step`], [`CheckJob`] and [`LabelRequest::plan`].

mod check;
mod classify;
mod files;
mod host;
mod label;

use std::sync::{Mutex, PoisonError};

pub use check::{
    Batch, CheckInput, CheckJob, CheckPlan, CheckRequest, GivenAnswer, GivenLog, GivenSource,
    LogColumns, LogRequest, LogResponse, PlannedSentence, SentenceLine,
};
pub use classify::{ClassifyRequest, ClassifyStep, GivenPair, Outcomes, VerdictLine};
pub use files::{Cache, Files, GivenFile};
pub use host::{BadRequest, Cancellation, ErrorFields, FailedLine, Host, Observer};
pub use label::{
    GivenChoice, GivenExample, GivenLabels, LabelJob, LabelLine, LabelPlan, LabelRequest,
};
use rayon::prelude::*;
use sequitur_encoder::Model;
use sequitur_types::{Task, message};
use serde::Serialize;

use crate::methods::{Method, Profile};
use crate::models::{ModelId, Reading};
use crate::workbench::Workbench;

/// What a program asks.
pub enum Request {
    /// Verdicts on pairs.
    Classify(ClassifyRequest),
    /// An answer against its sources.
    Check(CheckRequest),
    /// Every answer of a log.
    CheckLog(Box<LogRequest>),
    /// The user's own labels for some texts.
    Label(LabelRequest),
}

/// The lines that the command of the request's name prints with `--json`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Response {
    /// One for each pair and method.
    Classify(Vec<VerdictLine>),
    /// One for each sentence.
    Check(Vec<SentenceLine>),
    /// For a log, one object in their place.
    CheckLog(Box<LogResponse>),
    /// One for each text.
    Label(Vec<LabelLine>),
}

impl Request {
    /// The names of the jobs.
    pub const JOBS: [&str; 4] = ["classify", "check", "check-log", "label"];

    /// Reads the JSON of a request for this `job`.
    pub fn parse(job: &str, json: &[u8]) -> Result<Self, BadRequest> {
        let request = match job {
            "classify" => serde_json::from_slice(json).map(Self::Classify),
            "check" => serde_json::from_slice(json).map(Self::Check),
            "check-log" => serde_json::from_slice(json).map(Self::CheckLog),
            "label" => serde_json::from_slice(json).map(Self::Label),
            _ => Err(serde::de::Error::unknown_variant(job, &Self::JOBS)),
        };
        request.map_err(BadRequest::malformed)
    }

    /// How many pairs or texts it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Classify(request) => request.pairs.as_ref().map_or(1, Vec::len),
            Self::Check(_) => 1,
            Self::CheckLog(request) => request.size(),
            Self::Label(request) => request.texts.len().max(request.examples.len()),
        }
    }
}

/// Some methods, ready to be asked from any thread. Its host opens an encoder when a text first goes to it.
pub struct Service<H> {
    /// The first answers a request that names none.
    methods: Vec<&'static Method>,
    workbench: Workbench,
    host: H,
    /// It is held while an encoder is opened, so that none is opened twice.
    opening: Mutex<()>,
}

impl<H: Host> Service<H> {
    /// The `workbench` has all that the `methods` need, but for the encoders that ship.
    pub fn new(methods: Vec<&'static Method>, mut workbench: Workbench, host: H) -> Self {
        workbench.0.encoders.catalogue.models.extend(ModelId::ALL);
        Self { methods, workbench, host, opening: Mutex::default() }
    }

    /// Does what is asked. It has `files` open any that the request has or names.
    pub fn answer(
        &self,
        request: Request,
        files: &dyn Files,
        observer: &dyn Observer,
    ) -> Result<Response, H::Error> {
        Ok(match request {
            Request::Classify(request) => Response::Classify(self.classify(&request, observer)?),
            Request::Check(request) => Response::Check(self.check(request, files, observer)?),
            Request::CheckLog(request) => {
                Response::CheckLog(self.check_log(&request, files, observer)?.into())
            }
            Request::Label(request) => Response::Label(self.label_all(&request, observer)?),
        })
    }

    /// The one of this name, or else the first.
    pub fn method(&self, name: Option<&str>) -> Result<&'static Method, BadRequest> {
        find_method(&self.methods, name)
    }

    /// What it judges with. An encoder is in it once it has been [opened](Self::encoder).
    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    /// The workbench, with every encoder that its methods may use.
    pub fn into_workbench(mut self) -> Result<Workbench, H::Error> {
        let has_custom = self.workbench.0.encoders.catalogue.has(ModelId::Custom);
        let needed =
            Vec::from_iter(self.methods.iter().flat_map(|it| it.profile().encoders(has_custom)));
        for &model in &needed {
            self.encoder(model, &())?;
        }
        self.workbench.0.encoders.catalogue.models = needed;
        Ok(self.workbench)
    }

    /// An encoder, which is opened if need be. Meanwhile, those that are open go on answering.
    pub fn encoder(&self, id: ModelId, observer: &dyn Observer) -> Result<&Model, H::Error> {
        let encoders = &self.workbench.0.encoders;
        let _opening = (encoders.get(id).is_none())
            .then(|| self.opening.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(open) = encoders.get(id) {
            return Ok(open.model());
        }
        let mut opened = None;
        observer.aside(&mut || opened = Some(self.host.open(id)));
        Ok(encoders.fill(id, opened.expect("an observer does the work that it is given")?))
    }

    /// The encoder that checks a text for a `method`.
    fn reader_id(&self, method: Option<&str>, reading: Reading<'_>) -> Result<ModelId, BadRequest> {
        Ok(self.workbench.choose(reading_method(Some(self.method(method)?.name()))?, reading)?)
    }
}

/// The name of a method that can check and label, which is `best` unless one is named.
pub fn reading_method(name: Option<&str>) -> Result<&'static str, BadRequest> {
    let name = name.unwrap_or("best");
    let can_read = |it: &&Profile| it.tasks == [Task::Entailment] && it.uses_encoder();
    Profile::named(name).filter(can_read).map(|method| method.name).ok_or_else(|| {
        let known = Vec::from_iter(Profile::all().iter().filter(can_read).map(|it| it.name));
        BadRequest(message!(
            "not-an-encoder",
            "This takes an encoder, and {name} is none. These are: {known}.",
            name,
            known = known.join(", ")
        ))
    })
}

fn find_method<'a>(methods: &[&'a Method], name: Option<&str>) -> Result<&'a Method, BadRequest> {
    let is_it = |method: &&Method| name.is_none_or(|name| method.name() == name);
    methods.iter().copied().find(is_it).ok_or_else(|| {
        let known = Vec::from_iter(methods.iter().map(|method| method.name())).join(", ");
        BadRequest(message!(
            "no-such-method",
            "There is no such method here. These are: {known}.",
            known
        ))
    })
}

/// `work` on each of `items`, on every core, for as long as the `observer` wants it.
fn map<T: Sync, U: Send>(
    items: &[T],
    observer: &dyn Observer,
    work: impl Fn(&T) -> U + Sync,
) -> Result<Vec<U>, BadRequest> {
    let unless_cancelled = |item| observer.check_is_wanted().map(|()| work(item));
    // From outside the pool, each matrix product of a lone item would wait to be taken up.
    rayon::scope(|_| items.par_iter().map(unless_cancelled).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn cancelled_work_ends_early() {
        let cancellation = Cancellation::default();
        let done = AtomicUsize::new(0);
        let outcome = map(&[(); 10_000], &cancellation, |()| {
            cancellation.cancel();
            done.fetch_add(1, Ordering::Relaxed)
        });
        assert!(outcome.is_err() && done.into_inner() <= rayon::current_num_threads());
    }
}
