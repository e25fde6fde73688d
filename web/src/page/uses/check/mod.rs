//! The Check task. Its sources stand on one side and its answer on the other, each marked where it is typed.

mod answer;
mod log;
mod marked_box;
mod opening;
mod reason;
mod report;
mod result;
mod sources;

use std::sync::LazyLock;

use answer::AnswerView;
use leptos::prelude::*;
use leptos::task::spawn_local;
use log::LogView;
use opening::Opener;
use result::CheckedView;
use sequitur::Message;
use serde::Deserialize;
use sources::SourcesView;

use super::controls::{Controls, JudgedExamples, RunStatus};
use crate::page::browser::locale::t;
use crate::page::browser::stored;
use crate::page::connection::driver::drive;
use crate::page::connection::workers::Workers;
use crate::page::form::Examples;
use crate::page::store::Store;
use crate::protocol::files::FileRequest;
use crate::protocol::{EngineChoice, JobRequest};
use crate::state::check::{Check, CheckAsk, CheckEvent, CheckReply};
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
    // The run, and the answer of any log, that an encoder has made ready.
    let begun = StoredValue::new(None);
    let reply = async move |Ticket { run, row }, ask| -> Result<_, Message> {
        let input = || store.peek(|state| state.check.input());
        let logged = store.peek(|state| state.check.log.as_ref().map(|log| log.checked.len()));
        let (worker, engine) = (worker(ask), engine.get_untracked());
        Ok(match ask {
            CheckAsk::Plan if logged.is_some() => CheckReply::Logged(
                worker.job(FileRequest::PlanLogged(input()).into(), engine, &[]).await?,
            ),
            CheckAsk::Plan => CheckReply::Plan(
                worker.job(FileRequest::PlanCheck(input()).into(), engine, &[]).await?,
            ),
            _ => {
                if begun.get_value() != Some((run, logged)) {
                    worker.job::<()>(JobRequest::BeginCheck(input()), engine, &[]).await?;
                    begun.set_value(Some((run, logged)));
                }
                CheckReply::Sentence(worker.job(JobRequest::Sentence(row), engine, &[]).await?)
            }
        })
    };
    drive(
        Memo::new(move |_| wanted.get().filter(|(_, ask)| !matches!(ask, CheckAsk::Example(_)))),
        move |ask| vec![worker(ask)],
        async move |ticket, ask| store.send(CheckEvent::Reply(ticket, reply(ticket, ask).await)),
    );
}

fn status(State { check, .. }: &State) -> RunStatus {
    let [done, all] = match &check.log {
        Some(log) if check.run.is_running || !log.checked.is_empty() => log.progress(),
        Some(_) => [0, 0],
        None => [check.progress()[0], check.shown()],
    };
    let is_precomputed = check.is_precomputed && check.log.is_none();
    RunStatus {
        is_running: check.run.is_running,
        progress: [done, all],
        can_go_on: done > 0 && done < all && !is_precomputed,
        models: check.needed_model().into_iter().collect(),
        awaits_example: matches!(check.wanted(), Some((_, CheckAsk::Example(_)))),
        is_precomputed: is_precomputed && done > 0,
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
    let opener = Opener::new(store, workers);
    let has_log = store.watch(|state| state.check.log.is_some());
    view! {
        <div class="row" hidden=has_log>
            <Examples
                texts=store.watch(|state| state.check.draft.texts.clone())
                examples=Signal::stored(EXAMPLES.clone())
                show=Callback::new(show)
                can_bring_back=store.watch(|State { check, .. }| check.aside.can_bring_back(&check.draft))
                bring_back=Callback::new(move |()| store.send(CheckEvent::BringBack))
            />
        </div>
        <div class="columns">
            <SourcesView store opener />
            <div class="stack">
                <AnswerView store opener />
                <Controls
                    status=store.watch(status)
                    workers
                    title=t("check-it")
                    start=Callback::new(move |()| store.send(CheckEvent::Start))
                    stop=Callback::new(move |()| store.send(CheckEvent::Stop))
                />
                <CheckedView store workers />
            </div>
        </div>
        <LogView store workers />
    }
}
