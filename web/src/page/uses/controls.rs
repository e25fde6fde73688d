//! What Check and Label share: the buttons that start and stop a run, and the examples that were judged ahead.

use leptos::prelude::*;
use sequitur::Message;
use sequitur::models::ModelId;
use sequitur::service::CheckPlan;
use sequitur::uses::check::CheckedSentence;
use sequitur::uses::label::Features;
use serde::Deserialize;

use crate::page::browser::fetch::optional_file;
use crate::page::browser::locale::{model_title, say, t, worded};
use crate::page::connection::consent::want;
use crate::page::connection::loading::{Loading, Waiting};
use crate::page::connection::workers::Workers;

/// What the encoders made of the examples of both tasks, in their order, when the site was made.
#[derive(Deserialize)]
pub struct JudgedExamples {
    pub checks: Vec<(CheckPlan, Vec<CheckedSentence>)>,
    pub labels: Vec<Vec<Features>>,
}

impl JudgedExamples {
    pub async fn fetch() -> Option<Self> {
        optional_file("judged-examples.json").await
    }
}

/// How a task's run stands.
#[derive(Clone, PartialEq)]
pub struct RunStatus {
    pub is_running: bool,
    /// The rows that are done, and all that are shown.
    pub progress: [usize; 2],
    /// Whether a start would go on from there.
    pub can_go_on: bool,
    /// The encoders that it needs.
    pub models: Vec<ModelId>,
    pub awaits_example: bool,
    pub is_precomputed: bool,
    /// Whether the boxes hold an example as it came.
    pub is_example: bool,
    pub problem: Option<Message>,
}

#[component]
pub fn Controls(
    status: Memo<RunStatus>,
    workers: Workers,
    title: &'static str,
    start: Callback<()>,
    stop: Callback<()>,
) -> impl IntoView {
    let models = Memo::new(move |_| status.read().models.clone());
    let is_running = Memo::new(move |_| status.read().is_running);
    // The visitor's word on the multilingual model holds for its vectors too.
    let has_consent = Memo::new(move |_| !workers.encoder(ModelId::Multilingual).is_stopped());
    Effect::new(move || {
        if is_running.get() {
            let has_consent = has_consent.get();
            models
                .get()
                .into_iter()
                .for_each(|model| untrack(|| want(model, workers, has_consent)));
        }
    });
    // An example downloads no encoder, but is judged here once there is one.
    Effect::new(move || {
        let RunStatus { is_precomputed, is_example, models, .. } = status.get();
        if is_precomputed
            && is_example
            && models.iter().all(|&model| workers.encoder(model).is_ready())
        {
            start.run(());
        }
    });
    let loading =
        move |model| view! { <Loading name=model_title(model) worker=workers.encoder(model) /> };
    let progress = move || {
        let RunStatus { progress: [done, all], is_running, .. } = status.get();
        let text = match is_running {
            true => say!("done-of", done = done, all = all),
            false => say!("unfinished", done = done, all = all),
        };
        (done < all).then(|| {
            view! { <label class="loading hint progress" class:unfinished=!is_running>{text} <progress value=done max=all></progress></label> }
        })
    };
    let problem = Memo::new(move |_| status.read().problem.as_ref().map(worded));
    view! {
        <div class="row">
            <button type="button" class="primary start" on:click=move |_| start.run(())>
                {move || if status.read().can_go_on && !is_running.get() { t("go-on") } else { title }}
            </button>
            <button type="button" class="stop" hidden=move || !is_running.get() on:click=move |_| stop.run(())>{t("stop")}</button>
            {progress}
        </div>
        <Show when=move || workers.files.is_loading() || workers.files.is_stopped()><Loading name=t("the-reader") worker=workers.files /></Show>
        <Show when=move || !status.read().is_precomputed || models.read().len() < 2>{move || models.get().into_iter().map(loading).collect_view()}</Show>
        <Show when=move || status.read().awaits_example><Waiting text=t("example-on-its-way") /></Show>
        <Show when=move || status.read().is_precomputed><p class="hint precomputed">{t("example-precomputed")}</p></Show>
        {move || problem.get().map(|problem| view! { <p class="notice problem" role="alert">{problem}</p> })}
    }
}
