//! A bundle from the visitor's disk, beside the site's model.

use leptos::prelude::*;
use sequitur::methods::Network;
use web_sys::File;

use crate::page::browser::catalogue;
use crate::page::browser::locale::{label_words, t};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::Loading;
use crate::page::connection::workers::Workers;
use crate::page::form::take_files;
use crate::page::store::Store;
use crate::page::verdict::headline::{Probabilities, answer};
use crate::protocol::{Question, Status, WorkerKind};
use crate::state::bench::BenchEvent;
use crate::state::link::Tab;

#[component]
pub fn OwnModel(question: Memo<Option<Question>>, workers: Workers, store: Store) -> impl IntoView {
    let [encoder, network] =
        [(WorkerKind::Encoder, false), (WorkerKind::Grammar, true)].map(|(kind, is_single)| {
            let own = Memo::new(move |_| question.get().filter(|it| it.is_single == is_single));
            WorkerHandle::new(kind, own)
        });
    // The task that the chosen model is for.
    let task = RwSignal::new(None);
    let open = move |files: Vec<File>| {
        if files.is_empty() {
            return;
        }
        let is_network = files.iter().any(|file| file.name() == Network::FILE);
        let [worker, other] = if is_network { [network, encoder] } else { [encoder, network] };
        let tab = if is_network { Tab::Grammar } else { Tab::Entailment };
        other.stop(Status::Starting);
        worker.start_on(files);
        task.set(Some(tab));
        if tab != store.tab.get_untracked() {
            store.navigate(BenchEvent::OpenTask(tab));
        }
    };
    let comparison = move || {
        let (own, sites) = match task.get().filter(|&task| task == store.tab.get())? {
            Tab::Grammar => (network, workers.networks),
            _ => (encoder, workers.first_encoder()),
        };
        let method = Memo::new(move |_| {
            let first = own.answer.read().as_ref().and_then(|it| it.verdicts.first().cloned());
            first.map_or(catalogue::first().method().to_owned(), |(method, _)| method)
        });
        let column = move |title: &'static str, worker: WorkerHandle| {
            let shown = move || {
                let (verdict, _) = worker.verdict(&method.read())?;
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
            <input id="bundle" type="file" multiple on:change:target=move |event| open(take_files(&event.target())) />
        </label>
        {comparison}
    }
}
