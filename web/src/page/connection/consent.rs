//! When the large downloads start by themselves, and when they wait to be asked.

use leptos::ev;
use leptos::prelude::*;
use sequitur::models::ModelId;
use wasm_bindgen::prelude::*;

use super::handle::WorkerHandle;
use super::workers::{LARGER, Workers};
use crate::page::browser::catalogue;
use crate::page::browser::locale::{say, t};
use crate::page::browser::stored::{self, MODEL};
use crate::page::store::Store;
use crate::protocol::Status;
use crate::state::bench::BenchEvent;
use crate::state::link::Tab;

/// Only a crash leaves this behind, so a tab that the model kills is never killed twice.
const LOADING: &str = "loading";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isMetered)]
    fn is_metered() -> bool;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isSmall)]
    fn is_small() -> bool;
}

/// Has each task's workers start when it is first opened. The larger model waits to be asked for, unless this
/// tab had loaded it or a link names it.
pub fn start_on_opening(workers: Workers, store: Store) {
    let first = workers.first_encoder();
    let larger = workers.encoder(LARGER);
    let has_crashed = stored::left_in_tab(MODEL).as_deref() == Some(LOADING);
    larger.status.set(Status::Paused(say!("larger-size", megabytes = LARGER.info().megabytes)));
    let loaded =
        store.peek(|state| state.bench.loaded.clone()).into_iter().filter(|_| !has_crashed);
    let restored = Vec::from_iter(loaded.map(|model| workers.encoder(model)));
    restored.iter().for_each(|worker| worker.start());
    note_crashes([vec![first], restored].concat());
    for model in ModelId::SHIPPED.into_iter().skip(1) {
        Effect::new(move || {
            if workers.encoder(model).is_ready() {
                store.send(BenchEvent::Loaded(model));
            }
        });
    }
    let linked = store.watch(|state| state.screen.model == Some(LARGER));
    Effect::new(move || {
        if linked.get() && catalogue::has(LARGER) {
            untrack(|| want(LARGER, workers));
        }
    });

    Tab::on_first_opening(&Tab::ENGLISH, store, move || start_model(first, has_crashed));
    Tab::on_first_opening(&[Tab::Entailment], store, move || {
        workers.rules.start();
        start_analysis(workers.analysis, first);
    });
    Tab::on_first_opening(&[Tab::Similarity], store, move || start_task(workers.similarity));
    Tab::on_first_opening(&[Tab::Portuguese], store, move || {
        start_task_encoder(ModelId::Multilingual, workers);
        start_task(workers.portuguese);
    });
    Tab::on_first_opening(&[Tab::Grammar], store, move || {
        start_task_encoder(ModelId::Grammar, workers);
        start_task(workers.networks);
    });
}

/// Starts an encoder that the visitor's click needs. A device that is small or metered is asked first, and so
/// is everyone about the multilingual one, which comes as a surprise.
pub fn want(model: ModelId, workers: Workers) {
    let encoder = workers.encoder(model);
    if model == ModelId::Multilingual && encoder.is_untouched() {
        encoder
            .status
            .set(Status::Paused(say!("foreign-encoder-size", megabytes = model.info().megabytes)));
    } else if model != ModelId::Multilingual && encoder.is_stopped() && !is_metered() && !is_small()
    {
        encoder.start();
    }
}

/// Starts the analyser, unless the connection is metered. It then comes with the model at the latest.
fn start_analysis(analysis: WorkerHandle, encoder: WorkerHandle) {
    let is_paused = |worker: WorkerHandle| matches!(*worker.status.read(), Status::Paused(_));
    if !(is_metered() && is_paused(encoder)) {
        return analysis.start();
    }
    analysis.status.set(Status::Paused(t("analyser-size").to_owned()));
    Effect::new(move || {
        if is_paused(analysis) && !is_paused(encoder) {
            untrack(|| analysis.start());
        }
    });
}

/// Starts the worker of a task that the visitor has opened, unless the connection is metered.
fn start_task(worker: WorkerHandle) {
    match is_metered() {
        true => worker.status.set(Status::Paused(t("task-size").to_owned())),
        false => worker.start(),
    }
}

/// Starts the encoder that heads a task, unless the device is small or metered.
fn start_task_encoder(model: ModelId, workers: Workers) {
    let worker = workers.encoder(model);
    match is_metered() || is_small() {
        _ if !worker.is_untouched() && !worker.is_stopped() => {}
        true => worker.status.set(Status::Paused(size(model))),
        false => worker.start(),
    }
}

/// Starts the first model, unless the device is small or metered, or a model crashed this tab.
fn start_model(encoder: WorkerHandle, has_crashed: bool) {
    if has_crashed {
        encoder.status.set(Status::Paused(t("model-crashed").to_owned()));
    } else if stored::get(MODEL).is_none() && (is_metered() || is_small()) {
        encoder.status.set(Status::Paused(size(catalogue::first())));
    } else {
        encoder.start();
    }
}

fn size(model: ModelId) -> String {
    match model {
        ModelId::Custom => t("custom-size").to_owned(),
        _ => say!("encoder-size", megabytes = model.info().megabytes),
    }
}

/// Leaves a mark in the tab for as long as one of the `encoders` that start by themselves is loading.
fn note_crashes(encoders: Vec<WorkerHandle>) {
    let is_loading = Memo::new(move |_| encoders.iter().any(|encoder| encoder.is_loading()));
    let outlive = || {
        stored::leave_in_tab(MODEL, "");
        stored::set(MODEL, "wanted");
    };
    Effect::watch(
        move || is_loading.get(),
        move |&is_loading, was_loading, _| match is_loading {
            true => stored::leave_in_tab(MODEL, LOADING),
            false if was_loading == Some(&true) => outlive(),
            false => {}
        },
        true,
    );
    window_event_listener(ev::pagehide, move |_| {
        if is_loading.get_untracked() {
            outlive();
        }
    });
}
