//! A cascade of the visitor's own, with its accuracy in training beside that in the test.

use leptos::html::Button;
use leptos::prelude::*;

use super::{OpenCorpus, percent};
use crate::page::browser::locale::{say, t};
use crate::protocol::corpus::{Accuracies, Cascade, CorpusRequest};

#[component]
pub(super) fn OwnCascade(cascade: Cascade, corpus: OpenCorpus) -> impl IntoView {
    let cascade = RwSignal::new(cascade);
    let fitted = corpus.live::<Accuracies>(move |pairs| CorpusRequest::Fit(cascade.get(), pairs));

    let rule = move |name: String| {
        let name = StoredValue::new(name);
        let place = move || {
            cascade
                .read()
                .rules
                .iter()
                .position(|(rule, _)| *rule == *name.read_value())
                .unwrap_or(0)
        };
        let switch = move |is_on| {
            let place = place();
            cascade.write().rules[place].1 = is_on;
        };
        let button = NodeRef::<Button>::new();
        let raise = move |_| {
            let place = place();
            cascade.write().rules.swap(place, place.saturating_sub(1));
            // An element that is moved loses the focus.
            request_animation_frame(move || _ = button.get_untracked().map(|it| it.focus()));
        };
        view! {
            <li data-rule=name.get_value()>
                <button type="button" node_ref=button aria-label=say!("earlier", rule = name.get_value()) on:click=raise>"↑"</button>
                <label>
                    <input type="checkbox" prop:checked=move || cascade.read().rules[place()].1 on:change:target=move |event| switch(event.target().checked()) />
                    " " {name.get_value()}
                </label>
            </li>
        }
    };
    let slider = move |id: &'static str,
                       label: &'static str,
                       value: Signal<u32>,
                       set: fn(&mut Cascade, u32)| {
        view! {
            <label class="wide">
                {move || format!("{label} {}%", value.get())}
                <input id=id type="range" min="1" max="99" prop:value=value on:change:target=move |event| set(&mut cascade.write(), event.target().value().parse().unwrap_or(50)) />
            </label>
        }
    };
    let low_overlap = Signal::derive(move || {
        let fitted = fitted.get().map(|fitted| (100.0 * fitted.low_overlap).round() as u32);
        cascade.read().low_overlap.or(fitted).unwrap_or(0)
    });
    let figure = move |part: usize, id: &'static str, title: &'static str| {
        let counts =
            move || fitted.get().map(|fitted| fitted.counts[part]).filter(|&[_, all]| all > 0);
        view! {
            <div class="card" id=id>
                <p class="ruling">{move || counts().map_or("–".to_owned(), |[right, all]| percent(right as f64 / all as f64))}</p>
                <p class="hint">{title} {move || counts().map(|[right, all]| say!("right-of-all", right = right, all = all))}</p>
            </div>
        }
    };
    view! {
        <h3>{t("own-cascade")}</h3>
        <p class="hint">{t("own-cascade-hint")}</p>
        <div class="columns">
            <ol id="stages" class="small">
                <For each=move || cascade.get().rules.into_iter().map(|(name, _)| name) key=String::clone children=rule />
            </ol>
            <div class="stack">
                <div class="columns close" aria-live="polite">{figure(0, "trained", t("on-training"))} {figure(1, "tested", t("on-others"))}</div>
                {slider("training-share", t("train-on"), Signal::derive(move || cascade.read().training_share), |cascade, value| cascade.training_share = value)}
                {slider("overlap", t("overlap-from"), Signal::derive(move || cascade.read().lexical_overlap), |cascade, value| cascade.lexical_overlap = value)}
                {slider("low-overlap", t("low-under"), low_overlap, |cascade, value| cascade.low_overlap = Some(value))}
                <div class="row small">
                    <button type="button" aria-disabled=move || cascade.read().low_overlap.is_none().to_string() on:click=move |_| cascade.write().low_overlap = None>{t("fit-threshold")}</button>
                </div>
            </div>
        </div>
    }
}
