//! The two text boxes, and the examples that fill them.

use leptos::prelude::*;
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

use super::browser::locale::{named, t};
use super::store::Store;
use crate::state::State;
use crate::state::bench::BenchEvent;
use crate::state::examples::PairExample;
use crate::state::tab::Tab;

/// Fills the boxes from further down the page, and brings them into view.
pub fn show_pair(store: Store, texts: [String; 2]) {
    store.navigate(BenchEvent::Show(texts));
    document().get_element_by_id("bench").inspect(|bench| bench.scroll_into_view());
}

/// The files of a drop, which the browser then does not open. Text is left to drop as it would.
pub fn dropped_files(event: &DragEvent) -> Vec<File> {
    let files = chosen_files(event.data_transfer().and_then(|dropped| dropped.files()));
    if !files.is_empty() {
        event.prevent_default();
    }
    files
}

fn chosen_files(files: Option<FileList>) -> Vec<File> {
    files.map_or_else(Vec::new, |files| {
        (0..files.length()).filter_map(|index| files.get(index)).collect()
    })
}

/// An input's files. It is emptied, so that the same ones can be chosen again.
pub fn take_files(input: &HtmlInputElement) -> Vec<File> {
    let files = chosen_files(input.files());
    input.set_value("");
    files
}

/// Buttons that fill two boxes, and one that brings back what the visitor had in them.
#[component]
pub fn Examples(
    /// What the boxes hold.
    texts: Memo<[String; 2]>,
    /// Each one's title and texts.
    examples: Signal<Vec<(String, [String; 2])>>,
    /// It is given an example's index.
    show: Callback<usize>,
    can_bring_back: Memo<bool>,
    bring_back: Callback<()>,
) -> impl IntoView {
    let button = move |(index, (title, own)): (usize, (String, [String; 2]))| {
        let is_shown = move || (*texts.read() == own).to_string();
        view! { <button type="button" aria-pressed=is_shown on:click=move |_| show.run(index)>{named("example", &title)}</button> }
    };
    view! {
        <div class="examples" role="group" aria-label=t("examples")>
            {move || examples.get().into_iter().enumerate().map(button).collect_view()}
        </div>
        <button type="button" class="own-texts small" hidden=move || !can_bring_back.get() on:click=move |_| bring_back.run(())>{t("own-texts")}</button>
    }
}

#[component]
pub fn Form(store: Store) -> impl IntoView {
    let tab = store.tab;
    let titled = |example: &PairExample| (example.title.clone(), example.texts());
    let examples = Signal::derive(move || store.examples().iter().map(titled).collect());
    let [first, second] = [0, 1].map(|side| {
        Signal::derive(move || match tab.get() {
            Tab::Similarity => {
                [[t("first-text"), ""], [t("second-text"), t("second-text-hint")]][side]
            }
            Tab::Grammar => [t("sentence"), t("sentence-hint")],
            _ => [[t("premise"), t("premise-hint")], [t("hypothesis"), t("hypothesis-hint")]][side],
        })
    });
    view! {
        <div class="form">
            <div hidden=move || tab.get() == Tab::Grammar><TextBox id="premise" label=first rows=4 side=0 store /></div>
            <TextBox id="hypothesis" label=second rows=2 side=1 store />
            <Examples
                texts=store.texts
                examples
                show=Callback::new(move |index: usize| store.navigate(BenchEvent::Show(store.examples()[index].texts())))
                can_bring_back=store.watch(State::can_bring_back_pair)
                bring_back=Callback::new(move |()| store.navigate(BenchEvent::BringBack))
            />
        </div>
    }
}

#[component]
fn TextBox(
    id: &'static str,
    /// Its name, and a hint.
    label: Signal<[&'static str; 2]>,
    rows: u32,
    side: usize,
    store: Store,
) -> impl IntoView {
    // Some browsers check spelling on their maker's servers.
    view! {
        <label for=id>{move || label.get()[0]} <span class="hint">{move || label.get()[1]}</span></label>
        <textarea
            id=id
            rows=rows
            spellcheck="false"
            prop:value=move || store.texts.read()[side].clone()
            on:input:target=move |event| store.send(BenchEvent::Type(side, event.target().value()))
        ></textarea>
    }
}
