//! What is said beside a verdict on texts in another language.

use leptos::prelude::*;

use crate::page::browser::locale::{named, say, t};
use crate::page::connection::handle::WorkerHandle;

/// A word of warning, if the texts are not in the language that a worker's methods know.
#[component]
pub fn LanguageNotice(worker: WorkerHandle, #[prop(into)] known: String) -> impl IntoView {
    move || {
        let other =
            worker.answer.read().as_ref()?.foreign.clone().filter(|_| worker.is_current())?;
        let mut text =
            say!("foreign", other = named("language", &other), known = named("language", &known));
        if other == "Portuguese" {
            text = format!("{text} {}", t("foreign-advice"));
        }
        Some(view! { <p id="language" class="notice" role="status">{text}</p> })
    }
}
