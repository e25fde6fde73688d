//! A worker that is not ready: its progress, or its failure and a way to retry.

use leptos::prelude::*;

use super::handle::WorkerHandle;
use crate::page::browser::locale::{say, t, worded};
use crate::protocol::Status;

#[component]
pub fn Loading(name: &'static str, worker: WorkerHandle) -> impl IntoView {
    move || {
        match worker.status.get() {
        Status::Ready => ().into_any(),
        Status::Paused(reason) => view! {
            <p class="notice paused">
                <span><b>{say!("load-question", name = name)} " " </b> {reason}</span>
                <button type="button" on:click=move |_| worker.start()>{say!("load", name = name)}</button>
            </p>
        }
        .into_any(),
        Status::Starting | Status::WantsFiles => {
            view! { <p class="starting hint">{say!("starting", name = name)}</p> }.into_any()
        }
        Status::Loading { done, total } => {
            let megabytes = |bytes: usize| bytes.div_ceil(1_000_000);
            view! {
                <label class="loading hint">
                    {say!("loading", name = name, done = megabytes(done), total = megabytes(total))}
                    <progress value=done max=total></progress>
                </label>
            }
            .into_any()
        }
        Status::Failed(cause) => view! {
            <p class="notice failure" role="alert">
                <span><b>{say!("cannot-run", name = name)} " " </b> {worded(&cause)}</span>
                <button type="button" on:click=move |_| worker.start()>{t("try-again")}</button>
            </p>
        }
        .into_any(),
    }
    }
}

/// Work of which nobody can tell how far it is.
#[component]
pub fn Waiting(text: &'static str) -> impl IntoView {
    view! { <label class="loading waiting hint">{text} <progress></progress></label> }
}
