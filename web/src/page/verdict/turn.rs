//! The smallest edit found that changes the headline's verdict, to try with a click.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::{Label, Span};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::page::browser::locale::{label_words, named, say};
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::protocol::BEST;
use crate::protocol::turning::Edit;
use crate::state::bench::BenchEvent;

/// The verdict has the `label`, and rests on the `marks`.
#[component]
pub fn Turn(
    label: Option<Label>,
    texts: [String; 2],
    marks: Vec<Span>,
    workers: Workers,
    store: Store,
) -> impl IntoView {
    let can_judge = untrack(|| workers.encoder(workers.leader.get()).is_ready());
    // A new verdict disposes of this signal, which ends the search.
    let found = RwSignal::new(None);
    spawn_local(async move {
        let candidates = workers.variants(texts, marks).await.turning;
        for edit in candidates.into_iter().take_while(|_| can_judge && !found.is_disposed()) {
            let verdicts = workers.judge(edit.texts.clone()).await.unwrap_or_default();
            let best = verdicts.into_iter().find(|(method, _)| method == BEST);
            let other = best.and_then(|(_, verdict)| verdict.label);
            if let Some(other) = other.filter(|other| Some(other) != label.as_ref()) {
                found.try_set(Some((edit, other)));
                break;
            }
        }
    });
    move || {
        let (Edit { texts, side, old, new, .. }, other) = found.get()?;
        let side = named("side", &side.to_string());
        let question = match new.is_empty() {
            true => say!("turn-without", side = side, old = old),
            false => say!("turn-instead", side = side, old = old, new = new),
        };
        let try_it = move |_| {
            // The button goes with the verdict that it was for.
            document()
                .get_element_by_id("headline")
                .map(|it| it.unchecked_into::<HtmlElement>().focus());
            store.navigate(BenchEvent::TryInstead(texts.clone()));
        };
        Some(view! {
            <button type="button" id="turn" data-label=other.to_string() on:click=try_it>
                {question} " " <span class="chip">{label_words(other.name())}</span>
            </button>
        })
    }
}
