//! What every task has for files: a place to drop them, their names and sizes, and the choice of their encoding.

use leptos::prelude::*;
use web_sys::{DragEvent, File};

use super::browser::locale::{is_portuguese, say, t};
use super::form::{dropped_files, take_files};

/// Each one's name in the standard, and what it is shown as.
const ENCODINGS: [[&str; 2]; 9] = [
    ["", "UTF-8"],
    ["windows-1252", "Windows-1252 (Excel, ANSI)"],
    ["windows-1250", "Windows-1250"],
    ["windows-1251", "Windows-1251"],
    ["utf-16le", "UTF-16"],
    ["shift_jis", "Shift JIS"],
    ["gbk", "GBK"],
    ["big5", "Big5"],
    ["euc-kr", "EUC-KR"],
];

/// A click or a key opens the browser's own chooser, whose button is not shown.
#[component]
pub fn DropArea(
    id: &'static str,
    /// What to drop, and a hint.
    words: [&'static str; 2],
    #[prop(optional)] multiple: bool,
    open: Callback<Vec<File>>,
) -> impl IntoView {
    let is_over = RwSignal::new(false);
    let hover = move |event: DragEvent| {
        event.prevent_default();
        is_over.set(true);
    };
    let on_drop = move |event: DragEvent| {
        event.stop_propagation();
        is_over.set(false);
        open.run(dropped_files(&event));
    };
    view! {
        <label class="drop-area" class:over=is_over on:dragover=hover on:dragleave=move |_| is_over.set(false) on:drop=on_drop>
            <input id=id type="file" multiple=multiple on:change:target=move |event| open.run(take_files(&event.target())) />
            <span>{words[0]}</span> " " <span class="hint">{words[1]}</span>
        </label>
    }
}

/// A file's name and any size, with a button that removes it.
#[component]
pub fn FileLine(name: String, bytes: Option<u64>, remove: Callback<()>) -> impl IntoView {
    view! {
        <div class="file-line">
            <span class="name">{name.clone()}</span> " " <span class="hint">{bytes.map(size)}</span>
            <button type="button" class="remove" aria-label=say!("remove-file", name = &name) on:click=move |_| remove.run(())>"×"</button>
        </div>
    }
}

fn size(bytes: u64) -> String {
    let text = match bytes {
        ..1000 => format!("{bytes} B"),
        1000..999_500 => format!("{} kB", (bytes + 500) / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    };
    if is_portuguese() { text.replace('.', ",") } else { text }
}

#[component]
pub fn EncodingChoice(chosen: Memo<String>, choose: Callback<String>) -> impl IntoView {
    let option = move |[name, title]: [&'static str; 2]| {
        view! { <option value=name prop:selected=move || *chosen.read() == name>{title}</option> }
    };
    view! {
        <label class="hint encoding">
            {t("encoding")} " "
            <select name="encoding" on:change:target=move |event| choose.run(event.target().value())>{ENCODINGS.map(option)}</select>
        </label>
    }
}
