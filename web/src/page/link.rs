//! The page's state as the fragment of a link, which a browser sends to no server, and as what a tab keeps.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::browser::{history, stored};
use super::input::state::State;
use crate::protocol::link::{Link, Tab};

/// These are among the fields that a tab keeps, and never in a link.
const PRESENTING: &str = "presenting";
const PINNED_BY_HAND: &str = "pinned-by-hand";
/// The tab keeps each of these once, and not with each entry of its history, since they can be long.
const DRAFTS: [&str; 4] = ["sources", "answer", "choices", "texts"];

fn whole(state: State) -> Link {
    Link {
        tab: Some(state.tab.get()),
        texts: Some(state.texts.get()),
        pinned: state.pinned.get(),
        place: state.place.get(),
    }
}

fn fields(link: Link) -> UrlSearchParams {
    let fields = UrlSearchParams::new().unwrap_throw();
    link.fields().iter().for_each(|(name, value)| fields.append(name, value));
    fields
}

/// It has no text that is out of sight.
pub fn link(state: State) -> String {
    let mut link = whole(state);
    link.pinned.take_if(|_| state.tab.get() != Tab::Entailment || state.is_guessing.get());
    if let Some([premise, _]) = link.texts.as_mut().filter(|_| state.tab.get() == Tab::Grammar) {
        premise.clear();
    }
    format!("{}#{}", history::page_address(), fields(link).to_string())
}

/// Takes the state from the tab or the address, now and after Back or Forward, and has the tab keep it.
pub fn follow_history(state: State) {
    let is_return = stored::left_in_tab(&history::entry()).is_some();
    for (name, text) in DRAFTS.into_iter().zip(state.drafts()) {
        text.set(stored::left_in_tab(name).filter(|_| is_return).unwrap_or_default());
        Effect::new(move || stored::leave_in_tab(name, &text.read()));
    }
    arrive(state);
    window_event_listener(ev::popstate, move |_| arrive(state));
    Effect::new(move || {
        let fields = fields(whole(state));
        if state.is_presenting.get() {
            fields.append(PRESENTING, "");
        }
        if state.pinned_beside.read_value().is_none() {
            fields.append(PINNED_BY_HAND, "");
        }
        stored::leave_in_tab(&history::entry(), &String::from(fields.to_string()));
    });
}

fn arrive(state: State) {
    let read = |text: &str| UrlSearchParams::new_with_str(text).unwrap_throw();
    let Some(kept) = stored::left_in_tab(&history::entry()) else {
        let fragment = window().location().hash().unwrap_or_default();
        return take(state, &read(fragment.trim_start_matches('#')));
    };
    let fields = read(&kept);
    state.is_presenting.set(fields.has(PRESENTING));
    take(state, &fields);
}

fn take(state: State, fields: &UrlSearchParams) {
    let Some(link) = Link::read(|name| fields.get(name)) else { return };
    state.link_flaw.set(link.as_ref().err().copied());
    let Ok(Link { tab, texts, pinned, place }) = link else { return };
    state.tab.set(tab.unwrap_or_default());
    state.linked_place.set_value(place.clone().filter(|_| texts.is_some()));
    state
        .pinned_beside
        .set_value(texts.clone().filter(|_| pinned.is_some() && !fields.has(PINNED_BY_HAND)));
    if let Some(texts) = texts.or(tab.map(|tab| tab.examples()[0].texts())) {
        state.texts.set(texts);
    }
    state.pinned.set(pinned);
    state.place.set(place);
}
