//! The answer with its question, or the log that takes their place.

use leptos::prelude::*;
use sequitur::uses::check::CheckedSentence;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::marked_box::{Mark, MarkedBox};
use super::opening::Opener;
use super::report::report_words;
use crate::page::browser::locale::{say, t, worded};
use crate::page::files::{DropArea, FileLine};
use crate::page::store::Store;
use crate::state::State;
use crate::state::check::{ANSWER, Check, CheckEvent};

/// A mark for each stretch of a `sentence` that is, or is not, among its faulty words.
fn marks_of(sentence: &CheckedSentence, is_chosen: bool) -> Vec<Mark> {
    let Some(label) = sentence.label else { return Vec::new() };
    let places = Vec::from_iter(sentence.start..sentence.end);
    let mark = |run: &[usize]| Mark {
        range: run[0]..run[0] + run.len(),
        label: label.name(),
        is_chosen,
        is_fault: sentence.has_fault_at(run[0]),
    };
    places
        .chunk_by(|&one, &next| sentence.has_fault_at(one) == sentence.has_fault_at(next))
        .map(mark)
        .collect()
}

fn marks(State { check, .. }: &State) -> Vec<Mark> {
    let chosen = check.chosen_row();
    check
        .sentences()
        .iter()
        .enumerate()
        .flat_map(|(row, it)| marks_of(it, chosen == Some(row)))
        .collect()
}

/// The answer as HTML, once it has been checked, if its Markdown would show as more than paragraphs.
fn formatted(check: &Check) -> Option<String> {
    let formatted = check.formatted().filter(|it| !it.is_plain())?;
    let html = formatted.html(&check.sentences(), &report_words());
    let chosen =
        check.chosen_row().map(|row| format!("<span class=\"sentence\" data-row=\"{row}\""));
    Some(chosen.iter().fold(html, |html, span| html.replace(span, &format!("{span} data-chosen"))))
}

#[component]
pub fn AnswerView(store: Store, opener: Opener) -> impl IntoView {
    let open = Callback::new(move |files| opener.open(files, ANSWER));
    let html = store.watch(|state| formatted(&state.check));
    let is_editing = store.watch(|state| state.check.is_editing);
    let is_formatted = move || html.read().is_some() && !is_editing.get();
    let edit = move |is_editing: bool| {
        store.send(CheckEvent::Edit(is_editing));
        request_animation_frame(move || {
            let area = document().get_element_by_id("answer").filter(|_| is_editing);
            area.inspect(|area| _ = area.unchecked_ref::<HtmlElement>().focus());
        });
    };
    let choose = move |row: Option<usize>| {
        row.into_iter().for_each(|row| store.send(CheckEvent::Choose(row)))
    };
    let point = move |at: usize| {
        choose(store.peek(|state| {
            state.check.sentences().iter().position(|it| (it.start..=it.end).contains(&at))
        }));
    };
    let on_click = move |event: MouseEvent| {
        let span = event_target::<Element>(&event).closest("[data-row]").ok().flatten();
        choose(span.and_then(|span| span.get_attribute("data-row")?.parse().ok()));
    };
    let has_log = store.watch(|state| state.check.log.is_some());
    view! {
        <div class="form" hidden=has_log>
            <label for="question">{t("question")} <span class="hint">{t("question-hint")}</span></label>
            <textarea
                id="question"
                rows=1
                spellcheck="false"
                prop:value=store.watch(|state| state.check.draft.question.clone())
                on:input:target=move |event| store.send(CheckEvent::Ask(event.target().value()))
            ></textarea>
            <div class="heading">
                <label for="answer">{t("answer")} <span class="hint">{t("answer-hint")}</span></label>
                <button type="button" id="edit-answer" class="small" hidden=move || html.read().is_none() on:click=move |_| edit(!is_editing.get())>
                    {move || if is_editing.get() { t("show-formatted") } else { t("edit-answer") }}
                </button>
            </div>
            <div hidden=is_formatted>
                <MarkedBox
                    id="answer"
                    text=store.watch(|state| state.check.draft.texts[ANSWER].clone())
                    marks=store.watch(marks)
                    type_text=Callback::new(move |text| store.send(CheckEvent::Type(ANSWER, text)))
                    point=Callback::new(point)
                    open
                />
            </div>
            <div
                id="formatted"
                class="answer"
                hidden=move || !is_formatted()
                inner_html=move || html.get().filter(|_| is_formatted()).unwrap_or_default()
                on:click=on_click
                on:dblclick=move |_| edit(true)
            ></div>
        </div>
        <LogChoices store />
        <DropArea id="answer-file" words=[t("drop-answer"), t("drop-answer-hint")] open />
        {opener.status(ANSWER)}
    }
}

#[component]
fn LogChoices(store: Store) -> impl IntoView {
    let log = store.watch(|State { check, .. }| {
        let log = check.log.as_ref()?;
        let notes = log.file.notes.iter().map(worded);
        let count = say!("log-answers", count = log.file.answers.len());
        let notes = Vec::from_iter([count].into_iter().chain(notes)).join(" ");
        Some((log.name.clone(), log.bytes, notes, log.file.has_sources))
    });
    let uses_sources =
        store.watch(|state| state.check.log.as_ref().is_some_and(|it| it.uses_sources));
    move || {
        let (name, bytes, notes, has_sources) = log.get()?;
        Some(view! {
            <div id="log" class="form">
                <p><b>{t("log")}</b></p>
                <div class="files">
                    <FileLine name bytes=Some(bytes) remove=Callback::new(move |()| store.send(CheckEvent::OpenLog(None))) />
                </div>
                <p class="hint">{notes}</p>
                <label class="hint">
                    <input
                        id="uses-sources"
                        type="checkbox"
                        disabled=!has_sources
                        prop:checked=uses_sources
                        on:change:target=move |event| store.send(CheckEvent::UseSources(event.target().checked()))
                    />
                    {if has_sources { t("log-uses-sources") } else { t("log-needs-sources") }}
                </label>
            </div>
        })
    }
}
