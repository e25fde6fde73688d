//! Getting the page ready for a room with no network.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use crate::page::browser::locale::t;
use crate::page::connection::handle::WorkerHandle;
use crate::protocol::Request;

#[wasm_bindgen]
extern "C" {
    /// Both give `unavailable`, `unprepared`, `failed`, `kept` or `outdated`.
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = keepSite)]
    async fn keep_site() -> JsValue;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = siteState)]
    async fn site_state() -> JsValue;
}

#[component]
pub fn Offline(encoder: WorkerHandle) -> impl IntoView {
    let site = RwSignal::new("unprepared".to_owned());
    let is_model_kept = RwSignal::new(None);
    spawn_local(async move { site.set(site_state().await.as_string().unwrap_or_default()) });
    let is_model_ready = Memo::new(move |_| encoder.is_ready());
    Effect::new(move || {
        if !is_model_ready.get() {
            return is_model_kept.set(None);
        }
        spawn_local(async move {
            is_model_kept.set(encoder.request::<bool>(Request::IsKept).await.ok())
        });
    });
    let prepare = move |_| {
        if encoder.is_stopped() {
            encoder.start();
        }
        site.set("keeping".to_owned());
        spawn_local(async move { site.set(keep_site().await.as_string().unwrap_or_default()) });
    };
    let status = move || match (site.read().as_str(), is_model_kept.get()) {
        ("unavailable", _) => t("offline-unavailable"),
        ("failed", _) => t("offline-failed"),
        ("keeping", _) => t("offline-keeping"),
        ("outdated", _) => t("offline-outdated"),
        ("kept", None) => t("offline-no-model"),
        ("kept", Some(false)) => t("offline-no-room"),
        ("kept", Some(true)) => t("offline-ready"),
        _ => t("offline-hint"),
    };
    view! {
        <div class="row">
            <button type="button" id="prepare" class="primary" disabled=move || *site.read() == "unavailable" on:click=prepare>{t("prepare")}</button>
            <span id="preparation" role="status">{status}</span>
        </div>
    }
}
