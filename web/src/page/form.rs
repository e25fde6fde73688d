//! The two text boxes, and the examples that fill them.

use leptos::prelude::*;

use super::examples::{EXAMPLES, Example};

#[derive(Clone, Copy)]
pub struct Texts {
    pub premise: RwSignal<String>,
    pub hypothesis: RwSignal<String>,
}

impl Texts {
    pub fn new(example: &Example) -> Self {
        let [premise, hypothesis] =
            [example.premise, example.hypothesis].map(|t| RwSignal::new(t.into()));
        Self { premise, hypothesis }
    }

    fn fill(self, example: &Example) {
        self.premise.set(example.premise.into());
        self.hypothesis.set(example.hypothesis.into());
    }

    fn hold(self, example: &Example) -> bool {
        *self.premise.read() == example.premise && *self.hypothesis.read() == example.hypothesis
    }
}

#[component]
pub fn Form(texts: Texts) -> impl IntoView {
    let button = move |example: &'static Example| {
        let pressed = move || texts.hold(example).to_string();
        view! {
            <button type="button" aria-pressed=pressed on:click=move |_| texts.fill(example)>
                {example.title}
            </button>
        }
    };
    view! {
        <div class="form">
            <TextBox id="premise" label="Premise" hint="what you take as true" rows=4 text=texts.premise />
            <TextBox id="hypothesis" label="Hypothesis" hint="what might follow" rows=2 text=texts.hypothesis />
            <div class="examples" role="group" aria-label="Examples">
                {EXAMPLES.iter().map(button).collect_view()}
            </div>
        </div>
    }
}

#[component]
fn TextBox(
    id: &'static str,
    label: &'static str,
    hint: &'static str,
    rows: u32,
    text: RwSignal<String>,
) -> impl IntoView {
    // Some browsers check spelling on their maker's servers.
    view! {
        <label for=id>{label} <span class="hint">{hint}</span></label>
        <textarea id=id rows=rows spellcheck="false" bind:value=text></textarea>
    }
}
