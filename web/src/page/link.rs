//! The page's state as the fragment of a link, which a browser sends to no server.

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::locale::t;
use super::state::State;
use super::task::Tab;

const VERSION: &str = "1";
const PAIR: [&str; 2] = ["premise", "hypothesis"];
const PINNED: [&str; 2] = ["pinned-premise", "pinned-hypothesis"];

pub fn link(state: State) -> String {
    let fields = UrlSearchParams::new().unwrap_throw();
    fields.append("v", VERSION);
    if state.tab.get() != Tab::default() {
        fields.append("task", state.tab.get().name());
    }
    for (names, texts) in [(PAIR, Some(state.texts.get())), (PINNED, state.pinned.get())] {
        names.iter().zip(texts.iter().flatten()).for_each(|(name, text)| fields.append(name, text));
    }
    if let Some((lesson, step)) = state.place.get() {
        fields.append("lesson", &lesson);
        fields.append("step", &(step + 1).to_string());
    }
    let address = window().location().href().unwrap_or_default();
    format!("{}#{}", address.split('#').next().unwrap_or_default(), fields.to_string())
}

/// Takes the state from the page's address, if that has one.
pub fn restore(state: State) {
    let fragment = window().location().hash().unwrap_or_default();
    let fields = UrlSearchParams::new_with_str(fragment.trim_start_matches('#')).unwrap_throw();
    let Some(version) = fields.get("v") else { return };
    state.is_link_too_new.set(version != VERSION);
    if version != VERSION {
        return;
    }
    let texts =
        |[premise, hypothesis]: [&str; 2]| Some([fields.get(premise)?, fields.get(hypothesis)?]);
    let tab = Tab::ALL.into_iter().find(|tab| fields.get("task").as_deref() == Some(tab.name()));
    state.tab.set(tab.unwrap_or_default());
    if let Some(texts) = texts(PAIR).or(tab.map(|tab| tab.examples()[0].texts())) {
        state.texts.set(texts);
    }
    state.pinned.set(texts(PINNED));
    let step = fields.get("step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
    let place = fields.get("lesson").map(|lesson| (lesson, step.unwrap_or(0)));
    state.linked_place.set_value(texts(PAIR).and(place.clone()));
    state.place.set(place);
}

#[component]
pub fn Share(state: State) -> impl IntoView {
    let is_shown = RwSignal::new(false);
    view! {
        <button type="button" id="share" aria-expanded=move || is_shown.get().to_string() on:click=move |_| is_shown.update(|is_shown| *is_shown ^= true)>
            {t("share")}
        </button>
        <Show when=move || is_shown.get()>
            <label class="wide hint">
                {t("share-hint")}
                <input id="link" readonly prop:value=move || link(state) on:focus:target=|event| event.target().select() />
            </label>
        </Show>
    }
}
