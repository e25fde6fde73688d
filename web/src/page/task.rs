//! The switch between the page's tasks.

use leptos::prelude::*;

use super::browser::locale::t;
use super::input::state::State;
use super::parts::{LatePart, Part, Parts};
use crate::protocol::link::Tab;

impl Tab {
    fn title(self) -> &'static str {
        [
            t("tab-entailment"),
            t("tab-similarity"),
            t("tab-portuguese"),
            t("tab-grammar"),
            t("tab-check"),
            t("tab-label"),
        ][self as usize]
    }

    /// Calls `start` when one of `tabs` is first opened.
    pub fn on_first_opening(tabs: &'static [Self], state: State, start: impl Fn() + 'static) {
        let was_opened =
            Memo::new(move |before| before == Some(&true) || tabs.contains(&state.tab.get()));
        // What `start` sets up must outlive the effect's run.
        let owner = Owner::current().expect("it is called in a component");
        Effect::new(move || {
            if was_opened.get() {
                untrack(|| owner.with(&start));
            }
        });
    }
}

#[component]
pub fn TaskSwitch(state: State) -> impl IntoView {
    let State { tab, place, .. } = state;
    Effect::new(move || {
        if place.read().is_some() {
            tab.set(Tab::Entailment);
        }
    });
    let button = move |own: Tab| {
        view! {
            <button type="button" data-task=own.name() aria-pressed=move || (tab.get() == own).to_string() on:click=move |_| state.open_task(own)>
                {own.title()}
            </button>
        }
    };
    view! { <div class="tasks" role="group" aria-label=t("task")>{Tab::ALL.map(button)}</div> }
}

/// A task with boxes of its own. Once opened it stays, so that a visit to another loses no work.
#[component]
pub fn TaskPanel(own: Tab, state: State, part: Part, parts: Parts) -> impl IntoView {
    let was_opened = Memo::new(move |before| before == Some(&true) || state.tab.get() == own);
    view! {
        <div id=own.name() class="stack" hidden=move || state.tab.get() != own>
            <Show when=move || was_opened.get()><LatePart part parts /></Show>
        </div>
    }
}
