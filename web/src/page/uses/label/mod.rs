//! The Label task: choices, and texts that are pasted or in a file.

mod result;

use std::sync::LazyLock;

use leptos::prelude::*;
use leptos::task::spawn_local;
use result::LabelledView;
use sequitur::Message;
use serde::Deserialize;
use serde::de::IgnoredAny;
use web_sys::{DragEvent, File};

use super::controls::{Controls, JudgedExamples, RunStatus};
use crate::page::browser::locale::{say, t, worded};
use crate::page::browser::{attachments, stored};
use crate::page::connection::driver::drive;
use crate::page::connection::loading::Waiting;
use crate::page::connection::workers::Workers;
use crate::page::files::{DropArea, EncodingChoice};
use crate::page::form::{Examples, dropped_files};
use crate::page::store::Store;
use crate::protocol::files::FileRequest;
use crate::protocol::{EngineChoice, JobRequest};
use crate::state::label::{CHOICES, Label, LabelAsk, LabelEvent, LabelReply, PASTED, TextFile};
use crate::state::{Part, State, Ticket};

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

/// Does what the labelling asks of the workers and of the site.
fn run(store: Store, workers: Workers, engine: RwSignal<EngineChoice>) {
    let wanted = store.watch(|state| state.label.wanted());
    Effect::new(move || {
        let Some((ticket, LabelAsk::Example(index))) = wanted.get() else { return };
        spawn_local(async move {
            let all = JudgedExamples::fetch().await;
            let judged = all.and_then(|all| Some((all.model, all.labels.into_iter().nth(index)?)));
            store.send(LabelEvent::Reply(ticket, Ok(LabelReply::Example(judged))));
        });
    });
    let worker = move |ask| match ask {
        LabelAsk::Row(model) => workers.encoder(model),
        _ => workers.files.started(),
    };
    let reply = async move |Ticket { row, .. }, ask| -> Result<_, Message> {
        let request = |rows| store.peek(|state| state.label.request(rows));
        let engine = engine.get_untracked();
        Ok(match (ask, store.peek(|state| state.label.file().cloned())) {
            (LabelAsk::Read, Some(TextFile { attachment, column, encoding })) => {
                let file = attachments::get(Label::NAME, &attachment).ok_or(t("file-not-kept"));
                let read = async {
                    worker(ask)
                        .job(FileRequest::ReadTexts { column, encoding }.into(), engine, &[file?])
                        .await
                };
                LabelReply::Read(
                    read.await
                        .map_err(|cause| format!("{}: {}", attachment.name, worded(&cause)))?,
                )
            }
            (LabelAsk::Row(_), _) => {
                let (labelling, IgnoredAny) =
                    worker(ask).job(JobRequest::Label(request(row..row + 1)), engine, &[]).await?;
                LabelReply::Row(labelling)
            }
            _ => LabelReply::Plan(
                worker(ask)
                    .job(FileRequest::PlanLabel(request(0..usize::MAX)).into(), engine, &[])
                    .await?,
            ),
        })
    };
    drive(
        Memo::new(move |_| wanted.get().filter(|(_, ask)| !matches!(ask, LabelAsk::Example(_)))),
        move |ask| vec![worker(ask)],
        async move |ticket, ask| store.send(LabelEvent::Reply(ticket, reply(ticket, ask).await)),
    );
}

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
        is_example: label.aside.is_example(&label.draft),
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
    run(store, workers, engine);
    let texts = store.watch(|state| state.label.draft.texts.clone());
    let name = store.watch(|state| state.label.file().map(|file| file.attachment.name.clone()));
    let open = move |files: Vec<File>| {
        let Some(file) = files.into_iter().next() else { return };
        let in_use = store.peek(|State { label, .. }| {
            label.aside.files().chain(label.file()).map(|it| it.attachment.number).collect()
        });
        store.send(LabelEvent::ChooseFile(Some(store.attach::<Label>(file, in_use))));
    };
    let column =
        store.watch(|state| state.label.file().map(|file| file.column.clone()).unwrap_or_default());
    let encoding = store
        .watch(|state| state.label.file().map(|file| file.encoding.clone()).unwrap_or_default());
    let notes = store.watch(|state| {
        Vec::from_iter(state.label.texts().into_iter().flat_map(|it| &it.notes).map(worded))
            .join(" ")
    });
    let is_reading = store.watch(|state| matches!(state.label.wanted(), Some((_, LabelAsk::Read))));
    let chosen_file = move || {
        let name = name.get()?;
        Some(view! {
            <button type="button" aria-label=say!("remove-file", name = &name) on:click=move |_| store.send(LabelEvent::ChooseFile(None))>{name.clone()} " ×"</button>
            <input
                id="text-column"
                aria-label=t("text-column")
                placeholder=t("text-column")
                spellcheck="false"
                prop:value=column
                on:input:target=move |event| store.send(LabelEvent::TypeColumn(event.target().value()))
            />
            <EncodingChoice chosen=encoding choose=Callback::new(move |name| store.send(LabelEvent::SetEncoding(name))) />
            <span id="columns-taken" class="hint">{notes}</span>
            <Show when=move || is_reading.get()><Waiting text=t("reading-file") /></Show>
        })
    };
    let text_box = move |id: &'static str, [title, hint]: [&'static str; 2], side: usize| {
        view! {
            <label for=id>{title} <span class="hint">{hint}</span></label>
            <textarea
                id=id
                rows=5
                spellcheck="false"
                hidden=move || side == PASTED && name.read().is_some()
                prop:value=move || texts.read()[side].clone()
                on:input:target=move |event| store.send(LabelEvent::Type(side, event.target().value()))
            ></textarea>
        }
    };
    view! {
        <div class="columns form" on:dragover=|event| event.prevent_default() on:drop=move |event: DragEvent| open(dropped_files(&event))>
            <div>
                {text_box("choices", [t("choices"), t("choices-hint")], CHOICES)}
                <label class="hint">
                    <input
                        id="multiple"
                        type="checkbox"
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
            </div>
            <div>
                {text_box("texts", [t("texts"), t("texts-hint")], PASTED)}
                <DropArea id="texts-file" words=[t("drop-texts"), t("drop-texts-hint")] open=Callback::new(open) />
                <div class="row small">{chosen_file}</div>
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
