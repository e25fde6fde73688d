//! Getting the page ready for a room with no network.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::models::ModelId;
use wasm_bindgen::prelude::*;

use crate::page::browser::catalogue;
use crate::page::browser::device::is_stored;
use crate::page::browser::locale::{say, t};
use crate::page::connection::loading::Loading;
use crate::page::connection::workers::Workers;

#[wasm_bindgen]
extern "C" {
    /// Both give `unavailable`, `unprepared`, `failed`, `kept` or `outdated`.
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = keepSite)]
    async fn keep_site() -> JsValue;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = siteState)]
    async fn site_state() -> JsValue;
}

/// One of the site's models, which the teacher may keep.
#[derive(Clone, Copy)]
struct Choice {
    model: ModelId,
    is_chosen: RwSignal<bool>,
    /// Whether it was ready when the store was last looked at, and whether it was there.
    stored: RwSignal<[bool; 2]>,
}

impl Choice {
    fn new(model: ModelId, workers: Workers) -> Self {
        let stored = RwSignal::new([false; 2]);
        let is_ready = Memo::new(move |_| workers.encoder(model).is_ready());
        Effect::new(move || {
            let is_ready = is_ready.get();
            spawn_local(async move { stored.set([is_ready, is_stored(model).await]) });
        });
        Self { model, is_chosen: RwSignal::new(true), stored }
    }

    fn is_kept(self) -> bool {
        self.stored.get()[1]
    }

    fn purpose(self) -> &'static str {
        match self.model {
            ModelId::Deberta => t("keep-larger"),
            ModelId::Multilingual => t("keep-multilingual"),
            ModelId::Grammar => t("keep-grammar"),
            ModelId::ZeroShot => t("keep-zero-shot"),
            ModelId::Vectors => t("keep-vectors"),
            ModelId::MultilingualVectors => t("keep-multilingual-vectors"),
            _ => t("keep-first"),
        }
    }
}

#[component]
pub fn Offline(workers: Workers) -> impl IntoView {
    let site = RwSignal::new("unprepared".to_owned());
    let choices = Vec::from_iter(catalogue::all().into_iter().map(|it| Choice::new(it, workers)));
    let choices = StoredValue::new(choices);
    spawn_local(async move {
        site.set(site_state().await.as_string().unwrap_or_default());
        // What an earlier preparation left out is named as that.
        if site.get_untracked() == "kept" {
            choices.get_value().into_iter().for_each(|choice| choice.is_chosen.set(false));
        }
    });
    let lacking =
        move || Vec::from_iter(choices.get_value().into_iter().filter(|it| !it.is_kept()));
    let was_asked = RwSignal::new(false);
    let prepare = move |_| {
        for choice in lacking().into_iter().filter(|it| it.is_chosen.get()) {
            let encoder = workers.encoder(choice.model);
            if !encoder.is_loading() && !encoder.is_ready() {
                encoder.start();
            }
        }
        was_asked.set(true);
        site.set("keeping".to_owned());
        spawn_local(async move { site.set(keep_site().await.as_string().unwrap_or_default()) });
    };
    let status = move || {
        let (awaited, left_out): (Vec<_>, Vec<_>) =
            lacking().into_iter().partition(|it| it.is_chosen.get());
        let text = match site.read().as_str() {
            "unavailable" => t("offline-unavailable"),
            "failed" => t("offline-failed"),
            "keeping" => t("offline-keeping"),
            "outdated" => t("offline-outdated"),
            "kept" if awaited.iter().any(|it| it.stored.get()[0]) => t("offline-no-room"),
            "kept" if !awaited.is_empty() => t("offline-no-model"),
            "kept" if left_out.is_empty() => t("offline-ready"),
            "kept" => {
                let names = Vec::from_iter(left_out.into_iter().map(Choice::purpose));
                return say!("offline-ready-in-part", names = names.join("; "));
            }
            _ => t("offline-hint"),
        };
        text.to_owned()
    };
    let row = move |choice: Choice| {
        let Choice { model, is_chosen, .. } = choice;
        let size = move || match model {
            _ if choice.is_kept() => t("is-kept").to_owned(),
            ModelId::Custom => String::new(),
            _ => format!("{} MB", model.info().megabytes),
        };
        view! {
            <li>
                <label>
                    <input type="checkbox" name=model.name() prop:checked=move || is_chosen.get() || choice.is_kept() disabled=move || choice.is_kept() on:change:target=move |event| is_chosen.set(event.target().checked()) />
                    " " {choice.purpose()} " " <span class="hint">{size}</span>
                </label>
                <Show when=move || was_asked.get() && is_chosen.get() && !choice.is_kept()><Loading name=model.name() worker=workers.encoder(model) /></Show>
            </li>
        }
    };
    view! {
        <ul id="to-keep">{choices.get_value().into_iter().map(row).collect_view()}</ul>
        <div class="row">
            <button type="button" id="prepare" class="primary" on:click=prepare>{t("prepare")}</button>
            <span id="preparation" role="status">{status}</span>
        </div>
    }
}
