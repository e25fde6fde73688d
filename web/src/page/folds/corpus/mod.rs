//! A file of pairs: choosing it, and judging it in the background.

mod cascade;
mod layout;
mod pairs;
mod run;
mod scores;

use cascade::OwnCascade;
use layout::LayoutForm;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use pairs::Pairs;
use scores::Scores;
use sequitur::Message;
use sequitur::models::ModelId;
use serde::de::DeserializeOwned;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File};

use crate::page::browser::attachments;
use crate::page::browser::download::download;
use crate::page::browser::locale::{model_title, named, say, t, worded};
use crate::page::connection::loading::{Loading, Waiting};
use crate::page::connection::workers::Workers;
use crate::page::form::{dropped_files, take_files};
use crate::page::store::Store;
use crate::protocol::Request;
use crate::protocol::corpus::{CorpusRequest, Filter, Opened};
use crate::state::corpus::{Corpus, CorpusAsk, CorpusEvent};
use crate::state::{Part, State};

/// How often the figures are counted again while a corpus is judged, in milliseconds.
const REFRESH: f64 = 2000.0;

/// The page's end of the corpus that the analysis worker keeps.
#[derive(Clone, Copy)]
struct OpenCorpus {
    store: Store,
    workers: Workers,
    /// How many pairs the figures and the list are of. During a run, it follows those that are done at intervals.
    counted: Memo<(usize, f64)>,
    filter: Memo<Filter>,
}

impl OpenCorpus {
    fn new(store: Store, workers: Workers) -> Self {
        let counted = Memo::new(move |before: Option<&(usize, f64)>| {
            let (done, is_busy) =
                store.read(|State { corpus, .. }| (corpus.done, corpus.wanted().is_some()));
            let now = js_sys::Date::now();
            let is_fresh = |&(counted, at): &(usize, f64)| {
                counted == done || is_busy && counted < done && now - at < REFRESH
            };
            before.copied().filter(is_fresh).unwrap_or((done, now))
        });
        Self { store, workers, counted, filter: store.watch(|state| state.corpus.filter.clone()) }
    }

    async fn ask<T: DeserializeOwned>(self, request: CorpusRequest) -> Result<T, Message> {
        self.workers.analysis.request(Request::Corpus(request)).await
    }

    /// The reply to a request, kept up with the corpus and with the signals that the request reads.
    fn live<T: DeserializeOwned + Send + Sync + 'static>(
        self,
        request: impl Fn(usize) -> CorpusRequest + 'static,
    ) -> RwSignal<Option<T>> {
        let reply = RwSignal::new(None);
        Effect::new(move || {
            let request = request(self.counted.get().0);
            spawn_local(async move { _ = reply.try_set(self.ask(request).await.ok()) });
        });
        reply
    }

    fn change_filter(self, change: impl FnOnce(&mut Filter)) {
        let mut filter = self.filter.get_untracked();
        change(&mut filter);
        self.store.send(CorpusEvent::SetFilter(filter));
    }
}

#[component]
pub fn CorpusView(store: Store, workers: Workers) -> impl IntoView {
    store.restore::<Corpus>();
    run::run(store, workers);
    let corpus = OpenCorpus::new(store, workers);
    let open = move |files: Vec<File>| {
        if let Some(file) = files.into_iter().next() {
            store.send(CorpusEvent::ChooseFile(store.attach::<Corpus>(file, Vec::new())));
        }
    };
    let chosen =
        store.watch(|state| state.corpus.reading.as_ref().map(|reading| reading.file.clone()));
    let picker = NodeRef::<Input>::new();
    // A browser lets go of a file that has changed, and only the visitor can give it back.
    let read_again = move |_| {
        let file = chosen.get().and_then(|file| attachments::get(Corpus::NAME, &file));
        let first_byte = file.and_then(|file| file.slice_with_i32_and_i32(0, 1).ok());
        spawn_local(async move {
            if let Some(first_byte) = first_byte
                && JsFuture::from(first_byte.array_buffer()).await.is_ok()
            {
                return store.send(CorpusEvent::ReadAgain);
            }
            store.send(CorpusEvent::Refuse(t("file-changed").into()));
            picker.get_untracked().inspect(|picker| picker.click());
        });
    };
    let is_opening =
        store.watch(|state| matches!(state.corpus.wanted(), Some((_, CorpusAsk::Open))));
    let needed_model = store.watch(|State { corpus, .. }| {
        let is_needed = corpus.wanted().is_some() && corpus.reading.as_ref()?.with_model;
        corpus.opened.as_ref().filter(|_| is_needed).map(|opened| opened.model)
    });
    let problem = store.watch(|state| state.corpus.run.problem.as_ref().map(worded));
    let opened = store.watch(|State { corpus, .. }| {
        Some((corpus.reading.as_ref()?.file.name.clone(), corpus.opened.clone()?))
    });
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
                <label><input id="with-model" type="checkbox" prop:checked=store.watch(|state| state.corpus.with_model) on:change:target=move |event| store.send(CorpusEvent::SetWithModel(event.target().checked())) /> " " {t("with-model")}</label>
                <button type="button" id="again" hidden=move || chosen.read().is_none() on:click=read_again>{t("read-again")}</button>
            </div>
            <LayoutForm store />
        </div>
        <Show when=move || is_opening.get()><Waiting text=t("reading-file") /> <Loading name=t("the-analyser") worker=workers.analysis /></Show>
        {move || needed_model.get().map(|model| view! { <Loading name=model_title(model) worker=workers.encoder(model) /> })}
        {move || problem.get().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })}
        {move || opened.get().map(|(name, opened)| view! { <Results name opened corpus /> })}
    }
}

#[component]
fn Results(name: String, opened: Opened, corpus: OpenCorpus) -> impl IntoView {
    let store = corpus.store;
    let Opened { pairs, notes, foreign, model, cascade } = opened;
    let done = store.watch(|state| state.corpus.done);
    let is_busy = store.watch(|state| state.corpus.wanted().is_some());
    let is_partial = move || done.get() < pairs;
    let export = move |_| {
        let file = if is_partial() { "verdicts-partial.csv" } else { "verdicts.csv" };
        let request = CorpusRequest::Export(t("not-judged-yet").into(), done.get());
        spawn_local(async move {
            match corpus.ask::<String>(request).await {
                Ok(text) => download(file, &text),
                Err(cause) => store.send(CorpusEvent::Refuse(cause)),
            }
        });
    };
    let warning = foreign.map(|other| {
        let known = named("language", "English");
        let other = named("language", &other);
        let has_model = store.peek(|state| state.corpus.reading.as_ref().is_some_and(|it| it.with_model));
        let text = match model {
            ModelId::Multilingual => say!("foreign-corpus", other = other),
            _ => say!("foreign", other = other, known = known),
        };
        let use_model = move |_| [CorpusEvent::SetWithModel(true), CorpusEvent::ReadAgain].into_iter().for_each(|it| store.send(it));
        let button = (model == ModelId::Multilingual && !has_model)
            .then(|| view! { <button type="button" id="with-multilingual" on:click=use_model>{t("foreign-remedy")}</button> });
        view! { <p class="notice" role="status">{text} " " {button}</p> }
    });
    view! {
        <div class="row">
            <label id="judged" class="loading">
                {move || say!("judged", name = &name, done = done.get(), pairs = pairs)}
                <progress value=move || done.get() max=pairs></progress>
            </label>
            <button type="button" id="stop" hidden=move || !is_busy.get() on:click=move |_| store.send(CorpusEvent::Stop)>{t("stop")}</button>
            <button type="button" id="go-on" hidden=move || is_busy.get() || !is_partial() on:click=move |_| store.send(CorpusEvent::GoOn)>{t("go-on")}</button>
            <button type="button" id="export" on:click=export>{move || if is_partial() { t("download-so-far") } else { t("download-verdicts") }}</button>
        </div>
        {warning}
        {notes.into_iter().map(|note| view! { <p class="hint">{worded(&note)}</p> }).collect_view()}
        <Scores corpus />
        <Pairs corpus />
        <OwnCascade cascade corpus />
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
