//! The files of the Label task: that of the texts, with its sheet and its column, and a saved labeller.

use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::page::browser::locale::{t, worded};
use crate::page::connection::loading::Waiting;
use crate::page::files::{EncodingChoice, FileLine};
use crate::page::form::take_files;
use crate::page::store::Store;
use crate::state::label::LabelEvent;
use crate::state::label::running::LabelAsk;

/// In bytes. A labeller of a thousand choices is smaller.
const LARGEST_LABELLER: f64 = 40e6;

#[component]
pub fn ChosenFile(store: Store) -> impl IntoView {
    let name = store.watch(|state| state.label.file().map(|file| file.attachment.name.clone()));
    let place =
        store.watch(|state| state.label.file().map(|it| it.place.clone()).unwrap_or_default());
    // While the file is read again, its lists stay, and so does the focus in them.
    let lists = Memo::new(move |before: Option<&(Option<String>, [Vec<String>; 2])>| {
        let read = store
            .read(|state| state.label.texts().map(|it| [it.sheets.clone(), it.header.clone()]));
        let before = before.filter(|(own, _)| *own == name.get()).map(|(_, lists)| lists.clone());
        (name.get(), read.or(before).unwrap_or_default())
    });
    let [sheets, columns] = [0, 1].map(|list| Memo::new(move |_| lists.read().1[list].clone()));
    let notes = store.watch(|state| {
        Vec::from_iter(state.label.texts().into_iter().flat_map(|it| &it.notes).map(worded))
            .join(" ")
    });
    let is_reading = store.watch(|state| matches!(state.label.wanted(), Some((_, LabelAsk::Read))));
    let send =
        move |event: fn(String) -> LabelEvent| Callback::new(move |it| store.send(event(it)));
    move || {
        let name = name.get()?;
        Some(view! {
            <div class="files"><FileLine name bytes=None remove=Callback::new(move |()| store.send(LabelEvent::ChooseFile(None))) /></div>
            <div class="row small">
                <Names id="text-sheet" title=t("sheet") names=sheets chosen=Memo::new(move |_| place.get().sheet) choose=send(LabelEvent::ChooseSheet) />
                <Names id="text-column" title=t("text-column") names=columns chosen=Memo::new(move |_| place.get().column) choose=send(LabelEvent::ChooseColumn) />
                <Show when=move || sheets.read().is_empty()>
                    <EncodingChoice chosen=Memo::new(move |_| place.get().encoding) choose=send(LabelEvent::SetEncoding) />
                </Show>
                <span id="columns-taken" class="hint">{notes}</span>
                <Show when=move || is_reading.get()><Waiting text=t("reading-file") /></Show>
            </div>
        })
    }
}

/// A list to choose from, where there is a choice. A column whose name does not tell it from the others goes by its number.
#[component]
fn Names(
    id: &'static str,
    title: &'static str,
    names: Memo<Vec<String>>,
    chosen: Memo<String>,
    choose: Callback<String>,
) -> impl IntoView {
    let options = move || {
        let names = names.get();
        let option = |(name, number): (&String, usize)| {
            let is_clear =
                !name.trim().is_empty() && names.iter().filter(|it| *it == name).count() == 1;
            let value = if is_clear { name.clone() } else { number.to_string() };
            let text = if is_clear { name.clone() } else { format!("{number} {name}") };
            view! { <option value=value.clone() prop:selected=move || *chosen.read() == value>{text}</option> }
        };
        names.iter().zip(1..).map(option).collect_view()
    };
    view! {
        <label class="hint encoding" hidden=move || names.read().len() < 2 && chosen.read().is_empty()>
            {title} " "
            <select id=id on:change:target=move |event| choose.run(event.target().value())>
                <option value="" prop:selected=move || chosen.read().is_empty()>{t("found-by-itself")}</option>
                {options}
            </select>
        </label>
    }
}

#[component]
pub fn SavedLabeller(store: Store) -> impl IntoView {
    let name = store.watch(|state| state.label.opened_name().map(str::to_owned));
    let open = move |file: web_sys::File| {
        spawn_local(async move {
            let bytes = match file.size() <= LARGEST_LABELLER {
                true => JsFuture::from(file.array_buffer()).await.ok(),
                false => None,
            };
            let bytes = bytes.map(|bytes| Uint8Array::new(&bytes).to_vec()).unwrap_or_default();
            store.send(LabelEvent::OpenLabeller(Some((file.name(), bytes))));
        });
    };
    let close = Callback::new(move |()| store.send(LabelEvent::OpenLabeller(None)));
    view! {
        <label class="drop-area">
            <input id="labeller-file" type="file" on:change:target=move |event| take_files(&event.target()).into_iter().for_each(open) />
            {t("open-labeller")}
        </label>
        {move || name.get().map(|name| view! { <div id="opened-labeller" class="files"><FileLine name bytes=None remove=close /></div> })}
    }
}
