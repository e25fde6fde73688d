//! A worker that is not ready: its progress, or its failure and a way to retry.

use leptos::prelude::*;

use super::judge::Judge;
use crate::messages::Status;

#[component]
pub fn Loading(name: &'static str, judge: Judge) -> impl IntoView {
    move || {
        match judge.status.get() {
        Status::Ready => ().into_any(),
        Status::Paused(reason) => view! {
            <p class="notice paused">
                <span><b>{format!("Load {name}? ")}</b> {reason}</span>
                <button type="button" on:click=move |_| judge.start()>{format!("Load {name}")}</button>
            </p>
        }
        .into_any(),
        Status::Starting | Status::WantsFiles => {
            view! { <p class="starting hint">{format!("Starting {name}…")}</p> }.into_any()
        }
        Status::Loading { done, total } => {
            let megabytes = |bytes: usize| bytes.div_ceil(1_000_000);
            view! {
                <label class="loading hint">
                    {format!("Loading {name}: {} of {} MB, kept for your next visit", megabytes(done), megabytes(total))}
                    <progress value=done max=total></progress>
                </label>
            }
            .into_any()
        }
        Status::Failed(cause) => view! {
            <p class="notice failure" role="alert">
                <span><b>{format!("Cannot run {name}. ")}</b> {cause}</span>
                <button type="button" on:click=move |_| judge.start()>"Try again"</button>
            </p>
        }
        .into_any(),
    }
    }
}
