//! The button that gives a link, and what is said of a link that cannot be followed.

use leptos::html::Input;
use leptos::prelude::*;
use sequitur::uses::Lesson;
use wasm_bindgen::prelude::*;

use super::browser::locale::{say, t};
use super::input::state::State;
use super::link::link;
use crate::protocol::link::Flaw;

#[wasm_bindgen]
extern "C" {
    /// Unlike `navigator.clipboard`, it exists on a classroom's plain http.
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn run_command(name: &str) -> bool;
}

#[component]
pub fn Share(id: &'static str, state: State) -> impl IntoView {
    let is_shown = RwSignal::new(false);
    let field = NodeRef::<Input>::new();
    let copied = RwSignal::new(String::new());
    let copy = move |_| {
        field.get().inspect(|field| field.select());
        if run_command("copy") {
            copied.set(link(state));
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
                    <input class="link" node_ref=field readonly prop:value=move || link(state) on:focus:target=|event| event.target().select() />
                </label>
                <button type="button" class="copy" aria-live="polite" on:click=copy>
                    {move || if *copied.read() == link(state) { t("copied") } else { t("copy") }}
                </button>
            </div>
        </Show>
    }
}

#[component]
pub fn LinkNotice(state: State, lessons: RwSignal<Vec<Lesson>>) -> impl IntoView {
    let unknown_lesson = move || {
        let (name, _) = state.place.get()?;
        let lessons = lessons.read();
        let is_unknown = !lessons.is_empty() && lessons.iter().all(|lesson| lesson.name != name);
        is_unknown.then(|| say!("unknown-lesson", name = name))
    };
    let problem = move || match state.link_flaw.get() {
        Some(Flaw::TooNew) => Some(t("link-too-new").to_owned()),
        Some(Flaw::Cut) => Some(t("link-cut").to_owned()),
        None => unknown_lesson(),
    };
    move || problem().map(|problem| view! { <p class="notice" role="alert">{problem}</p> })
}
