//! The model's tokens, and where one of them looks in one head of one layer.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Verdict;
use sequitur::encoder::Inspection;

use crate::page::browser::catalogue;
use crate::page::browser::locale::t;
use crate::page::connection::handle::WorkerHandle;
use crate::protocol::{Question, Request};

#[component]
pub fn Attention(encoder: WorkerHandle) -> impl IntoView {
    let [layer, head, token] = [(); 3].map(|()| RwSignal::new(0_usize));
    let inspection = RwSignal::new(None::<Inspection>);
    let judged = Memo::new(move |_| encoder.verdict(catalogue::first().method()));
    let passage = Memo::new(move |_| judged.read().as_ref().and_then(deciding_passage));
    let texts = Memo::new(move |_| {
        let [premise, hypothesis] = judged.read().as_ref()?.1.texts();
        Some([passage.get().unwrap_or(premise), hypothesis])
    });
    Effect::new(move || {
        let Some(texts) = texts.get() else { return };
        let request = Request::Inspect { texts, head: [layer.get(), head.get()] };
        spawn_local(async move { _ = inspection.try_set(encoder.request(request).await.ok()) });
    });
    let shape = Memo::new(move |_| inspection.read().as_ref().map_or([1, 1], |seen| seen.shape));
    let choice = move |id: &'static str,
                       label: &'static str,
                       chosen: RwSignal<usize>,
                       axis: usize| {
        let option = move |index: usize| view! { <option value=index selected=chosen.get_untracked() == index>{index + 1}</option> };
        view! {
            <label>
                {label} " "
                <select id=id on:change:target=move |event| chosen.set(event.target().value().parse().unwrap_or(0))>
                    {move || (0..shape.get()[axis]).map(option).collect_view()}
                </select>
            </label>
        }
    };
    let tokens = Memo::new(move |_| {
        inspection.read().as_ref().map(|seen| seen.tokens.clone()).unwrap_or_default()
    });
    let looking = move || token.get().min(tokens.read().len().saturating_sub(1));
    let button = move |(index, text): (usize, String)| {
        let share = move || {
            let seen = inspection.read();
            seen.as_ref()
                .and_then(|seen| seen.attention.get(looking())?.get(index).copied())
                .unwrap_or(0)
        };
        let strength = move || format!("{:.0}%", 6.0 * f64::from(share()).sqrt());
        view! {
            <button type="button" class="token" style=("--strength", strength) aria-pressed=move || (looking() == index).to_string() on:click=move |_| token.set(index)>
                {text} <small>{move || format!("{}%", share())}</small>
            </button>
        }
    };
    view! {
        <h3>{t("attention")}</h3>
        <p class="hint">{t("attention-hint")} " " {move || passage.read().is_some().then(|| t("attention-passage"))}</p>
        <div class="row">{choice("layer", t("layer"), layer, 0)} {choice("head", t("head"), head, 1)}</div>
        <p id="attention" class="tokens">{move || tokens.get().into_iter().enumerate().map(button).collect_view()}</p>
    }
}

/// Of a premise that was too long to read at once. The first evidence quotes it.
fn deciding_passage((verdict, question): &(Verdict, Question)) -> Option<String> {
    let pair = question.pair().ok()?;
    let spans = &verdict.evidence.first().filter(|_| verdict.passages().is_some())?.spans;
    (!spans.is_empty()).then(|| Vec::from_iter(spans.iter().map(|span| span.text(&pair))).join(" "))
}
