//! What is said beside a verdict on texts in another language.

use leptos::prelude::*;

use crate::page::browser::locale::{named, say, t};
use crate::page::connection::handle::WorkerHandle;

/// A word of warning, if one of the `workers` finds the texts not to be in the language that it knows.
#[component]
pub fn LanguageNotice(
    workers: Vec<WorkerHandle>,
    #[prop(into)] known: String,
    /// What gives the texts to a model that may know their language, if there is one.
    #[prop(optional, into)]
    remedy: Signal<Option<Callback<()>>>,
) -> impl IntoView {
    move || {
        let found = |it: &WorkerHandle| {
            it.answer.read().as_ref()?.foreign.clone().filter(|_| it.is_current())
        };
        let other = workers.iter().find_map(found)?;
        let text =
            say!("foreign", other = named("language", &other), known = named("language", &known));
        let button = remedy.get().map(|remedy| {
            view! { <button type="button" on:click=move |_| remedy.run(())>{t("foreign-remedy")}</button> }
        });
        Some(
            view! { <p id="language" class="notice" role="status"><span>{text}</span> " " {button}</p> },
        )
    }
}
