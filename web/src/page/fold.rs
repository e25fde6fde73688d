//! A section that is folded away, and drawn when it is first opened.

use leptos::prelude::*;

use super::parts::{LatePart, Part, Parts};
use crate::state::bench::BenchEvent;
use crate::state::tab::Tab;

/// Once opened, its content stays, so that closing it loses no work.
#[component]
pub fn Fold(id: &'static str, title: &'static str, part: Part, parts: Parts) -> impl IntoView {
    let store = parts.store;
    let starts_open = store.peek(|state| state.bench.open_folds.iter().any(|open| open == id));
    let was_opened = RwSignal::new(starts_open);
    let toggle = move |event: web_sys::Event| {
        was_opened.set(true);
        store.send(BenchEvent::Fold(
            id,
            event_target::<web_sys::Element>(&event).has_attribute("open"),
        ));
    };
    let suits_task = move || {
        matches!(
            (parts.store.tab.get(), part),
            (Tab::Entailment, _) | (Tab::Grammar, Part::OwnModel)
        )
    };
    view! {
        <details id=id class="fold" hidden=move || !suits_task() open=starts_open on:toggle=toggle>
            <summary>{title}</summary>
            <Show when=move || was_opened.get()><LatePart part parts /></Show>
        </details>
    }
}
