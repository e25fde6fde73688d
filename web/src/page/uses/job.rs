//! Work that takes a request for each of many items: waiting for its encoders, its progress, and stopping it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;

use super::routing::{Case, Route, routes};
use crate::page::browser::fetch::optional_file;
use crate::page::browser::locale::{say, t};
use crate::page::connection::consent::start_if_free;
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::{Loading, Waiting};
use crate::page::connection::workers::Workers;
use crate::protocol::uses::{JudgedExamples, UseRequest};
use crate::protocol::{DEBERTA, EngineChoice, MULTILINGUAL, ROBERTA, Request, Status};

/// Each encoder's method, and its name on the page.
const ENCODERS: [(&str, &str); 3] =
    [(ROBERTA, "RoBERTa"), (DEBERTA, "DeBERTa"), (MULTILINGUAL, "mDeBERTa")];

#[derive(Clone, Copy)]
pub struct Job {
    workers: Workers,
    engine: RwSignal<EngineChoice>,
    /// One for each case of the last start, once they are known.
    routes: RwSignal<Option<Vec<Route>>>,
    phase: RwSignal<Phase>,
    /// Counts the starts and stops. A run goes on only while this stays as it found it.
    runs: RwSignal<usize>,
    /// The items that are done, and all of them.
    progress: RwSignal<[usize; 2]>,
    preview: RwSignal<Preview>,
    pub problem: RwSignal<Option<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Idle,
    /// It has an example, and begins if its encoders are ever loaded.
    Standby,
    /// The visitor has asked for it, and it begins as soon as they are.
    Wanted,
    Running,
}

/// What is shown of an example until an encoder is ready.
#[derive(Clone, Copy, PartialEq)]
enum Preview {
    None,
    Coming,
    Shown,
}

/// One start of a job.
#[derive(Clone, Copy)]
pub struct Run {
    job: Job,
    number: usize,
}

impl Job {
    pub fn new(workers: Workers, engine: RwSignal<EngineChoice>) -> Self {
        Self {
            workers,
            engine,
            routes: RwSignal::default(),
            phase: RwSignal::new(Phase::Idle),
            runs: RwSignal::default(),
            progress: RwSignal::default(),
            preview: RwSignal::new(Preview::None),
            problem: RwSignal::default(),
        }
    }

    /// Has each start do this `work`.
    pub fn on_start(self, work: impl AsyncFn(Run) -> Result<(), String> + Copy + 'static) {
        Effect::new(move || {
            if matches!(self.phase.get(), Phase::Standby | Phase::Wanted) && self.is_ready() {
                self.phase.set(Phase::Running);
                self.preview.set(Preview::None);
                let run = Run { job: self, number: self.runs.get_untracked() };
                spawn_local(async move { run.end(work(run).await) });
            }
        });
    }

    /// Starts it, and with it the download of the encoders that suit the `cases`.
    pub fn start(self, cases: Vec<Case>) {
        self.begin(Phase::Wanted, cases, async move |_| {
            // The multilingual one is a surprise, and is asked about.
            let english = untrack(|| self.encoders()).into_iter().filter(|it| it.0 != MULTILINGUAL);
            english.for_each(|(method, _)| start_if_free(self.worker(method)));
        });
    }

    /// The same for an example, which downloads no encoder. Until there is one, it has the site's own verdicts
    /// to `show`, with the name of their model.
    pub fn start_example(
        self,
        cases: Vec<Case>,
        show: impl FnOnce(JudgedExamples, &'static str) + 'static,
    ) {
        self.preview.set(Preview::None);
        self.begin(Phase::Standby, cases, async move |run: Run| {
            if untrack(|| self.is_ready()) {
                return;
            }
            self.preview.set(Preview::Coming);
            let judged: Option<JudgedExamples> = optional_file(JudgedExamples::FILE).await;
            if run.is_current() && self.preview.get_untracked() == Preview::Coming {
                self.preview.set(if judged.is_some() { Preview::Shown } else { Preview::None });
                if let Some(judged) = judged {
                    let model = ENCODERS.iter().find(|(method, _)| *method == judged.encoder);
                    show(judged, model.map_or("", |(_, name)| name));
                }
            }
        });
    }

    fn begin(self, phase: Phase, cases: Vec<Case>, once_routed: impl AsyncFnOnce(Run) + 'static) {
        let preview = self.preview.get_untracked();
        self.reset();
        self.preview.set(if preview == Preview::Shown { preview } else { Preview::None });
        self.phase.set(phase);
        let run = Run { job: self, number: self.runs.get_untracked() };
        spawn_local(async move {
            match routes(&cases).await {
                Ok(routes) if run.is_current() => {
                    let multilingual = self.workers.multilingual;
                    if routes.contains(&Ok(MULTILINGUAL)) && multilingual.is_untouched() {
                        multilingual
                            .status
                            .set(Status::Paused(t("foreign-encoder-size").to_owned()));
                    }
                    self.routes.set(Some(routes));
                    once_routed(run).await;
                }
                outcome => run.end(outcome.map(drop)),
            }
        });
    }

    /// Stops it, and forgets how far it came.
    pub fn reset(self) {
        self.stop();
        self.routes.set(None);
        self.preview.set(Preview::None);
        self.problem.set(None);
        self.progress.set([0, 0]);
    }

    fn stop(self) {
        *self.runs.write() += 1;
        self.phase.set(Phase::Idle);
    }

    pub fn is_busy(self) -> bool {
        matches!(self.phase.get(), Phase::Wanted | Phase::Running)
    }

    /// Those of [`ENCODERS`] that the cases go to.
    fn encoders(self) -> Vec<(&'static str, &'static str)> {
        let routes = self.routes.read();
        let is_needed =
            |&(method, _): &(_, _)| routes.iter().flatten().any(|route| *route == Ok(method));
        ENCODERS.into_iter().filter(is_needed).collect()
    }

    fn is_ready(self) -> bool {
        self.routes.read().is_some()
            && self.encoders().iter().all(|(method, _)| self.worker(method).is_ready())
    }

    fn worker(self, method: &str) -> WorkerHandle {
        match method {
            DEBERTA => self.workers.deberta,
            MULTILINGUAL => self.workers.multilingual,
            _ => self.workers.encoder,
        }
    }
}

impl Run {
    fn is_current(self) -> bool {
        self.job.runs.get_untracked() == self.number
    }

    fn end(self, outcome: Result<(), String>) {
        if self.is_current() {
            self.job.stop();
            self.job.problem.set(outcome.err());
        }
    }

    /// The names of the encoders that take part.
    pub fn models(self) -> String {
        Vec::from_iter(untrack(|| self.job.encoders()).into_iter().map(|(_, name)| name))
            .join(" + ")
    }

    /// That of the case with this index.
    pub fn route(self, case: usize) -> Route {
        let routes = self.job.routes.read_untracked();
        routes.as_ref().and_then(|routes| routes.get(case).cloned()).unwrap_or(Err(String::new()))
    }

    /// Asks the encoder of a `case`. It fails once the run has been stopped, and nobody is told of that.
    pub async fn ask<T: DeserializeOwned>(
        self,
        case: usize,
        request: UseRequest,
    ) -> Result<T, String> {
        let worker = self.job.worker(self.route(case)?);
        let reply = worker.request(Request::Use(request, self.job.engine.get_untracked())).await;
        if self.is_current() { reply } else { Err(String::new()) }
    }

    pub fn advance(self, done: usize, all: usize) {
        self.job.progress.set([done, all]);
    }
}

/// The buttons that start and stop a job, how far it is, and what it waits for.
#[component]
pub fn Controls(job: Job, title: &'static str, start: impl Fn() + Send + 'static) -> impl IntoView {
    let encoders = Memo::new(move |_| job.encoders());
    let loading = move |(method, name)| view! { <Loading name worker=job.worker(method) /> };
    let progress = move || {
        let [done, all] = job.progress.get();
        (done < all).then(|| {
            view! {
                <label class="loading hint progress">
                    {say!("done-of", done = done, all = all)}
                    <progress value=done max=all></progress>
                </label>
            }
        })
    };
    view! {
        <div class="row">
            <button type="button" class="primary start" on:click=move |_| start()>{title}</button>
            <button type="button" class="stop" hidden=move || !job.is_busy() on:click=move |_| job.stop()>{t("stop")}</button>
            {progress}
        </div>
        {move || encoders.get().into_iter().map(loading).collect_view()}
        <Show when=move || job.preview.get() == Preview::Coming><Waiting text=t("example-on-its-way") /></Show>
        <Show when=move || job.preview.get() == Preview::Shown><p class="hint precomputed">{t("example-precomputed")}</p></Show>
        {move || job.problem.get().map(|problem| view! { <p class="notice problem" role="alert">{problem}</p> })}
    }
}
