//! The screen as the fragment of a link, which a browser sends to no server, and as an entry of the tab's history.

use leptos::ev;
use leptos::prelude::*;
use sequitur::models::ModelId;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;

use super::browser::history;
use super::browser::stored::{self, CHECK_BOXES, LABEL_BOXES};
use super::store::Store;
use crate::state::bench::{Bench, BenchEvent, Screen};
use crate::state::link::{Link, with_safe_end};
use crate::state::tab::Tab;

/// These are among the fields of an entry, and never in a link.
const PRESENTING: &str = "presenting";
const PINNED_BY_HAND: &str = "pinned-by-hand";

fn whole(Screen { tab, texts, pinned, place, model, .. }: Screen) -> Link {
    Link { tab: Some(tab), texts: Some(texts), pinned, place, model }
}

fn fields(link: Link) -> UrlSearchParams {
    let fields = UrlSearchParams::new().unwrap_throw();
    link.fields().iter().for_each(|(name, value)| fields.append(name, value));
    fields
}

/// It has no text that is out of sight. The `leader` is the encoder that heads the tasks in English.
pub fn link(store: Store, leader: ModelId) -> String {
    let tab = store.tab.get();
    let mut link = whole(store.read(|state| state.screen.clone()));
    link.model = Tab::ENGLISH.contains(&tab).then_some(leader);
    link.pinned.take_if(|_| tab != Tab::Entailment || store.is_guessing.get());
    if let Some([premise, _]) = link.texts.as_mut().filter(|_| tab == Tab::Grammar) {
        premise.clear();
    }
    format!("{}#{}", history::page_address(), with_safe_end(fields(link).to_string().into()))
}

/// Takes the screen from the tab or the address, now and after Back or Forward, and has the tab keep it.
pub fn follow_history(store: Store) {
    // A new visit may be that of the next person at this computer.
    if stored::left_in_tab(&history::entry()).is_none() {
        stored::forget_work(|_| true);
        [CHECK_BOXES, LABEL_BOXES].into_iter().for_each(|names| _ = stored::take_boxes(names));
    }
    if !store.restore::<Bench>() {
        store
            .send(BenchEvent::Show(store.peek(|state| state.examples(Tab::Entailment))[0].texts()));
    }
    arrive(store);
    window_event_listener(ev::popstate, move |_| arrive(store));
    Effect::new(move |before: Option<Screen>| {
        let screen = store.read(|state| state.screen.clone());
        let entry = history::entry();
        if before.as_ref() != Some(&screen) || stored::left_in_tab(&entry).is_none() {
            let fields = fields(whole(screen.clone()));
            let flags =
                [(PRESENTING, screen.is_presenting), (PINNED_BY_HAND, screen.is_pinned_by_hand)];
            flags
                .into_iter()
                .filter(|&(_, is_set)| is_set)
                .for_each(|(name, _)| fields.append(name, ""));
            stored::leave_in_tab(&entry, &String::from(fields.to_string()));
        }
        screen
    });
}

fn arrive(store: Store) {
    let kept = stored::left_in_tab(&history::entry());
    let fragment = window().location().hash().unwrap_or_default();
    let fields =
        UrlSearchParams::new_with_str(kept.as_deref().unwrap_or(fragment.trim_start_matches('#')))
            .unwrap_throw();
    match (Link::read(|name| fields.get(name)), kept) {
        (Some(Ok(Link { tab, texts: Some(texts), pinned, place, model })), Some(_)) => {
            store.send(BenchEvent::Return(Screen {
                tab: tab.unwrap_or_default(),
                texts,
                pinned,
                is_pinned_by_hand: fields.has(PINNED_BY_HAND),
                place,
                is_presenting: fields.has(PRESENTING),
                model,
            }));
        }
        (Some(link), _) => store.send(BenchEvent::FollowLink(link)),
        (None, _) => {}
    }
}
