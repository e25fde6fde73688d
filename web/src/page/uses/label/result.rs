//! Labelled texts, a screenful at a time.

use leptos::prelude::*;
use sequitur::uses::label::Labeller;

use super::figures::Figures;
use super::keys;
use super::row::Row;
use super::saving::Saving;
use crate::page::browser::locale::{model_title, say, t};
use crate::page::store::Store;
use crate::protocol::corpus::PAGE;
use crate::state::State;
use crate::state::label::{LabelEvent, Listing};

const LISTINGS: [Listing; 4] =
    [Listing::DoubtfulFirst, Listing::AsGiven, Listing::Changed, Listing::Corrected];

#[component]
pub fn LabelledView(store: Store) -> impl IntoView {
    let has_rows = store.watch(|state| state.label.shown() > 0);
    let rows = store.watch(|state| state.label.rows_on_page());
    let names = store.watch(|state| {
        let choices = state.label.labeller().into_iter().flat_map(Labeller::choices);
        Vec::from_iter(choices.map(|choice| choice.name.clone()))
    });
    let models = store.watch(|state| {
        Vec::from_iter(state.label.models.iter().copied().map(model_title)).join(" + ")
    });
    let is_busy = store.watch(|state| state.label.wanted().is_some());
    let notice = store.watch(move |State { label, .. }| {
        let aside = label.corrections_aside();
        let notices = [
            label.has_new_question().then(|| t("choices-changed").to_owned()),
            (aside > 0).then(|| say!("corrections-aside", count = aside)),
        ];
        let moved =
            label.renamed.iter().map(|(old, new)| say!("corrections-moved", old = old, new = new));
        Vec::from_iter(notices.into_iter().flatten().chain(moved)).join(" ")
    });
    let taught = store.watch(|state| state.label.examples_taught());
    let forget = move |_| {
        if window().confirm_with_message(t("really-forget")).unwrap_or(false) {
            store.send(LabelEvent::ForgetCorrections);
        }
    };
    view! {
        <section id="labelled" class="stack" aria-label=t("texts") hidden=move || !has_rows.get() data-busy=move || is_busy.get().to_string()>
            <div class="row small">
                <span class="hint">{move || (!models.read().is_empty()).then(|| say!("judged-by", model = models.get()))}</span>
                <Saving store />
            </div>
            <p class="notice" role="status" hidden=move || notice.read().is_empty()>{notice}</p>
            <Figures store names />
            <div class="row small">
                <ListingChoice store />
                <span id="taught" class="hint">{move || match taught.get() { 0 => t("click-to-correct").to_owned(), count => say!("corrections-taught", count = count) }}</span>
                <button type="button" id="forget" hidden=move || taught.get() == 0 on:click=forget>{t("forget-corrections")}</button>
            </div>
            <p class="hint keys">{t("review-keys")}</p>
            <ul class="pairs" on:keydown=move |event| _ = keys::press(&event, store)>
                <For each=move || rows.get() key=|&row| row let:row><Row row store names /></For>
            </ul>
            <p class="hint" hidden=move || !rows.read().is_empty()>{t("no-such-rows")}</p>
            <Pages store />
        </section>
    }
}

#[component]
fn ListingChoice(store: Store) -> impl IntoView {
    let chosen = store.watch(|state| state.label.listing);
    let titles = [t("doubtful-first"), t("as-given"), t("changed-rows"), t("corrected-rows")];
    let option = move |at: usize| {
        view! { <option value=at prop:selected=move || chosen.get() == LISTINGS[at]>{titles[at]}</option> }
    };
    let choose =
        move |value: String| Some(LabelEvent::List(*LISTINGS.get(value.parse::<usize>().ok()?)?));
    view! {
        <select id="listing" aria-label=t("rows-to-list") on:change:target=move |event| choose(event.target().value()).into_iter().for_each(|it| store.send(it))>
            {(0..LISTINGS.len()).map(option).collect_view()}
        </select>
    }
}

#[component]
fn Pages(store: Store) -> impl IntoView {
    let count = store.watch(|state| state.label.listed());
    let page = store.watch(|state| state.label.page());
    let first = move || PAGE * page.get();
    let end = move || count.get().min(first() + PAGE);
    view! {
        <div class="row small" hidden=move || count.get() <= PAGE>
            <button type="button" disabled=move || first() == 0 on:click=move |_| store.send(LabelEvent::TurnTo(page.get() - 1))>{t("back")}</button>
            <span>{move || say!("done-of", done = format!("{}–{}", first() + 1, end()), all = count.get())}</span>
            <button type="button" disabled=move || end() == count.get() on:click=move |_| store.send(LabelEvent::TurnTo(page.get() + 1))>{t("next")}</button>
        </div>
    }
}
