//! A file of pairs: choosing it, and judging it in the background.

mod cascade;
mod layout;
mod pairs;
mod scores;

use std::cell::Cell;

use futures::future::try_join;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File};

use crate::page::browser::download::download;
use crate::page::browser::locale::{named, say, t, worded};
use crate::page::connection::loading::Waiting;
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
    /// How many pairs the figures and the list are of. It follows `done` at intervals.
    counted: RwSignal<usize>,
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
        request: impl Fn(usize) -> CorpusRequest + 'static,
    ) -> RwSignal<Option<T>> {
        let reply = RwSignal::new(None);
        Effect::new(move || {
            let request = request(self.counted.get());
            spawn_local(async move { _ = reply.try_set(self.ask(request).await.ok()) });
        });
        reply
    }

    fn stop(self) {
        *self.run.write() += 1;
        self.is_running.set(false);
        self.counted.set(self.done.get_untracked());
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
        let Workers { analysis, encoder, pool, .. } = self.workers;
        // The worker has one corpus. A run that has been stopped must not add to the next one's.
        let check = || if self.run.get_untracked() == run { Ok(()) } else { Err(String::new()) };
        let opened: Opened =
            analysis.request_with(Request::Corpus(open), std::slice::from_ref(file)).await?;
        check()?;
        let pairs = opened.pairs;
        let counted_at = Cell::new(js_sys::Date::now());
        let method = if with_model { "best" } else { "glassbox" }.to_owned();
        self.filter.set(Filter { method, ..Filter::default() });
        self.done.set(0);
        self.counted.set(0);
        self.opened.set(Some((file.name(), opened)));

        let record = async |guesses: Vec<Option<([String; 2], Guess)>>| {
            for guessed in guesses {
                let (guess, vouching) = match guessed {
                    Some((texts, guess)) => {
                        (Some(guess?), self.workers.vouching(texts, encoder).await)
                    }
                    None => (None, None),
                };
                check()?;
                let done = self.ask(CorpusRequest::Advance(guess, vouching.map(Box::new))).await?;
                check()?;
                self.done.set(done);
                if js_sys::Date::now() - counted_at.get() > REFRESH {
                    counted_at.set(js_sys::Date::now());
                    self.counted.set(self.done.get_untracked());
                }
            }
            Ok::<_, String>(())
        };
        let mut guesses = Vec::new();
        let mut first = 0;
        while self.done.get_untracked() < pairs {
            check()?;
            if !with_model {
                record(vec![None]).await?;
                continue;
            }
            // The other methods judge one batch while the model reads the next.
            let texts: Vec<_> =
                self.ask(CorpusRequest::Texts { first, count: pool.appetite() }).await?;
            first += texts.len();
            let (next, ()) = try_join(pool.guess(&texts), record(guesses)).await?;
            guesses = texts.into_iter().zip(next).map(Some).collect();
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
        counted: RwSignal::default(),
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
    // The name of the file that the visitor was asked to choose again.
    let awaited = StoredValue::new(None);
    let open = move |files: Vec<File>| {
        if let Some(file) = files.into_iter().next() {
            // One file's options could invert another's labels.
            if awaited.write_value().take() != Some(file.name()) && chosen.read().is_some() {
                layout.set(Layout::default());
            }
            chosen.set(Some(file));
            start();
        }
    };
    let picker = NodeRef::<Input>::new();
    // A browser lets go of a file that has changed, and only the visitor can give it back.
    let read_again = move |_| {
        let Some(first_byte) = chosen.get().and_then(|file| file.slice_with_i32_and_i32(0, 1).ok())
        else {
            return;
        };
        spawn_local(async move {
            if JsFuture::from(first_byte.array_buffer()).await.is_ok() {
                return untrack(start);
            }
            awaited.set_value(chosen.get_untracked().map(|file| file.name()));
            corpus.problem.set(Some(t("file-changed").to_owned()));
            picker.get_untracked().inspect(|picker| picker.click());
        });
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
                <input id="corpus-file" node_ref=picker type="file" on:change:target=move |event| open(take_files(&event.target())) />
            </label>
            <div class="row small">
                <button type="button" id="sample" on:click=sample>{t("use-sample")}</button>
                <label><input id="with-model" type="checkbox" bind:checked=with_model /> " " {t("with-model")}</label>
                <button type="button" id="again" hidden=move || chosen.read().is_none() on:click=read_again>{t("read-again")}</button>
            </div>
            <LayoutForm layout />
        </div>
        <Show when=move || corpus.is_running.get() && corpus.opened.read().is_none()><Waiting text=t("reading-file") /></Show>
        {move || corpus.problem.get().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })}
        {move || corpus.opened.get().map(|(name, opened)| view! { <Results name opened corpus texts /> })}
    }
}

#[component]
fn Results(name: String, opened: Opened, corpus: OpenCorpus, texts: Texts) -> impl IntoView {
    let Opened { pairs, notes, foreign, cascade } = opened;
    let is_partial = move || corpus.done.get() < pairs;
    let export = move |_| {
        let file = if is_partial() { "verdicts-partial.csv" } else { "verdicts.csv" };
        spawn_local(async move {
            match corpus.ask::<String>(CorpusRequest::Export(t("not-judged-yet").into())).await {
                Ok(text) => download(file, &text),
                Err(cause) => corpus.problem.set(Some(cause)),
            }
        });
    };
    let warning = foreign.map(|other| {
        let known = named("language", "English");
        let text = say!("foreign", other = named("language", &other), known = known);
        view! { <p class="notice" role="status">{text}</p> }
    });
    view! {
        <div class="row">
            <label id="judged" class="loading">
                {move || say!("judged", name = &name, done = corpus.done.get(), pairs = pairs)}
                <progress value=move || corpus.done.get() max=pairs></progress>
            </label>
            <button type="button" id="stop" hidden=move || !corpus.is_running.get() on:click=move |_| corpus.stop()>{t("stop")}</button>
            <button type="button" id="export" on:click=export>{move || if is_partial() { t("download-so-far") } else { t("download-verdicts") }}</button>
        </div>
        {warning}
        {notes.into_iter().map(|note| view! { <p class="hint">{worded(&note)}</p> }).collect_view()}
        <Scores corpus />
        <Pairs corpus texts />
        <OwnCascade cascade corpus />
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
