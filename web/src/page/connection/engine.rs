//! The setting that chooses the encoders' engine, and which one is in use.

use leptos::prelude::*;

use super::handle::WorkerHandle;
use crate::page::browser::locale::{named, say, t, worded};
use crate::page::browser::stored::{self, ENGINE};
use crate::protocol::{EngineChoice, EngineInUse};

/// Each choice, its stored value and its label.
const CHOICES: [(EngineChoice, &str, &str); 3] = [
    (EngineChoice::Auto, "auto", "Automatic"),
    (EngineChoice::WebGpu, "webgpu", "WebGPU"),
    (EngineChoice::Cpu, "cpu", "CPU"),
];

pub fn stored_choice() -> EngineChoice {
    choice_for(&stored::get(ENGINE).unwrap_or_default())
}

fn choice_for(value: &str) -> EngineChoice {
    CHOICES
        .iter()
        .find(|(_, known, _)| *known == value)
        .map(|&(choice, ..)| choice)
        .unwrap_or_default()
}

#[component]
pub fn EngineSetting(choice: RwSignal<EngineChoice>, encoder: WorkerHandle) -> impl IntoView {
    let choose = move |value: String| {
        choice.set(choice_for(&value));
        stored::set(ENGINE, &value);
    };
    let option = move |(this, value, label): (EngineChoice, &'static str, &'static str)| {
        view! { <option value=value selected=choice.get_untracked() == this>{named("engine", label)}</option> }
    };
    let in_use = move || {
        let answer = encoder.answer.read();
        let answer = answer.as_ref()?;
        let (engine, because) = match answer.engine.clone()? {
            EngineInUse::WebGpu { software: false } => ("WebGPU", None),
            EngineInUse::WebGpu { software: true } => (t("software-adapter"), None),
            EngineInUse::Cpu { because } => (t("the-cpu"), because),
        };
        let milliseconds = answer.milliseconds;
        Some(view! {
            <span id="engine-in-use" data-milliseconds=milliseconds>
                {say!("ran-on", engine = engine, milliseconds = format!("{milliseconds:.0}"))} " " {because.as_ref().map(worded)}
            </span>
        })
    };
    view! {
        <p class="engine hint">
            <label>
                {t("engine")} " "
                <select id="engine" on:change:target=move |event| choose(event.target().value())>
                    {CHOICES.map(option)}
                </select>
            </label>
            {in_use}
        </p>
    }
}
