//! A file of pairs: choosing it, and judging it in the background.

mod cascade;
mod layout;
mod pairs;
mod scores;

use std::cell::Cell;

use futures::future::try_join;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use web_sys::{DragEvent, File};

use crate::page::browser::download::download;
use crate::page::browser::locale::{say, t};
use crate::page::connection::pool::Guess;
use crate::page::connection::workers::Workers;
use crate::page::input::form::{Texts, dropped_files, take_files};
use crate::protocol::Request;
use crate::protocol::corpus::{CorpusRequest, Filter, Layout, Opened};
use cascade::OwnCascade;
use layout::LayoutForm;
use pairs::Pairs;
use scores::Scores;

/// How often the figures are counted again while a corpus is judged, in milliseconds.
const REFRESH: f64 = 2000.0;

/// The page's end of the corpus that the analysis worker keeps.
#[derive(Clone, Copy)]
struct OpenCorpus {
    workers: Workers,
    /// The file's name, and what it has.
    opened: RwSignal<Option<(String, Opened)>>,
    done: RwSignal<usize>,
    /// Fires when the figures are worth counting again.
    changed: Trigger,
    /// Counts the starts and stops. A run goes on only while this stays as it found it.
    run: RwSignal<usize>,
    is_running: RwSignal<bool>,
    problem: RwSignal<Option<String>>,
    filter: RwSignal<Filter>,
}

impl OpenCorpus {
    async fn ask<T: DeserializeOwned>(self, request: CorpusRequest) -> Result<T, String> {
        self.workers.analysis.request(Request::Corpus(request)).await
    }

    /// The reply to a request, kept up with the corpus and with the signals that the request reads.
    fn live<T: DeserializeOwned + Send + Sync + 'static>(
        self,
        request: impl Fn() -> CorpusRequest + 'static,
    ) -> RwSignal<Option<T>> {
        let reply = RwSignal::new(None);
        Effect::new(move || {
            self.changed.track();
            let request = request();
            spawn_local(async move { _ = reply.try_set(self.ask(request).await.ok()) });
        });
        reply
    }

    fn stop(self) {
        *self.run.write() += 1;
        self.is_running.set(false);
        self.changed.notify();
    }

    fn start(self, file: File, layout: Layout, with_model: bool) {
        self.stop();
        self.opened.set(None);
        self.problem.set(None);
        self.is_running.set(true);
        let run = self.run.get_untracked();
        spawn_local(async move {
            let outcome = self
                .judge(&file, CorpusRequest::Open { layout, with_model }, with_model, run)
                .await;
            if self.run.get_untracked() == run {
                self.problem.set(outcome.err().map(|cause| format!("{}: {cause}", file.name())));
                self.stop();
            }
        });
    }

    async fn judge(
        self,
        file: &File,
        open: CorpusRequest,
        with_model: bool,
        run: usize,
    ) -> Result<(), String> {
        let Workers { analysis, pool, .. } = self.workers;
        let opened: Opened =
            analysis.request_with(Request::Corpus(open), std::slice::from_ref(file)).await?;
        let pairs = opened.pairs;
        let counted = Cell::new(js_sys::Date::now());
        let method = if with_model { "best" } else { "glassbox" }.to_owned();
        self.filter.set(Filter { method, ..Filter::default() });
        self.done.set(0);
        self.opened.set(Some((file.name(), opened)));

        let is_current = || self.run.get_untracked() == run;
        let record = async |guesses: Vec<Option<Guess>>| {
            for guess in guesses.into_iter().take_while(|_| is_current()) {
                self.done.set(self.ask(CorpusRequest::Advance(guess.transpose()?)).await?);
                if js_sys::Date::now() - counted.get() > REFRESH {
                    counted.set(js_sys::Date::now());
                    self.changed.notify();
                }
            }
            Ok::<_, String>(())
        };
        let mut guesses = Vec::new();
        let mut first = 0;
        while is_current() && self.done.get_untracked() < pairs {
            if !with_model {
                record(vec![None]).await?;
                continue;
            }
            // The other methods judge one batch while the model reads the next.
            let texts: Vec<_> =
                self.ask(CorpusRequest::Texts { first, count: pool.appetite() }).await?;
            first += texts.len();
            let (next, ()) = try_join(pool.guess(&texts), record(guesses)).await?;
            guesses = next.into_iter().map(Some).collect();
        }
        Ok(())
    }
}

#[component]
pub fn CorpusView(workers: Workers, texts: Texts) -> impl IntoView {
    let corpus = OpenCorpus {
        workers,
        opened: RwSignal::default(),
        done: RwSignal::default(),
        changed: Trigger::new(),
        run: RwSignal::default(),
        is_running: RwSignal::default(),
        problem: RwSignal::default(),
        filter: RwSignal::default(),
    };
    let layout = RwSignal::new(Layout::default());
    let with_model = RwSignal::new(false);
    let chosen = RwSignal::new_local(None::<File>);
    let start =
        move || _ = chosen.get().map(|file| corpus.start(file, layout.get(), with_model.get()));
    let open = move |files: Vec<File>| {
        if let Some(file) = files.into_iter().next() {
            // One file's options could invert another's labels.
            if chosen.get().is_some_and(|earlier| earlier.name() != file.name()) {
                layout.set(Layout::default());
            }
            chosen.set(Some(file));
            start();
        }
    };
    let on_drop = move |event: DragEvent| open(dropped_files(&event));
    let sample = move |_| {
        let text = js_sys::Array::of1(&include_str!("../../../../../static/sample.tsv").into());
        open(Vec::from_iter(File::new_with_str_sequence(&text, "sample.tsv")));
    };
    view! {
        <div class="drop stack" on:dragover=|event| event.prevent_default() on:drop=on_drop>
            <label>
                {t("drop")} " "
                <input id="corpus-file" type="file" on:change:target=move |event| open(take_files(&event.target())) />
            </label>
            <div class="row small">
                <button type="button" id="sample" on:click=sample>{t("use-sample")}</button>
                <label><input id="with-model" type="checkbox" bind:checked=with_model /> " " {t("with-model")}</label>
                <button type="button" id="again" hidden=move || chosen.read().is_none() on:click=move |_| start()>{t("read-again")}</button>
            </div>
            <LayoutForm layout />
        </div>
        {move || corpus.problem.get().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })}
        {move || corpus.opened.get().map(|(name, opened)| view! { <Results name opened corpus texts /> })}
    }
}

#[component]
fn Results(name: String, opened: Opened, corpus: OpenCorpus, texts: Texts) -> impl IntoView {
    let Opened { pairs, notes, cascade, .. } = opened;
    let export = move |_| {
        spawn_local(async move {
            match corpus.ask::<String>(CorpusRequest::Export).await {
                Ok(text) => download("verdicts.csv", &text),
                Err(cause) => corpus.problem.set(Some(cause)),
            }
        });
    };
    view! {
        <div class="row">
            <label id="judged" class="loading">
                {move || say!("judged", name = &name, done = corpus.done.get(), pairs = pairs)}
                <progress value=move || corpus.done.get() max=pairs></progress>
            </label>
            <button type="button" id="stop" hidden=move || !corpus.is_running.get() on:click=move |_| corpus.stop()>{t("stop")}</button>
            <button type="button" id="export" on:click=export>{t("download-verdicts")}</button>
        </div>
        {notes.into_iter().map(|note| view! { <p class="hint">{note}</p> }).collect_view()}
        <Scores corpus />
        <Pairs corpus texts />
        <OwnCascade cascade corpus />
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
