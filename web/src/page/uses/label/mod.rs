//! The Label task: choices, and texts that are pasted or in a file.

mod figures;
mod file;
mod keys;
mod result;
mod row;
mod saving;
mod work;

use std::sync::LazyLock;

use file::{ChosenFile, SavedLabeller};
use leptos::prelude::*;
use result::LabelledView;
use serde::Deserialize;
use web_sys::{DragEvent, File};

use super::controls::{Controls, RunStatus};
use crate::page::browser::locale::t;
use crate::page::browser::stored;
use crate::page::connection::workers::Workers;
use crate::page::files::DropArea;
use crate::page::form::{Examples, dropped_files};
use crate::page::store::Store;
use crate::protocol::EngineChoice;
use crate::state::State;
use crate::state::label::running::LabelAsk;
use crate::state::label::{CHOICES, Label, LabelEvent, PASTED};

#[derive(Deserialize)]
struct LabelExample {
    title: String,
    choices: String,
    texts: String,
}

static EXAMPLES: LazyLock<Vec<(String, [String; 2])>> = LazyLock::new(|| {
    let all: Vec<LabelExample> =
        serde_json::from_str(include_str!("../../../../../static/examples-label.json"))
            .expect("the examples are valid");
    all.into_iter().map(|it| (it.title, [it.choices, it.texts])).collect()
});

fn status(State { label, .. }: &State) -> RunStatus {
    let [done, all] = label.progress();
    let models = match label.is_precomputed {
        true => label.models.clone(),
        false => label.needed_models().into_iter().filter(|_| label.run.is_running).collect(),
    };
    RunStatus {
        is_running: label.run.is_running,
        progress: [done, all],
        can_go_on: done > 0 && done < all && !label.is_precomputed && !label.has_new_question(),
        models: models.into_iter().collect(),
        awaits_example: matches!(label.wanted(), Some((_, LabelAsk::Example(_)))),
        is_precomputed: label.is_precomputed,
        // One that is being corrected is not started again.
        is_example: label.aside.is_example(&label.draft) && label.examples_taught() == 0,
        problem: label.run.problem.clone(),
    }
}

#[component]
pub fn LabelView(store: Store, workers: Workers, engine: RwSignal<EngineChoice>) -> impl IntoView {
    let show =
        move |index: usize| store.send(LabelEvent::ShowExample(index, EXAMPLES[index].1.clone()));
    if !store.restore::<Label>() {
        match stored::take_boxes(stored::LABEL_BOXES) {
            Some(texts) => texts
                .into_iter()
                .enumerate()
                .for_each(|(side, text)| store.send(LabelEvent::Type(side, text))),
            None => show(0),
        }
    }
    work::run(store, workers, engine);
    let texts = store.watch(|state| state.label.draft.texts.clone());
    let has_file = store.watch(|state| state.label.file().is_some());
    let of_lesson = store.watch(|state| state.bench.example.clone());
    Effect::new(move || {
        let title = of_lesson.get();
        let index = EXAMPLES.iter().position(|(own, _)| Some(own) == title.as_ref());
        let is_other =
            |&at: &usize| texts.get_untracked() != EXAMPLES[at].1 || has_file.get_untracked();
        index.filter(is_other).into_iter().for_each(show);
    });
    let open = move |files: Vec<File>| {
        let Some(file) = files.into_iter().next() else { return };
        let in_use = store.peek(|State { label, .. }| {
            label.aside.files().chain(label.file()).map(|it| it.attachment.number).collect()
        });
        store.send(LabelEvent::ChooseFile(Some(store.attach::<Label>(file, in_use))));
    };
    let text_box = move |id: &'static str, [title, hint]: [&'static str; 2], side: usize| {
        view! {
            <label for=id>{title} <span class="hint">{hint}</span></label>
            <textarea
                id=id
                rows=5
                spellcheck="false"
                hidden=move || side == PASTED && has_file.get()
                prop:value=move || texts.read()[side].clone()
                on:input:target=move |event| store.send(LabelEvent::Type(side, event.target().value()))
            ></textarea>
        }
    };
    view! {
        <div class="columns form" hidden=move || of_lesson.read().is_some() on:dragover=|event| event.prevent_default() on:drop=move |event: DragEvent| open(dropped_files(&event))>
            <div>
                {text_box("choices", [t("choices"), t("choices-hint")], CHOICES)}
                <label class="hint">
                    <input
                        id="multiple"
                        type="checkbox"
                        disabled=store.watch(|state| state.label.opened_name().is_some())
                        prop:checked=store.watch(|state| state.label.is_multiple)
                        on:change:target=move |event| store.send(LabelEvent::SetMultiple(event.target().checked()))
                    />
                    {t("several-labels")}
                </label>
                <Examples
                    texts
                    examples=Signal::stored(EXAMPLES.clone())
                    show=Callback::new(show)
                    can_bring_back=store.watch(|State { label, .. }| label.aside.can_bring_back(&label.draft))
                    bring_back=Callback::new(move |()| store.send(LabelEvent::BringBack))
                />
                <SavedLabeller store />
            </div>
            <div>
                {text_box("texts", [t("texts"), t("texts-hint")], PASTED)}
                <DropArea id="texts-file" words=[t("drop-texts"), t("drop-texts-hint")] open=Callback::new(open) />
                <ChosenFile store />
            </div>
        </div>
        <Controls
            status=store.watch(status)
            workers
            title=t("label-them")
            start=Callback::new(move |()| store.send(LabelEvent::Start))
            stop=Callback::new(move |()| store.send(LabelEvent::Stop))
        />
        <LabelledView store />
    }
}
