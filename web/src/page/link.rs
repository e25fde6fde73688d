//! The page's state as the fragment of a link, which a browser sends to no server.

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::browser::locale::t;
use super::browser::stored;
use super::input::state::State;
use crate::protocol::link::{Link, Tab};

/// Among the fields that a tab keeps, and never in a link.
const PRESENTING: &str = "presenting";

fn fields(state: State) -> UrlSearchParams {
    let State { tab, texts, pinned, place, .. } = state;
    let link = Link {
        tab: Some(tab.get()),
        texts: Some(texts.get()),
        pinned: pinned.get().filter(|_| tab.get() == Tab::Entailment),
        place: place.get(),
    };
    let fields = UrlSearchParams::new().unwrap_throw();
    link.fields().iter().for_each(|(name, value)| fields.append(name, value));
    fields
}

pub fn link(state: State) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}#{}", address.split('#').next().unwrap_or_default(), fields(state).to_string())
}

/// Has the state outlast a reload, and a visit to another page. None of it goes into the browser's history.
pub fn keep_for_tab(state: State) {
    if let Some(kept) = stored::left_in_tab() {
        let fields = UrlSearchParams::new_with_str(&kept).unwrap_throw();
        state.is_presenting.set(fields.has(PRESENTING));
        take(state, &fields);
    }
    Effect::new(move || {
        let fields = fields(state);
        if state.is_presenting.get() {
            fields.append(PRESENTING, "");
        }
        stored::leave_in_tab(&String::from(fields.to_string()));
    });
}

/// Takes the state from the page's address, if that has one.
pub fn restore(state: State) {
    let fragment = window().location().hash().unwrap_or_default();
    take(state, &UrlSearchParams::new_with_str(fragment.trim_start_matches('#')).unwrap_throw());
}

fn take(state: State, fields: &UrlSearchParams) {
    let Some(link) = Link::read(|name| fields.get(name)) else { return };
    state.is_link_too_new.set(link.is_err());
    let Ok(Link { tab, texts, pinned, place }) = link else { return };
    state.tab.set(tab.unwrap_or_default());
    state.linked_place.set_value(place.clone().filter(|_| texts.is_some()));
    state.pinned_beside.set_value(texts.clone().filter(|_| pinned.is_some()));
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
