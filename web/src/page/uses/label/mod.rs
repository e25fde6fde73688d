//! The Label task: choices, and texts that are pasted or in a file.

mod result;
mod upload;

use std::sync::LazyLock;

use leptos::prelude::*;
use serde::Deserialize;
use web_sys::DragEvent;

use super::job::{Controls, Job, Run};
use crate::page::browser::locale::{say, t, worded};
use crate::page::connection::loading::{Loading, Waiting};
use crate::page::input::form::{Boxes, Examples, dropped_files, take_files};
use crate::protocol::uses::{LabelQuestion, MOST_TEXTS, Texts, UseRequest};
use result::{Labelled, LabelledView};
use upload::Upload;

#[derive(Deserialize)]
struct Example {
    title: String,
    choices: String,
    texts: String,
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../../static/examples-label.json"))
        .expect("the examples are valid")
});

#[component]
pub fn LabelView(job: Job, boxes: Boxes) -> impl IntoView {
    let [choices, pasted] = boxes;
    let is_multiple = RwSignal::new(false);
    let upload = Upload::new();
    let Upload { file, column, .. } = upload;
    let texts = move || match file.get_untracked() {
        Some(_) => upload.texts.get_untracked().unwrap_or(Err(t("not-loaded").to_owned())),
        None => Ok(Texts::pasted(&pasted.get_untracked())),
    };
    let labelled = Labelled::default();
    job.on_start(async move |run: Run| {
        let question = LabelQuestion::typed(&choices.get_untracked(), is_multiple.get_untracked());
        if question.choices.len() < 2 - usize::from(question.is_multiple) {
            return Err(t("label-needs-choices").to_owned());
        }
        let labeller = question.labeller().map_err(|error| worded(&error.to_string()))?;
        let mut texts = texts()?;
        let count = texts.rows.len();
        if !(1..=MOST_TEXTS).contains(&count) {
            return Err(say!("label-needs-texts", most = MOST_TEXTS));
        }
        for (index, row) in texts.rows.iter_mut().enumerate() {
            row.text = row.text.clone().and_then(|text| run.route(index).map(|_| text));
        }
        let all = Vec::from_iter(texts.rows.iter().map(|row| row.text.clone().ok()));
        labelled.begin(labeller, texts, run.models());
        for (index, text) in all.into_iter().enumerate() {
            run.advance(index, count);
            labelled.add(match text {
                Some(text) => Some(
                    run.ask(index, UseRequest::Label { text, question: question.clone() }).await?,
                ),
                None => None,
            });
        }
        run.advance(count, count);
        Ok(())
    });
    // What the results are of. Beside other texts they would mislead.
    let given = move || (file.get(), column.get(), pasted.get());
    let started_on = StoredValue::new_local(untrack(given));
    let forget = move || {
        started_on.set_value(untrack(given));
        job.reset();
        labelled.clear();
    };
    let cases = move || {
        started_on.set_value(untrack(given));
        let rows = texts().unwrap_or_default().rows.into_iter();
        Vec::from_iter(rows.map(|row| (row.text.unwrap_or_default(), Vec::new())))
    };
    // The file that the visitor asked to have labelled while it was still being read.
    let awaited = StoredValue::new_local(None);
    let start =
        move || match file.get_untracked().filter(|_| upload.texts.read_untracked().is_none()) {
            Some(unread) => awaited.set_value(Some(unread)),
            None => job.start(cases()),
        };
    let show_any_example = move || {
        forget();
        let typed = boxes.map(|text| text.get_untracked());
        let example =
            EXAMPLES.iter().position(|example| typed == [&*example.choices, &example.texts]);
        let Some(example) = example.filter(|_| file.read_untracked().is_none()) else { return };
        is_multiple.set(false);
        job.start_example(cases(), move |judged, model| {
            let Example { choices, texts, .. } = &EXAMPLES[example];
            if let Ok(labeller) = LabelQuestion::typed(choices, false).labeller() {
                labelled.begin(labeller, Texts::pasted(texts), model.to_owned());
                judged
                    .labels
                    .into_iter()
                    .nth(example)
                    .into_iter()
                    .flatten()
                    .for_each(|it| labelled.add(Some(it)));
            }
        });
    };
    let examples =
        EXAMPLES.iter().map(|it| (it.title.clone(), [it.choices.clone(), it.texts.clone()]));
    let examples = Signal::stored(Vec::from_iter(examples));
    // The visitor's file, while an example is shown.
    let aside = StoredValue::new_local(None);
    let on_fill = Callback::new(move |is_own: bool| {
        if is_own {
            file.set(aside.write_value().take());
        } else {
            aside.update_value(|aside| *aside = file.get_untracked().or(aside.take()));
            file.set(None);
        }
        show_any_example();
    });
    if boxes.iter().all(|text| text.read_untracked().is_empty()) {
        choices.set(EXAMPLES[0].choices.clone());
        pasted.set(EXAMPLES[0].texts.clone());
    }
    show_any_example();
    Effect::new(move || {
        if given() != *started_on.read_value() {
            forget();
        }
    });
    // A file waits for its choices, but what is wrong with it is said at once.
    Effect::new(move || {
        if let Some(texts) = &*upload.texts.read() {
            forget();
            job.problem.set(texts.as_ref().err().cloned());
            if awaited.write_value().take() == file.get_untracked() && texts.is_ok() {
                start();
            }
        }
    });
    let open = move |files| upload.open(files);
    let notes = move || {
        let texts = upload.texts.read();
        Vec::from_iter(texts.iter().flatten().flat_map(|texts| &texts.notes).map(|it| worded(it)))
            .join(" ")
    };
    let chosen_file = move || {
        let name = file.read().as_ref()?.name();
        Some(view! {
            <button type="button" aria-label=say!("remove-file", name = &name) on:click=move |_| file.set(None)>{name.clone()} " ×"</button>
            <input id="text-column" aria-label=t("text-column") placeholder=t("text-column") spellcheck="false" bind:value=column />
            <span id="columns-taken" class="hint">{notes}</span>
            <Loading name=t("the-reader") worker=upload.reader />
            <Show when=move || upload.reader.is_ready() && upload.texts.read().is_none()><Waiting text=t("reading-file") /></Show>
        })
    };
    view! {
        <div class="columns form" on:dragover=|event| event.prevent_default() on:drop=move |event: DragEvent| open(dropped_files(&event))>
            <div>
                <label for="choices">{t("choices")} <span class="hint">{t("choices-hint")}</span></label>
                <textarea id="choices" rows=5 spellcheck="false" bind:value=choices></textarea>
                <label class="hint"><input id="multiple" type="checkbox" bind:checked=is_multiple /> {t("several-labels")}</label>
                <Examples boxes examples on_fill />
            </div>
            <div>
                <label for="texts">{t("texts")} <span class="hint">{t("texts-hint")}</span></label>
                <textarea id="texts" rows=5 spellcheck="false" hidden=move || file.read().is_some() bind:value=pasted></textarea>
                <div class="row small">
                    <input id="texts-file" type="file" aria-label=t("texts-file") on:change:target=move |event| open(take_files(&event.target())) />
                    {chosen_file}
                </div>
            </div>
        </div>
        <Controls job title=t("label-them") start />
        <LabelledView labelled job />
    }
}
