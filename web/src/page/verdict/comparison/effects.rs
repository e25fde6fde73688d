//! A sentence, with what each word adds to its being acceptable.

use leptos::prelude::*;
use sequitur::Evidence;

use crate::page::browser::locale::t;
use crate::protocol::Question;

#[component]
pub fn WordEffects(effects: Vec<Evidence>, question: Question) -> impl IntoView {
    let word = |effect: Evidence| {
        let text = effect.spans.first()?.text(&question.pair().ok()?);
        let weight = effect.weight?;
        let strength = format!("{:.0}%", 60.0 * weight.abs().min(1.0).sqrt());
        Some(view! {
            <span class="token" class:against={weight < 0.0} style=("--strength", strength)>
                {text} <small>{format!("{weight:+.2}")}</small>
            </span>
        })
    };
    view! {
        <p class="tokens">{effects.into_iter().filter_map(word).collect_view()}</p>
        <p class="hint">{t("word-effects")}</p>
    }
}
