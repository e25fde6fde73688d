//! The button that gives a link, and what is said of a link that cannot be followed.

use leptos::html::Input;
use leptos::prelude::*;
use sequitur::uses::Lesson;
use wasm_bindgen::prelude::*;

use super::browser::locale::{say, t};
use super::connection::workers::Workers;
use super::navigation;
use super::store::Store;
use crate::state::link::Flaw;

#[wasm_bindgen]
extern "C" {
    /// Unlike `navigator.clipboard`, it exists on a classroom's plain http.
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn run_command(name: &str) -> bool;
}

#[component]
pub fn Share(id: &'static str, store: Store, workers: Workers) -> impl IntoView {
    let is_shown = RwSignal::new(false);
    let field = NodeRef::<Input>::new();
    let copied = RwSignal::new(String::new());
    let link = move || navigation::link(store, workers.leader.get());
    let copy = move |_| {
        field.get().inspect(|field| field.select());
        if run_command("copy") {
            copied.set(link());
        }
    };
    view! {
        <button type="button" id=id aria-expanded=move || is_shown.get().to_string() on:click=move |_| *is_shown.write() ^= true>
            {t("share")}
        </button>
        <Show when=move || is_shown.get()>
            <div class="share">
                <label class="wide hint">
                    {t("share-hint")}
                    <input class="link" node_ref=field readonly prop:value=link on:focus:target=|event| event.target().select() />
                </label>
                <button type="button" class="copy" aria-live="polite" on:click=copy>
                    {move || if *copied.read() == link() { t("copied") } else { t("copy") }}
                </button>
            </div>
        </Show>
    }
}

#[component]
pub fn LinkNotice(store: Store, lessons: RwSignal<Vec<Lesson>>, workers: Workers) -> impl IntoView {
    let unknown_lesson = move || {
        let (name, _) = store.place.get()?;
        let lessons = lessons.read();
        let is_unknown = !lessons.is_empty() && lessons.iter().all(|lesson| lesson.name != name);
        is_unknown.then(|| say!("unknown-lesson", name = name))
    };
    let other_model = move || {
        let linked =
            store.read(|state| state.screen.model).filter(|&model| model != workers.leader.get());
        linked.map(|model| say!("link-of-other-model", linked = model.name()))
    };
    let problem = Memo::new(move |_| match store.read(|state| state.bench.link_flaw) {
        Some(Flaw::TooNew) => Some(t("link-too-new").to_owned()),
        Some(Flaw::Cut) => Some(t("link-cut").to_owned()),
        None => unknown_lesson().or_else(other_model),
    });
    move || problem.get().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })
}
