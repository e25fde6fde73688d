//! The two text boxes, and the examples that fill them.

use leptos::prelude::*;
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

use super::examples::Example;
use crate::page::browser::history;
use crate::page::browser::locale::{named, t};
use crate::protocol::link::Tab;

/// What a task's two boxes hold.
pub type Boxes = [RwSignal<String>; 2];

#[derive(Clone, Copy)]
pub struct Texts {
    pub premise: RwSignal<String>,
    pub hypothesis: RwSignal<String>,
}

impl Texts {
    pub fn get(self) -> [String; 2] {
        [self.premise.get(), self.hypothesis.get()]
    }

    pub fn set(self, [premise, hypothesis]: [String; 2]) {
        self.premise.set(premise);
        self.hypothesis.set(hypothesis);
    }

    /// Fills the boxes from further down the page, and brings them into view.
    pub fn show(self, texts: [String; 2]) {
        history::push();
        self.set(texts);
        document().get_element_by_id("bench").inspect(|bench| bench.scroll_into_view());
    }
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

/// Buttons that fill the `boxes`, and one that brings back what the visitor had in them.
#[component]
pub fn Examples(
    boxes: Boxes,
    /// Each one's title and texts.
    examples: Signal<Vec<(String, [String; 2])>>,
    /// It is told whether the texts that the boxes got are the visitor's.
    on_fill: Callback<bool>,
) -> impl IntoView {
    let typed = move || boxes.map(|text| text.get());
    let fill = move |texts: [String; 2], is_own: bool| {
        boxes.into_iter().zip(texts).for_each(|(text, new)| text.set(new));
        on_fill.run(is_own);
    };
    let own = RwSignal::new(None);
    let button = move |(title, texts): (String, [String; 2])| {
        let texts = StoredValue::new(texts);
        let show = move |_| {
            if examples.read().iter().all(|(_, example)| *example != typed()) {
                own.set(Some(typed()));
            }
            fill(texts.get_value(), false);
        };
        let is_shown = move || (typed() == *texts.read_value()).to_string();
        view! { <button type="button" aria-pressed=is_shown on:click=show>{named("example", &title)}</button> }
    };
    let bring_back = move |_| _ = own.try_update(Option::take).flatten().map(|own| fill(own, true));
    view! {
        <div class="examples" role="group" aria-label=t("examples")>
            {move || examples.get().into_iter().map(button).collect_view()}
        </div>
        <button type="button" class="own-texts small" hidden=move || own.read().is_none() on:click=bring_back>{t("own-texts")}</button>
    }
}

#[component]
pub fn Form(texts: Texts, tab: RwSignal<Tab>) -> impl IntoView {
    let titled = |example: &Example| (example.title.clone(), example.texts());
    let examples = Signal::derive(move || tab.get().examples().iter().map(titled).collect());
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
            <div hidden=move || tab.get() == Tab::Grammar><TextBox id="premise" label=first rows=4 text=texts.premise /></div>
            <TextBox id="hypothesis" label=second rows=2 text=texts.hypothesis />
            <Examples boxes=[texts.premise, texts.hypothesis] examples on_fill=Callback::new(|_| history::push()) />
        </div>
    }
}

#[component]
fn TextBox(
    id: &'static str,
    /// Its name, and a hint.
    label: Signal<[&'static str; 2]>,
    rows: u32,
    text: RwSignal<String>,
) -> impl IntoView {
    // Some browsers check spelling on their maker's servers.
    view! {
        <label for=id>{move || label.get()[0]} <span class="hint">{move || label.get()[1]}</span></label>
        <textarea id=id rows=rows spellcheck="false" bind:value=text></textarea>
    }
}
