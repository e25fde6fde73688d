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
    link.pinned.take_if(|_| state.tab.get() != Tab::Entailment);
    if let Some([premise, _]) = link.texts.as_mut().filter(|_| state.tab.get() == Tab::Grammar) {
        premise.clear();
    }
    format!("{}#{}", history::page_address(), fields(link).to_string())
}

/// Takes the state from the tab or the address, now and after Back or Forward, and has the tab keep it.
pub fn follow_history(state: State) {
    arrive(state);
    window_event_listener(ev::popstate, move |_| arrive(state));
    Effect::new(move || {
        let fields = fields(whole(state));
        if state.is_presenting.get() {
            fields.append(PRESENTING, "");
        }
        for (name, text) in DRAFTS.into_iter().zip(state.drafts()) {
            fields.append(name, &text.read());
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
    for (name, text) in DRAFTS.into_iter().zip(state.drafts()) {
        text.set(fields.get(name).unwrap_or_default());
    }
    take(state, &fields);
}

fn take(state: State, fields: &UrlSearchParams) {
    let Some(link) = Link::read(|name| fields.get(name)) else { return };
    state.link_flaw.set(link.as_ref().err().copied());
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
