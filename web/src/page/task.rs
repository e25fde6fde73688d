//! The switch between the page's tasks.

use leptos::prelude::*;

use super::browser::locale::t;
use super::parts::{LatePart, Part, Parts};
use super::store::Store;
use crate::state::bench::BenchEvent;
use crate::state::tab::Tab;

impl Tab {
    fn title(self) -> &'static str {
        [t("tab-entailment"), t("tab-similarity"), t("tab-grammar"), t("tab-check"), t("tab-label")]
            [self as usize]
    }

    /// Calls `start` when one of `tabs` is first opened.
    pub fn on_first_opening(tabs: &'static [Self], store: Store, start: impl Fn() + 'static) {
        let was_opened =
            Memo::new(move |before| before == Some(&true) || tabs.contains(&store.tab.get()));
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
pub fn TaskSwitch(store: Store) -> impl IntoView {
    let tab = store.tab;
    let open = move |own: Tab| {
        if own != tab.get() {
            store.navigate(BenchEvent::OpenTask(own));
        }
    };
    let button = move |own: Tab| {
        view! {
            <button type="button" data-task=own.name() aria-pressed=move || (tab.get() == own).to_string() on:click=move |_| open(own)>
                {own.title()}
            </button>
        }
    };
    view! { <div class="tasks" role="group" aria-label=t("task")>{Tab::ALL.map(button)}</div> }
}

/// A task with boxes of its own. Once opened it stays, so that a visit to another loses no work.
#[component]
pub fn TaskPanel(own: Tab, store: Store, part: Part, parts: Parts) -> impl IntoView {
    let was_opened = Memo::new(move |before| before == Some(&true) || store.tab.get() == own);
    view! {
        <div id=own.name() class="stack" hidden=move || store.tab.get() != own>
            <Show when=move || was_opened.get()><LatePart part parts /></Show>
        </div>
    }
}
