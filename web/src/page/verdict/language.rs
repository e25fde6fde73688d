//! What is said beside a verdict on texts in another language.

use leptos::prelude::*;

use crate::page::browser::locale::{named, say};
use crate::page::connection::handle::WorkerHandle;

/// A word of warning, if one of the `workers` finds the texts not to be in the language that it knows.
#[component]
pub fn LanguageNotice(workers: Vec<WorkerHandle>, #[prop(into)] known: String) -> impl IntoView {
    move || {
        let found = |it: &WorkerHandle| {
            it.answer.read().as_ref()?.foreign.clone().filter(|_| it.is_current())
        };
        let other = workers.iter().find_map(found)?;
        let text =
            say!("foreign", other = named("language", &other), known = named("language", &known));
        Some(view! { <p id="language" class="notice" role="status">{text}</p> })
    }
}
