//! A section that is folded away, and drawn when it is first opened.

use leptos::prelude::*;

use super::parts::{LatePart, Part, Parts};
use crate::protocol::link::Tab;

/// Once opened, its content stays, so that closing it loses no work.
#[component]
pub fn Fold(id: &'static str, title: &'static str, part: Part, parts: Parts) -> impl IntoView {
    let was_opened = RwSignal::new(false);
    let suits_task = move || {
        matches!(
            (parts.state.tab.get(), part),
            (Tab::Entailment, _)
                | (Tab::Portuguese, Part::MyPairs)
                | (Tab::Grammar, Part::OwnModel)
        )
    };
    view! {
        <details id=id class="fold" hidden=move || !suits_task() on:toggle=move |_| was_opened.set(true)>
            <summary>{title}</summary>
            <Show when=move || was_opened.get()><LatePart part parts /></Show>
        </details>
    }
}
