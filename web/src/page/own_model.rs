//! A bundle from the visitor's disk, beside the site's model.

use leptos::prelude::*;
use sequitur::Verdict;

use super::form::chosen_files;
use super::headline::{Probabilities, answer};
use super::judge::Judge;
use super::loading::Loading;
use crate::messages::{Question, Station};

#[component]
pub fn OwnModel(question: Memo<Option<Question>>, encoder: Judge) -> impl IntoView {
    let (own, is_chosen) = (Judge::new(Station::Encoder, question), RwSignal::new(false));
    let column = |title: &'static str, judge: Judge| {
        let shown = |(verdict, _): (Verdict, _)| {
            let summary = answer(&verdict).unwrap_or("abstains".to_owned());
            view! { <p><b>{summary}</b></p> <Probabilities verdict /> }
        };
        view! { <div class="card"><h3>{title}</h3> {move || judge.verdict("roberta").map(shown)}</div> }
    };
    let open = move |files: Vec<_>| {
        if !files.is_empty() {
            own.start_on(files);
            is_chosen.set(true);
        }
    };
    view! {
        <label>
            "Choose all the files that " <code>"sequitur export"</code> " wrote. They stay on this device. "
            <input id="bundle" type="file" multiple on:change:target=move |event| open(chosen_files(event.target().files())) />
        </label>
        <Show when=move || is_chosen.get()>
            <Loading name="your model" judge=own />
            <div id="models" class="columns">{column("Your model", own)} {column("This page's model", encoder)}</div>
        </Show>
    }
}
