//! When the large downloads start by themselves, and when they wait to be asked.
//!
//! Nothing here depends on what the visitor types, so that no request tells the server of that.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::models::ModelId;

use super::handle::WorkerHandle;
use super::workers::{LARGER, Workers};
use crate::page::browser::catalogue;
use crate::page::browser::device::{is_metered, is_small, is_stored};
use crate::page::browser::locale::{is_portuguese, say, t};
use crate::page::browser::stored::{self, MODEL};
use crate::page::store::Store;
use crate::protocol::Status;
use crate::state::bench::BenchEvent;
use crate::state::tab::Tab;

/// Only a crash leaves this behind, so a tab that a model kills is never killed twice.
const LOADING: &str = "loading";

/// Has each task's workers start when it is first opened.
pub fn start_on_opening(workers: Workers, store: Store) {
    let first = workers.first_encoder();
    let multilingual = workers.encoder(ModelId::Multilingual);
    let has_crashed = stored::left_in_tab(MODEL).as_deref() == Some(LOADING);
    note_crashes(workers);
    for model in catalogue::all().into_iter().skip(1) {
        let encoder = workers.encoder(model);
        encoder.status.set(Status::Paused(size(model)));
        if !has_crashed && store.peek(|state| state.bench.loaded.contains(&model)) {
            encoder.start();
        }
        Effect::new(move || {
            if encoder.is_ready() {
                store.send(BenchEvent::Loaded(model));
            }
        });
    }
    let linked = store.watch(|state| state.screen.model.filter(|&it| it != catalogue::first()));
    Effect::new(move || {
        if let Some(model) = linked.get().filter(|_| !has_crashed) {
            untrack(|| start_if_capable(model, workers));
        }
    });

    // Where Label has encoders of its own, it needs none of these.
    let tabs = Tab::ENGLISH.len() - usize::from(catalogue::has(ModelId::ZeroShot));
    Tab::on_first_opening(&Tab::ENGLISH[..tabs], store, move || {
        start_first(first, has_crashed);
        if !has_crashed {
            [LARGER, ModelId::Multilingual].into_iter().for_each(|it| start_if_stored(it, workers));
            start_second(workers);
        }
    });
    Tab::on_first_opening(&[Tab::Entailment], store, move || {
        workers.rules.start();
        start_analysis(workers.analysis, first);
        Effect::new(move || {
            if multilingual.is_ready() && workers.portuguese.is_untouched() {
                untrack(|| start_task(workers.portuguese));
            }
        });
    });
    Tab::on_first_opening(&[Tab::Similarity], store, move || start_task(workers.similarity));
    Tab::on_first_opening(&[Tab::Grammar], store, move || {
        if !catalogue::has(ModelId::Grammar) {
            workers
                .encoder(ModelId::Grammar)
                .status
                .set(Status::Failed(t("not-on-this-site").into()));
        } else if !has_crashed {
            start_if_capable(ModelId::Grammar, workers);
            start_if_stored(ModelId::Grammar, workers);
        }
        start_task(workers.networks);
    });
}

/// Starts an encoder that the visitor's click needs. A device that is small or metered is asked first, and so
/// is everyone about the multilingual ones, whose download would tell the language of their text, unless it `has_consent`.
pub fn want(model: ModelId, workers: Workers, has_consent: bool) {
    let is_multilingual = [ModelId::Multilingual, ModelId::MultilingualVectors].contains(&model);
    let encoder = workers.encoder(model);
    if encoder.is_stopped() && if is_multilingual { has_consent } else { is_capable() } {
        encoder.start();
    }
}

fn is_capable() -> bool {
    !is_metered() && !is_small()
}

fn start_if_paused(encoder: WorkerHandle) {
    if matches!(*encoder.status.read_untracked(), Status::Paused(_)) {
        encoder.start();
    }
}

fn start_if_capable(model: ModelId, workers: Workers) {
    if is_capable() {
        start_if_paused(workers.encoder(model));
    }
}

fn start_if_stored(model: ModelId, workers: Workers) {
    spawn_local(async move {
        if is_stored(model).await {
            start_if_paused(workers.encoder(model));
        }
    });
}

/// Starts the first model, unless the device is small or metered, or a model crashed this tab.
fn start_first(encoder: WorkerHandle, has_crashed: bool) {
    if has_crashed {
        encoder.status.set(Status::Paused(t("model-crashed").to_owned()));
    } else if stored::get(MODEL).is_none() && !is_capable() {
        encoder.status.set(Status::Paused(size(catalogue::first())));
    } else {
        encoder.start();
    }
}

/// Starts the best model for the language of the interface. That for English waits until the first is ready.
fn start_second(workers: Workers) {
    if is_portuguese() {
        return start_if_capable(ModelId::Multilingual, workers);
    }
    Effect::new(move || {
        if workers.first_encoder().is_ready() {
            untrack(|| start_if_capable(LARGER, workers));
        }
    });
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

fn size(model: ModelId) -> String {
    match model {
        ModelId::Custom => t("custom-size").to_owned(),
        LARGER => say!("larger-size", megabytes = model.info().megabytes),
        ModelId::Multilingual => say!("foreign-encoder-size", megabytes = model.info().megabytes),
        _ => say!("encoder-size", megabytes = model.info().megabytes),
    }
}

/// Leaves a mark in the tab for as long as an encoder is loading.
fn note_crashes(workers: Workers) {
    let encoders = ModelId::ALL.map(|model| workers.encoder(model));
    let is_loading = Memo::new(move |_| encoders.iter().any(|encoder| encoder.is_loading()));
    let outlive = move || {
        stored::leave_in_tab(MODEL, "");
        if !untrack(|| {
            workers.first_encoder().is_stopped() || workers.first_encoder().is_untouched()
        }) {
            stored::set(MODEL, "wanted");
        }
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
