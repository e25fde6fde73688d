//! The list of methods: those that decide, and under a fold those that do not.

use leptos::prelude::*;
use sequitur::{Method, Resource};

use super::headline::answer;
use super::judges::Judges;
use super::locale::{say, t};
use super::method::MethodCard;
use crate::messages::{DEBERTA, method_named};

#[component]
pub fn Methods(judges: Judges) -> impl IntoView {
    let is_shown = move |method: &Method| match judges.verdict(method) {
        // Where the prover stops is worth seeing too.
        Some((verdict, _)) => {
            answer(&verdict).is_some() || verdict.model.is_some() || method.name() == "prover"
        }
        None => method.needs(Resource::Model),
    };
    let those = move |shown| {
        let (best, others) = Method::light().split_at(1);
        let larger = method_named(DEBERTA).filter(|_| judges.deberta.answer.read().is_some());
        best.iter()
            .chain(larger)
            .chain(others)
            .filter(|method| is_shown(method) == shown)
            .collect::<Vec<_>>()
    };
    let cards = move |shown| {
        view! {
            <div class="methods">
                <For each=move || those(shown) key=|method| method.name() let:method>
                    <MethodCard method judges />
                </For>
            </div>
        }
    };
    let summary = move || {
        let folded = those(false);
        let waiting =
            folded.iter().filter(|method| judges.of(method).answer.read().is_none()).count();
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
