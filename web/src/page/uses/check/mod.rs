//! The Check task: sources and an answer, pasted or dropped.

mod reason;
mod result;

use std::sync::LazyLock;

use leptos::prelude::*;
use leptos::task::spawn_local;
use result::CheckedView;
use sequitur::Message;
use sequitur::uses::check::Source;
use serde::Deserialize;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File};

use super::controls::{Controls, JudgedExamples, RunStatus};
use crate::page::browser::locale::{say, t};
use crate::page::browser::stored;
use crate::page::connection::driver::drive;
use crate::page::connection::workers::Workers;
use crate::page::form::{Examples, dropped_files, take_files};
use crate::page::store::Store;
use crate::protocol::{EngineChoice, JobRequest};
use crate::state::check::{ANSWER, Check, CheckAsk, CheckEvent, CheckReply, SOURCE};
use crate::state::{State, Ticket};

#[derive(Deserialize)]
struct CheckExample {
    title: String,
    source: String,
    answer: String,
}

static EXAMPLES: LazyLock<Vec<(String, [String; 2])>> = LazyLock::new(|| {
    let all: Vec<CheckExample> =
        serde_json::from_str(include_str!("../../../../../static/examples-check.json"))
            .expect("the examples are valid");
    all.into_iter().map(|it| (it.title, [it.source, it.answer])).collect()
});

async fn read(file: &File) -> Result<Source, String> {
    if file.size() > (Source::MAX_CHARS * char::MAX.len_utf8()) as f64 {
        return Err(say!("file-too-long", name = file.name()));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.filter(|text| {
        !["%PDF", "{\\rtf"].iter().any(|start| text.starts_with(start))
            && !text.contains(['\0', char::REPLACEMENT_CHARACTER])
    });
    text.map(|text| Source::new(file.name(), text))
        .ok_or_else(|| say!("file-not-text", name = file.name()))
}

/// Does what the check asks of the workers and of the site.
fn run(store: Store, workers: Workers, engine: RwSignal<EngineChoice>) {
    let wanted = store.watch(|state| state.check.wanted());
    Effect::new(move || {
        let Some((ticket, CheckAsk::Example(index))) = wanted.get() else { return };
        spawn_local(async move {
            let judged =
                JudgedExamples::fetch().await.and_then(|all| all.checks.into_iter().nth(index));
            store.send(CheckEvent::Reply(ticket, Ok(CheckReply::Example(judged))));
        });
    });
    let worker = move |ask| match ask {
        CheckAsk::Sentence(model) => workers.encoder(model),
        _ => workers.files.started(),
    };
    // The run whose sources an encoder has made ready.
    let begun = StoredValue::new(None);
    let reply = async move |Ticket { run, row }, ask| -> Result<_, Message> {
        let request = || store.peek(|state| state.check.request());
        let engine = engine.get_untracked();
        if ask == CheckAsk::Plan {
            return Ok(CheckReply::Plan(
                worker(ask).job(JobRequest::PlanCheck(request()), engine, &[]).await?,
            ));
        }
        if begun.get_value() != Some(run) {
            worker(ask).job::<()>(JobRequest::BeginCheck(request()), engine, &[]).await?;
            begun.set_value(Some(run));
        }
        Ok(CheckReply::Sentence(worker(ask).job(JobRequest::Sentence(row), engine, &[]).await?))
    };
    drive(
        Memo::new(move |_| wanted.get().filter(|(_, ask)| !matches!(ask, CheckAsk::Example(_)))),
        move |ask| vec![worker(ask)],
        async move |ticket, ask| store.send(CheckEvent::Reply(ticket, reply(ticket, ask).await)),
    );
}

fn status(State { check, .. }: &State) -> RunStatus {
    let [done, _] = check.progress();
    RunStatus {
        is_running: check.run.is_running,
        progress: [done, check.shown()],
        can_go_on: done > 0 && done < check.shown() && !check.is_precomputed,
        models: check.needed_model().into_iter().collect(),
        awaits_example: matches!(check.wanted(), Some((_, CheckAsk::Example(_)))),
        is_precomputed: check.is_precomputed && done > 0,
        is_example: check.aside.is_example(&check.draft),
        problem: check.run.problem.clone(),
    }
}

#[component]
pub fn CheckView(store: Store, workers: Workers, engine: RwSignal<EngineChoice>) -> impl IntoView {
    let show =
        move |index: usize| store.send(CheckEvent::ShowExample(index, EXAMPLES[index].1.clone()));
    if !store.restore::<Check>() {
        match stored::take_boxes(stored::CHECK_BOXES) {
            Some(texts) => texts
                .into_iter()
                .enumerate()
                .for_each(|(side, text)| store.send(CheckEvent::Type(side, text))),
            None => show(0),
        }
    }
    run(store, workers, engine);
    let texts = store.watch(|state| state.check.draft.texts.clone());
    let open = move |files: Vec<File>, side: usize| {
        spawn_local(async move {
            let mut problems = Vec::new();
            for file in files {
                match read(&file).await {
                    Ok(source) if side == ANSWER => store.send(CheckEvent::OpenAnswer(source.text)),
                    Ok(source) => store.send(CheckEvent::AddSource(source)),
                    Err(problem) => problems.push(problem),
                }
            }
            if !problems.is_empty() {
                store.send(CheckEvent::Refuse(problems.join(" ").into()));
            }
        });
    };
    let text_box = move |id: &'static str, [name, hint]: [&'static str; 2], side: usize| {
        view! {
            <label for=id>{name} <span class="hint">{hint}</span></label>
            <textarea
                id=id
                rows=7
                spellcheck="false"
                prop:value=move || texts.read()[side].clone()
                on:input:target=move |event| store.send(CheckEvent::Type(side, event.target().value()))
                on:drop=move |event: DragEvent| open(dropped_files(&event), side)
            ></textarea>
        }
    };
    let names = store
        .watch(|state| Vec::from_iter(state.check.draft.files.iter().map(|it| it.name.clone())));
    let file = move |name: String| {
        let own = name.clone();
        let remove = move |_| store.send(CheckEvent::RemoveSource(own.clone()));
        view! { <button type="button" aria-label=say!("remove-file", name = &name) on:click=remove>{name.clone()} " ×"</button> }
    };
    view! {
        <div class="columns form">
            <div>
                {text_box("sources", [t("sources"), t("sources-hint")], SOURCE)}
                <div class="row small">
                    <input id="source-files" type="file" multiple aria-label=t("source-files") on:change:target=move |event| open(take_files(&event.target()), SOURCE) />
                    {move || names.get().into_iter().map(file).collect_view()}
                </div>
            </div>
            <div>
                {text_box("answer", [t("answer"), t("answer-hint")], ANSWER)}
                <Examples
                    texts
                    examples=Signal::stored(EXAMPLES.clone())
                    show=Callback::new(show)
                    can_bring_back=store.watch(|State { check, .. }| check.aside.can_bring_back(&check.draft))
                    bring_back=Callback::new(move |()| store.send(CheckEvent::BringBack))
                />
            </div>
        </div>
        <Controls
            status=store.watch(status)
            workers
            title=t("check-it")
            start=Callback::new(move |()| store.send(CheckEvent::Start))
            stop=Callback::new(move |()| store.send(CheckEvent::Stop))
        />
        <CheckedView store workers />
    }
}
