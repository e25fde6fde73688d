//! When the large downloads start by themselves, and when they wait to be asked.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::judge::Judge;
use super::locale::t;
use super::stored::{self, MODEL};
use crate::messages::Status;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isMetered)]
    fn is_metered() -> bool;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isSmall)]
    fn is_small() -> bool;
}

/// Starts the analyser, unless the connection is metered. It then comes with the model at the latest.
pub fn start_analysis(analysis: Judge, encoder: Judge) {
    let is_paused = |judge: Judge| matches!(*judge.status.read(), Status::Paused(_));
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
pub fn start_task(judge: Judge) {
    match is_metered() {
        true => judge.status.set(Status::Paused(t("task-size").to_owned())),
        false => judge.start(),
    }
}

/// Starts the model, unless the device is small or metered, or the model crashed the last visit.
pub fn start_model(encoder: Judge) {
    let wait = |reason: &str| encoder.status.set(Status::Paused(reason.to_owned()));
    match stored::get(MODEL).as_deref() {
        Some("loading") => wait(t("model-crashed")),
        None if is_metered() || is_small() => wait(t("model-size")),
        _ => encoder.start(),
    }
    // Only a crash leaves "loading" behind, so a page that the model kills is never killed twice.
    let is_loading = Memo::new(move |_| {
        matches!(*encoder.status.read(), Status::Starting | Status::Loading { .. })
    });
    Effect::watch(
        move || is_loading.get(),
        |&is_loading, was_loading, _| {
            if is_loading || was_loading.is_some() {
                stored::set(MODEL, if is_loading { "loading" } else { "wanted" });
            }
        },
        true,
    );
    window_event_listener(ev::pagehide, move |_| {
        if is_loading.get_untracked() {
            stored::set(MODEL, "wanted");
        }
    });
}
