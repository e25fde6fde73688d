//! Getting the page ready for a room with no network.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::judge::Judge;
use crate::messages::Errand;

#[wasm_bindgen]
extern "C" {
    /// Both give `unavailable`, `unprepared`, `failed`, `kept` or `outdated`.
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = keepSite)]
    async fn keep_site() -> JsValue;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = siteState)]
    async fn site_state() -> JsValue;
}

#[component]
pub fn Offline(encoder: Judge) -> impl IntoView {
    let (site, is_model_kept) = (RwSignal::new("unprepared".to_owned()), RwSignal::new(None));
    spawn_local(async move { site.set(site_state().await.as_string().unwrap_or_default()) });
    let is_model_ready = Memo::new(move |_| encoder.is_ready());
    Effect::new(move || {
        if !is_model_ready.get() {
            return is_model_kept.set(None);
        }
        spawn_local(
            async move { is_model_kept.set(encoder.errand::<bool>(Errand::IsKept).await.ok()) },
        );
    });
    let prepare = move |_| {
        if encoder.is_stopped() {
            encoder.start();
        }
        site.set("keeping".to_owned());
        spawn_local(async move { site.set(keep_site().await.as_string().unwrap_or_default()) });
    };
    let status = move || match (site.read().as_str(), is_model_kept.get()) {
        ("unavailable", _) => {
            "A browser keeps a page for offline use only from https or localhost. The model is still kept."
        }
        ("failed", _) => {
            "A download failed, or the browser has no room. Try again: what has arrived is kept."
        }
        ("keeping", _) => "Downloading the page…",
        ("outdated", _) => {
            "A newer version has arrived. Close every tab of this page, and open it once more while online."
        }
        ("kept", None) => "The page is kept. RoBERTa has not loaded yet.",
        ("kept", Some(false)) => {
            "The page is kept, but the browser has no room for RoBERTa. All else works offline."
        }
        ("kept", Some(true)) => "✓ Ready for class: everything works with no network.",
        _ => "Download everything now, and the page will work in this browser with no network.",
    };
    view! {
        <div class="row">
            <button type="button" id="prepare" class="primary" disabled=move || *site.read() == "unavailable" on:click=prepare>"Prepare for class"</button>
            <span id="preparation" role="status">{status}</span>
        </div>
    }
}
