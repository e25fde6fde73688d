//! A student's own list of pairs, kept in the browser and handed in as a file.

use std::mem::replace;

use leptos::ev;
use leptos::prelude::*;
use sequitur::corpus::spreadsheet::to_csv;
use serde::{Deserialize, Serialize};
use web_sys::MouseEvent;

use crate::page::browser::download::download;
use crate::page::browser::locale::{label_words, t};
use crate::page::browser::stored::{self, PAIRS};
use crate::page::input::form::Texts;

/// The most milliseconds between the halves of a double click.
const DOUBLE_CLICK: f64 = 1000.0;

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    premise: String,
    hypothesis: String,
    /// The student's.
    label: String,
    note: String,
}

/// `None` if what is stored cannot be read, in which case it is left as it is.
fn load() -> Option<Vec<Kept>> {
    stored::get(PAIRS).map_or(Some(Vec::new()), |text| serde_json::from_str(&text).ok())
}

#[component]
pub fn MyPairs(texts: Texts) -> impl IntoView {
    let pairs = RwSignal::new(load().unwrap_or_default());
    let is_lost = RwSignal::new(false);
    let label = RwSignal::new("entailment".to_owned());
    let note = RwSignal::new(String::new());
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
        _ = load().filter(|_| !is_lost.get()).map(|list| pairs.set(list))
    });
    let save = move || {
        let text = serde_json::to_string(&*pairs.read()).unwrap_or_default();
        is_lost.set(load().is_none() || !stored::set(PAIRS, &text));
    };
    // A pair is in the list once, so keeping it again edits its label and its note.
    let put = move |place: usize, new: Kept| {
        pairs.update(|pairs| {
            let is_same =
                |old: &Kept| old.premise == new.premise && old.hypothesis == new.hypothesis;
            match pairs.iter().position(is_same) {
                Some(old) => pairs[old] = new,
                None => pairs.insert(place.min(pairs.len()), new),
            }
        });
        save();
    };
    let keep = move |event: MouseEvent| {
        if !is_repeated(&event) {
            let [premise, hypothesis] = texts.get();
            put(usize::MAX, Kept { premise, hypothesis, label: label.get(), note: note.get() });
            note.set(String::new());
        }
    };
    let is_blank = move || texts.get().iter().any(|text| text.trim().is_empty());
    // Each with the place that it had.
    let removed = RwSignal::new(Vec::<(usize, Kept)>::new());
    let undo = move || {
        let last = removed.write().pop();
        last.into_iter().for_each(|(place, kept)| put(place, kept));
    };
    let export = move |_| {
        let header = ["premise", "hypothesis", "label", "note"].map(str::to_owned).into();
        let rows = pairs
            .get()
            .into_iter()
            .map(|kept| vec![kept.premise, kept.hypothesis, kept.label, kept.note]);
        download("my-pairs.csv", &to_csv([header].into_iter().chain(rows)));
    };
    let item = move |(index, kept): (usize, Kept)| {
        let own = kept.clone();
        let open = move |_| {
            texts.show([own.premise.clone(), own.hypothesis.clone()]);
            label.set(own.label.clone());
            note.set(own.note.clone());
        };
        let remove = move |event: MouseEvent| {
            if !is_repeated(&event) {
                let kept = pairs.write().remove(index);
                removed.write().push((index, kept));
                save();
            }
        };
        let Kept { premise, hypothesis, label, note } = kept;
        view! {
            <li>
                <p>{premise} <br /> <b>"∴ "</b> {hypothesis}</p>
                <div class="row small">
                    <span class="chip" data-label=label.clone()>{label_words(&label)}</span>
                    <span class="hint">{note}</span>
                    <button type="button" on:click=open>{t("open")}</button>
                    <button type="button" class="remove" on:click=remove>{t("remove")}</button>
                </div>
            </li>
        }
    };
    view! {
        <p class="hint">{t("my-pairs-hint")}</p>
        <div class="row">
            <label>{t("your-label")} " "
                <select prop:value=move || label.get() on:change:target=move |event| label.set(event.target().value())>
                    {["entailment", "neutral", "contradiction"].map(|name| view! { <option value=name>{label_words(name)}</option> })}
                </select>
            </label>
            <label>{t("your-note")} " " <input id="note" spellcheck="false" bind:value=note /></label>
            <button type="button" id="keep" class="primary" disabled=is_blank on:click=keep>{t("keep")}</button>
            <button type="button" id="hand-in" disabled=move || pairs.read().is_empty() on:click=export>{t("hand-in")}</button>
        </div>
        <Show when=move || is_lost.get()>
            <p class="notice" role="alert">{t("list-lost")}</p>
        </Show>
        <ul class="pairs">{move || pairs.get().into_iter().enumerate().map(item).collect_view()}</ul>
        <div class="row small" hidden=move || removed.read().is_empty()>
            <button type="button" id="undo" on:click=move |event: MouseEvent| if !is_repeated(&event) { undo() }>{t("undo-removal")}</button>
        </div>
    }
}
