//! The list of methods: those that decide, and under a fold those that do not.

use leptos::prelude::*;
use sequitur::Resource;
use sequitur::methods::Profile;

use super::headline::answer;
use super::method::MethodCard;
use crate::page::browser::locale::{say, t};
use crate::page::connection::workers::{LARGER, Workers};

#[component]
pub fn Methods(workers: Workers) -> impl IntoView {
    let is_shown = move |method: &Profile| match workers.verdict(method) {
        // Where the prover stops is worth seeing too.
        Some((verdict, _)) => {
            answer(&verdict).is_some() || verdict.model.is_some() || method.name == "prover"
        }
        None => method.needs(Resource::Model),
    };
    let those = move |shown| {
        let mut usual = Profile::all().iter().filter(|method| method.is_usual());
        let larger = Profile::named(LARGER.method())
            .filter(|_| workers.encoder(LARGER).answer.read().is_some());
        usual
            .next()
            .into_iter()
            .chain(larger)
            .chain(usual)
            .filter(|method| is_shown(method) == shown)
            .collect::<Vec<_>>()
    };
    let cards = move |shown| {
        view! {
            <div class="methods">
                <For each=move || those(shown) key=|method| method.name let:method>
                    <MethodCard method workers />
                </For>
            </div>
        }
    };
    let summary = move || {
        let folded = those(false);
        let waiting =
            folded.iter().filter(|method| workers.of(method).answer.read().is_none()).count();
        let abstaining = say!("abstaining", count = folded.len() - waiting);
        if waiting > 0 {
            say!("unanswered", abstaining = abstaining, waiting = waiting)
        } else {
            abstaining
        }
    };
    view! {
        <section aria-labelledby="methods-title">
            <h2 id="methods-title">{t("methods-title")}</h2>
            {cards(true)}
            <details id="abstentions"><summary>{summary}</summary> {cards(false)}</details>
        </section>
    }
}
