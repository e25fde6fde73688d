//! When the model loads by itself, and when it waits to be asked.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::judge::Judge;
use super::stored::{self, MODEL};
use crate::messages::Status;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isConstrained)]
    fn is_constrained() -> bool;
}

/// Starts the model, unless the device is small or metered, or the model crashed the last visit.
pub fn start_model(encoder: Judge) {
    let wait = |reason: &str| encoder.status.set(Status::Paused(reason.to_owned()));
    match stored::get(MODEL).as_deref() {
        Some("loading") => {
            wait("The last visit ended while it was loading, perhaps for lack of memory.")
        }
        None if is_constrained() => {
            wait("It is a large download, about 90 MB, and is kept for your next visit.")
        }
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
