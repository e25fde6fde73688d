//! A bundle from the visitor's disk, beside the site's model.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Label;
use sequitur::encoder::MANIFEST;
use sequitur::methods::Network;
use sequitur::models::ModelId;
use serde_json::Value;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::page::browser::locale::{label_words, t};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::Loading;
use crate::page::connection::workers::Workers;
use crate::page::form::take_files;
use crate::page::store::Store;
use crate::page::verdict::headline::{Probabilities, answer};
use crate::protocol::{Question, Status, WorkerKind};
use crate::state::bench::BenchEvent;
use crate::state::tab::Tab;

#[component]
pub fn OwnModel(question: Memo<Option<Question>>, workers: Workers, store: Store) -> impl IntoView {
    // The task that the chosen model is for, and whether it is a network and no encoder.
    let chosen = RwSignal::new(None);
    let question = Memo::new(move |_| {
        question.get().filter(|_| chosen.get().is_some_and(|(task, _)| task == store.tab.get()))
    });
    let [encoder, network] =
        [WorkerKind::Encoder, WorkerKind::Grammar].map(|kind| WorkerHandle::new(kind, question));
    let open = move |files: Vec<File>| {
        spawn_local(async move {
            let is_network = files.iter().any(|file| file.name() == Network::FILE);
            let [worker, other] = if is_network { [network, encoder] } else { [encoder, network] };
            let tab = if is_network || is_for_grammar(&files).await {
                Tab::Grammar
            } else {
                Tab::Entailment
            };
            other.stop(Status::Starting);
            worker.start_on(files);
            chosen.set(Some((tab, is_network)));
            if tab != store.tab.get_untracked() {
                store.navigate(BenchEvent::OpenTask(tab));
            }
        });
    };
    let comparison = move || {
        let (own, sites) = match chosen.get().filter(|&(task, _)| task == store.tab.get())? {
            (_, true) => (network, workers.networks),
            (Tab::Grammar, _) => (encoder, workers.encoder(ModelId::Grammar)),
            _ => (encoder, workers.first_encoder()),
        };
        let first = |worker: WorkerHandle| worker.answer.read().as_ref()?.verdicts.first().cloned();
        let column = move |title: &'static str, worker: WorkerHandle| {
            let shown = move || {
                // The site has two networks, and one is of the same kind.
                let like_own = first(own).and_then(|(method, _)| worker.verdict(&method));
                let verdict = like_own.map(|(it, _)| it).or_else(|| Some(first(worker)?.1))?;
                let summary = answer(&verdict).unwrap_or(label_words("abstains"));
                Some(view! { <p><b>{summary}</b></p> <Probabilities verdict /> })
            };
            view! { <div class="card"><h3>{title}</h3> {shown}</div> }
        };
        Some(view! {
            <Loading name=t("your-model") worker=own />
            <div id="models" class="columns" hidden=move || !own.is_ready() || question.read().is_none()>
                {column(t("your-model-title"), own)} {column(t("page-model"), sites)}
            </div>
        })
    };
    view! {
        <label>
            {t("bundle-before")} " " <code>"sequitur export"</code> " " {t("bundle-after")} " "
            <input id="bundle" type="file" multiple on:change:target=move |event| _ = Some(take_files(&event.target())).filter(|files| !files.is_empty()).map(open) />
        </label>
        {comparison}
    }
}

/// By the labels in its manifest. Whatever is wrong with that, the worker will say.
async fn is_for_grammar(files: &[File]) -> bool {
    let Some(file) = files.iter().find(|file| file.name() == MANIFEST.file) else { return false };
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let manifest: Value = text.and_then(|text| text.parse().ok()).unwrap_or_default();
    manifest["labels"]
        .as_array()
        .into_iter()
        .flatten()
        .any(|label| label == Label::Acceptable.name())
}
