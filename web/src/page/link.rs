//! The page's state as the fragment of a link, which a browser sends to no server.

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::browser::locale::t;
use super::input::state::State;
use crate::protocol::link::Link;

pub fn link(state: State) -> String {
    let State { tab, texts, pinned, place, .. } = state;
    let link = Link {
        tab: Some(tab.get()),
        texts: Some(texts.get()),
        pinned: pinned.get(),
        place: place.get(),
    };
    let fields = UrlSearchParams::new().unwrap_throw();
    link.fields().iter().for_each(|(name, value)| fields.append(name, value));
    let address = window().location().href().unwrap_or_default();
    format!("{}#{}", address.split('#').next().unwrap_or_default(), fields.to_string())
}

/// Takes the state from the page's address, if that has one.
pub fn restore(state: State) {
    let fragment = window().location().hash().unwrap_or_default();
    let fields = UrlSearchParams::new_with_str(fragment.trim_start_matches('#')).unwrap_throw();
    let Some(link) = Link::read(|name| fields.get(name)) else { return };
    state.is_link_too_new.set(link.is_err());
    let Ok(Link { tab, texts, pinned, place }) = link else { return };
    state.tab.set(tab.unwrap_or_default());
    state.linked_place.set_value(place.clone().filter(|_| texts.is_some()));
    if let Some(texts) = texts.or(tab.map(|tab| tab.examples()[0].texts())) {
        state.texts.set(texts);
    }
    state.pinned.set(pinned);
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
