//! A bundle from the visitor's disk, beside the site's model.

use leptos::prelude::*;
use sequitur::Verdict;

use crate::page::browser::locale::{label_words, t};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::Loading;
use crate::page::input::form::take_files;
use crate::page::verdict::headline::{Probabilities, answer};
use crate::protocol::{Question, WorkerKind};

#[component]
pub fn OwnModel(question: Memo<Option<Question>>, encoder: WorkerHandle) -> impl IntoView {
    let own = WorkerHandle::new(WorkerKind::Encoder, question);
    let is_chosen = RwSignal::new(false);
    let column = |title: &'static str, worker: WorkerHandle| {
        let shown = |(verdict, _): (Verdict, _)| {
            let summary = answer(&verdict).unwrap_or(label_words("abstains"));
            view! { <p><b>{summary}</b></p> <Probabilities verdict /> }
        };
        view! { <div class="card"><h3>{title}</h3> {move || worker.verdict("roberta").map(shown)}</div> }
    };
    let open = move |files: Vec<_>| {
        if !files.is_empty() {
            own.start_on(files);
            is_chosen.set(true);
        }
    };
    view! {
        <label>
            {t("bundle-before")} " " <code>"sequitur export"</code> " " {t("bundle-after")} " "
            <input id="bundle" type="file" multiple on:change:target=move |event| open(take_files(&event.target())) />
        </label>
        <Show when=move || is_chosen.get()>
            <Loading name=t("your-model") worker=own />
            <div id="models" class="columns">{column(t("your-model-title"), own)} {column(t("page-model"), encoder)}</div>
        </Show>
    }
}
