//! The setting that chooses RoBERTa's engine, and which one is in use.

use leptos::prelude::*;
use web_sys::Storage;

use super::judge::Judge;
use crate::messages::{EngineChoice, EngineInUse};

/// The key in `localStorage`, with the version of its values.
const KEY: &str = "sequitur.engine.v1";

/// Each choice, its stored value and its label.
const CHOICES: [(EngineChoice, &str, &str); 3] = [
    (EngineChoice::Auto, "auto", "Automatic"),
    (EngineChoice::WebGpu, "webgpu", "WebGPU"),
    (EngineChoice::Cpu, "cpu", "CPU"),
];

pub fn stored_choice() -> EngineChoice {
    choice_for(&storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default())
}

fn choice_for(value: &str) -> EngineChoice {
    CHOICES
        .iter()
        .find(|(_, known, _)| *known == value)
        .map(|&(choice, ..)| choice)
        .unwrap_or_default()
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

#[component]
pub fn EngineSetting(choice: RwSignal<EngineChoice>, encoder: Judge) -> impl IntoView {
    let choose = move |value: String| {
        choice.set(choice_for(&value));
        // Where storage is refused, the choice lasts for this visit.
        storage().and_then(|storage| storage.set_item(KEY, &value).ok());
    };
    let option = move |(this, value, label): (EngineChoice, &'static str, &'static str)| {
        view! { <option value=value selected=choice.get_untracked() == this>{label}</option> }
    };
    let in_use = move || {
        let answer = encoder.answer.read();
        let answer = answer.as_ref()?;
        let (engine, because) = match answer.engine.clone()? {
            EngineInUse::WebGpu { software: false } => ("WebGPU", None),
            EngineInUse::WebGpu { software: true } => ("WebGPU (a software adapter)", None),
            EngineInUse::Cpu { because } => ("the CPU", because),
        };
        let milliseconds = answer.milliseconds;
        Some(view! {
            <span id="engine-in-use" data-milliseconds=milliseconds>
                {format!("Ran on {engine} in {milliseconds:.0} ms. ")} {because}
            </span>
        })
    };
    view! {
        <p class="engine hint">
            <label>
                "Engine "
                <select id="engine" on:change:target=move |event| choose(event.target().value())>
                    {CHOICES.map(option)}
                </select>
            </label>
            {in_use}
        </p>
    }
}
