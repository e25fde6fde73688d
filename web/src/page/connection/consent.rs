//! When the large downloads start by themselves, and when they wait to be asked.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::handle::WorkerHandle;
use super::workers::Workers;
use crate::page::browser::locale::t;
use crate::page::browser::stored::{self, MODEL};
use crate::page::input::state::State;
use crate::protocol::Status;
use crate::protocol::link::Tab;

/// Only a crash leaves this behind, so a tab that the model kills is never killed twice.
const LOADING: &str = "loading";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isMetered)]
    fn is_metered() -> bool;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isSmall)]
    fn is_small() -> bool;
}

/// Has each task's workers start when it is first opened. The larger model waits to be asked for.
pub fn start_on_opening(workers: Workers, state: State) {
    workers.deberta.status.set(Status::Paused(t("deberta-size").to_owned()));
    Tab::on_first_opening(&Tab::ENGLISH, state, move || start_model(workers.encoder));
    Tab::on_first_opening(&[Tab::Entailment], state, move || {
        workers.rules.start();
        start_analysis(workers.analysis, workers.encoder);
    });
    Tab::on_first_opening(&[Tab::Similarity], state, move || start_task(workers.similarity));
    Tab::on_first_opening(&[Tab::Portuguese], state, move || {
        start_task_encoder(workers.multilingual);
        start_task(workers.portuguese);
    });
    Tab::on_first_opening(&[Tab::Grammar], state, move || {
        start_task_encoder(workers.grammar);
        start_task(workers.networks);
    });
}

/// Starts an encoder that the visitor's click needs. A device that is small or metered is asked first.
pub fn start_if_free(encoder: WorkerHandle) {
    if untrack(|| encoder.is_stopped()) && !is_metered() && !is_small() {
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
fn start_task_encoder(worker: WorkerHandle) {
    match is_metered() || is_small() {
        true => worker.status.set(Status::Paused(t("encoder-size").to_owned())),
        false => worker.start(),
    }
}

/// Starts the model, unless the device is small or metered, or the model crashed this tab.
fn start_model(encoder: WorkerHandle) {
    let wait = |reason: &str| encoder.status.set(Status::Paused(reason.to_owned()));
    if stored::left_in_tab(MODEL).as_deref() == Some(LOADING) {
        wait(t("model-crashed"));
    } else if stored::get(MODEL).is_none() && (is_metered() || is_small()) {
        wait(t("model-size"));
    } else {
        encoder.start();
    }
    let is_loading = Memo::new(move |_| {
        matches!(*encoder.status.read(), Status::Starting | Status::Loading { .. })
    });
    let outlive = || {
        stored::leave_in_tab(MODEL, "");
        stored::set(MODEL, "wanted");
    };
    Effect::watch(
        move || is_loading.get(),
        move |&is_loading, was_loading, _| match is_loading {
            true => stored::leave_in_tab(MODEL, LOADING),
            false if was_loading.is_some() => outlive(),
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
