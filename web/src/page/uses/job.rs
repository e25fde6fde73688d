//! Work that takes a request for each of many items: which encoder does it, its progress, and stopping it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::{Idf, Workbench};
use serde::de::DeserializeOwned;

use crate::page::browser::locale::{say, t};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::Loading;
use crate::page::connection::workers::Workers;
use crate::protocol::uses::UseRequest;
use crate::protocol::{DEBERTA, EngineChoice, MULTILINGUAL, Request, Status};

#[derive(Clone, Copy)]
pub struct Job {
    workers: Workers,
    engine: RwSignal<EngineChoice>,
    /// The encoders that the site has beside its first.
    offered: RwSignal<Vec<String>>,
    is_foreign: RwSignal<bool>,
    /// It begins as soon as its encoder is ready.
    is_wanted: RwSignal<bool>,
    /// Counts the starts and stops. A run goes on only while this stays as it found it.
    runs: RwSignal<usize>,
    is_running: RwSignal<bool>,
    /// The items that are done, and all of them.
    progress: RwSignal<[usize; 2]>,
    pub problem: RwSignal<Option<String>>,
}

/// One start of a job.
#[derive(Clone, Copy)]
pub struct Run {
    job: Job,
    number: usize,
    worker: WorkerHandle,
    pub model: &'static str,
}

impl Job {
    pub fn new(
        workers: Workers,
        engine: RwSignal<EngineChoice>,
        offered: RwSignal<Vec<String>>,
    ) -> Self {
        Self {
            workers,
            engine,
            offered,
            is_foreign: RwSignal::default(),
            is_wanted: RwSignal::default(),
            runs: RwSignal::default(),
            is_running: RwSignal::default(),
            progress: RwSignal::default(),
            problem: RwSignal::default(),
        }
    }

    /// Has each start do this `work`.
    pub fn on_start(self, work: impl AsyncFn(Run) -> Result<(), String> + Copy + 'static) {
        Effect::new(move || {
            let (worker, model) = self.encoder();
            if self.is_wanted.get() && worker.is_ready() {
                self.is_wanted.set(false);
                self.is_running.set(true);
                let run = Run { job: self, number: self.runs.get_untracked(), worker, model };
                spawn_local(async move {
                    let outcome = work(run).await;
                    if run.is_current() {
                        self.stop();
                        self.problem.set(outcome.err());
                    }
                });
            }
        });
    }

    /// Starts it with the encoder that suits a text and any `sources` of it.
    pub fn start(self, text: &str, sources: &[&str]) {
        let is_foreign = Workbench::new(Idf::empty()).encoder_for(text, sources) == MULTILINGUAL;
        if is_foreign && self.workers.multilingual.is_untouched() {
            self.workers
                .multilingual
                .status
                .set(Status::Paused(t("foreign-encoder-size").to_owned()));
        }
        self.is_foreign.set(is_foreign);
        self.reset();
        self.is_wanted.set(true);
    }

    /// Stops it, and forgets how far it came.
    pub fn reset(self) {
        self.stop();
        self.problem.set(None);
        self.progress.set([0, 0]);
    }

    fn stop(self) {
        *self.runs.write() += 1;
        self.is_wanted.set(false);
        self.is_running.set(false);
    }

    pub fn is_busy(self) -> bool {
        self.is_running.get() || self.is_wanted.get()
    }

    fn offers(self, encoder: &str) -> bool {
        self.offered.read().iter().any(|name| name == encoder)
    }

    /// The most suitable one that the visitor has loaded, or has to.
    fn encoder(self) -> (WorkerHandle, &'static str) {
        let Workers { encoder, deberta, multilingual, .. } = self.workers;
        if self.is_foreign.get() && self.offers(MULTILINGUAL) {
            (multilingual, "mDeBERTa")
        } else if deberta.is_ready() {
            (deberta, "DeBERTa")
        } else {
            (encoder, "RoBERTa")
        }
    }
}

impl Run {
    fn is_current(self) -> bool {
        self.job.runs.get_untracked() == self.number
    }

    /// It fails once the run has been stopped, and nobody is told of that.
    pub async fn ask<T: DeserializeOwned>(self, request: UseRequest) -> Result<T, String> {
        let reply =
            self.worker.request(Request::Use(request, self.job.engine.get_untracked())).await;
        if self.is_current() { reply } else { Err(String::new()) }
    }

    pub fn advance(self, done: usize, all: usize) {
        self.job.progress.set([done, all]);
    }
}

/// The buttons that start and stop a job, how far it is, and what it waits for.
#[component]
pub fn Controls(job: Job, title: &'static str, start: impl Fn() + Send + 'static) -> impl IntoView {
    let encoder = move || {
        let (worker, name) = job.encoder();
        view! { <Loading name worker /> }
    };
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
        {encoder}
        <Show when=move || job.is_foreign.get() && !job.offers(MULTILINGUAL)>
            <p class="notice" role="status">{t("only-english")}</p>
        </Show>
        {move || job.problem.get().map(|problem| view! { <p class="notice problem" role="alert">{problem}</p> })}
    }
}

/// The offer of the larger model for English.
#[component]
pub fn Larger(job: Job) -> impl IntoView {
    view! {
        <Show when=move || job.offers(DEBERTA) && !job.is_foreign.get()>
            <Loading name="DeBERTa" worker=job.workers.deberta />
        </Show>
    }
}
