//! A student's own list of pairs, kept in the browser and handed in as a file.

use std::mem::replace;

use leptos::ev;
use leptos::prelude::*;
use sequitur::corpus::spreadsheet::to_csv;
use web_sys::MouseEvent;

use crate::page::browser::download::download;
use crate::page::browser::locale::{label_words, t};
use crate::page::browser::stored::{self, PAIRS};
use crate::page::form::show_pair;
use crate::page::store::Store;
use crate::state::notebook::{KeptPair, LABELS, Notebook, NotebookEvent};

/// The most milliseconds between the halves of a double click.
const DOUBLE_CLICK: f64 = 1000.0;

/// `None` if what is stored cannot be read, in which case it is left as it is.
fn load() -> Option<Vec<KeptPair>> {
    stored::get(PAIRS).map_or(Some(Vec::new()), |text| serde_json::from_str(&text).ok())
}

#[component]
pub fn MyPairs(store: Store) -> impl IntoView {
    store.restore::<Notebook>();
    store.send(NotebookEvent::Load(load().unwrap_or_default()));
    let pairs = store.watch(|state| state.notebook.pairs.clone());
    let is_lost = RwSignal::new(false);
    // The second half of a double click may land on a button that has moved up. A browser also counts
    // on from a tap just before, on whatever stood in that place, so its count alone does not tell.
    let last_click = StoredValue::new(f64::MIN);
    let is_repeated = move |click: &MouseEvent| {
        let pause =
            click.time_stamp() - replace(&mut *last_click.write_value(), click.time_stamp());
        click.detail() > 1 && pause < DOUBLE_CLICK
    };
    // Another tab may change the list.
    window_event_listener(ev::storage, move |_| {
        _ = load().filter(|_| !is_lost.get()).map(|list| store.send(NotebookEvent::Load(list)))
    });
    let change = move |click: MouseEvent, event: NotebookEvent| {
        if !is_repeated(&click) {
            store.send(event);
            let text = serde_json::to_string(&pairs.get_untracked()).unwrap_or_default();
            is_lost.set(load().is_none() || !stored::set(PAIRS, &text));
        }
    };
    let is_blank = move || store.texts.get().iter().any(|text| text.trim().is_empty());
    let export = move |_| {
        let header = ["premise", "hypothesis", "label", "note"].map(str::to_owned).into();
        let rows = pairs
            .get()
            .into_iter()
            .map(|kept| vec![kept.premise, kept.hypothesis, kept.label, kept.note]);
        download("my-pairs.csv", &to_csv([header].into_iter().chain(rows)));
    };
    let item = move |(index, kept): (usize, KeptPair)| {
        let texts = kept.texts();
        let open = move |_| {
            show_pair(store, texts.clone());
            store.send(NotebookEvent::Open(index));
        };
        let KeptPair { premise, hypothesis, label, note } = kept;
        view! {
            <li>
                <p>{premise} <br /> <b>"∴ "</b> {hypothesis}</p>
                <div class="row small">
                    <span class="chip" data-label=label.clone()>{label_words(&label)}</span>
                    <span class="hint">{note}</span>
                    <button type="button" on:click=open>{t("open")}</button>
                    <button type="button" class="remove" on:click=move |click| change(click, NotebookEvent::Remove(index))>{t("remove")}</button>
                </div>
            </li>
        }
    };
    view! {
        <p class="hint">{t("my-pairs-hint")}</p>
        <div class="row">
            <label>{t("your-label")} " "
                <select prop:value=store.watch(|state| state.notebook.label.clone().unwrap_or(LABELS[0].to_owned())) on:change:target=move |event| store.send(NotebookEvent::ChooseLabel(event.target().value()))>
                    {LABELS.map(|name| view! { <option value=name>{label_words(name)}</option> })}
                </select>
            </label>
            <label>{t("your-note")} " " <input id="note" spellcheck="false" prop:value=store.watch(|state| state.notebook.note.clone()) on:input:target=move |event| store.send(NotebookEvent::TypeNote(event.target().value())) /></label>
            <button type="button" id="keep" class="primary" disabled=is_blank on:click=move |click| change(click, NotebookEvent::Keep)>{t("keep")}</button>
            <button type="button" id="hand-in" disabled=move || pairs.read().is_empty() on:click=export>{t("hand-in")}</button>
        </div>
        <Show when=move || is_lost.get()>
            <p class="notice" role="alert">{t("list-lost")}</p>
        </Show>
        <ul class="pairs">{move || pairs.get().into_iter().enumerate().map(item).collect_view()}</ul>
        <div class="row small" hidden=move || store.read(|state| state.notebook.undone.is_empty())>
            <button type="button" id="undo" on:click=move |click| change(click, NotebookEvent::Undo)>{t("undo-removal")}</button>
        </div>
    }
}
