//! A labelled text, with the buttons that correct it.

use leptos::prelude::*;
use sequitur::uses::label::{Labelling, Review};
use sequitur::uses::shortened;

use crate::page::browser::locale::{say, t, worded};
use crate::page::store::Store;
use crate::page::verdict::headline::percent;
use crate::state::State;
use crate::state::label::{Correction, Label, LabelEvent, Listing};

/// Of more choices, only the likeliest have buttons, and all are in a list.
const MOST_BUTTONS: usize = 8;
/// Of the rows that a correction changed, so many are quoted under it.
const MOST_QUOTED: usize = 3;

#[component]
pub fn Row(row: usize, store: Store, names: Memo<Vec<String>>) -> impl IntoView {
    let text = store.watch(move |state| state.label.text(row).map(shortened));
    let outcome = store.watch(move |state| state.label.outcome(row));
    let labelling = Memo::new(move |_| outcome.get()?.ok());
    let review = Memo::new(move |_| Review::of(labelling.read().as_ref()?));
    let is_changed = store.watch(move |state| state.label.changed.contains(&row));
    let correct = move |correction| store.send(LabelEvent::Correct(row, correction));
    let shown = Memo::new(move |_| {
        labelling.read().as_ref().map(|it| with_buttons(it, names.read().len())).unwrap_or_default()
    });
    let has_labelling = Memo::new(move |_| labelling.read().is_some());
    let list = move || {
        let option =
            |(choice, name): (usize, String)| view! { <option value=choice>{name}</option> };
        let choose = move |value: String| _ = value.parse().map(Correction::Choose).map(correct);
        (names.read().len() > MOST_BUTTONS && has_labelling.get()).then(|| {
            view! {
                <select aria-label=t("another-choice") on:change:target=move |event| { choose(event.target().value()); event.target().set_value("") }>
                    <option value="">{t("another-choice")}</option>
                    {names.get().into_iter().enumerate().map(option).collect_view()}
                </select>
            }
        })
    };
    let is_pressed = move |choice: Option<usize>| {
        let has = |it: &Labelling| {
            choice.map_or(it.chosen.is_empty(), |choice| it.chosen.contains(&choice))
        };
        labelling.read().as_ref().is_some_and(has).to_string()
    };
    let score = move |choice: usize| Some(percent(*labelling.read().as_ref()?.scores.get(choice)?));
    let button = move |choice: usize| {
        view! {
            <button type="button" data-choice=choice aria-pressed=move || is_pressed(Some(choice)) on:click=move |_| correct(Correction::Choose(choice))>
                {move || names.read().get(choice).cloned()} " " <small>{move || score(choice)}</small>
            </button>
        }
    };
    let mark = move || {
        let (name, words) = match review.get() {
            Some(Review::Corrected) => ("corrected", t("row-corrected")),
            Some(Review::Confirmed) => ("confirmed", t("row-confirmed")),
            _ if is_changed.get() => ("changed", t("row-changed")),
            Some(Review::Doubtful) => ("doubtful", t("row-doubtful")),
            None => return None,
        };
        Some(view! { <span class="chip" data-mark=name>{words}</span> })
    };
    let answer = store.watch(move |State { label, .. }| {
        let answer = label.answer(row).filter(|_| label.is_right(row) == Some(false))?;
        Some(say!("should-be", label = named(label, &answer)))
    });
    let remark = move || match outcome.get()? {
        Err(problem) => Some(worded(&problem)),
        Ok(_) if text.read().as_ref().is_some_and(|it| it.trim().is_empty()) => {
            Some(t("text-is-empty").to_owned())
        }
        Ok(labelling) => labelling.is_truncated.then(|| t("text-was-cut").to_owned()),
    };
    view! {
        <li tabindex="0" data-row=row class:notice=move || matches!(*outcome.read(), Some(Err(_)))>
            <p>{text}</p>
            <div class="row small">
                <For each=move || shown.get() key=|&choice| choice children=button />
                <Show when=move || has_labelling.get()>
                    <button type="button" class="none" aria-pressed=move || is_pressed(None) on:click=move |_| correct(Correction::NoneFits)>{t("none-fits")}</button>
                </Show>
                {list} {mark} <span class="answer">{answer}</span> <span class="hint">{remark}</span>
            </div>
            <Effects row store />
        </li>
    }
}

/// Under the row that was corrected last, the others that have changed with it.
#[component]
fn Effects(row: usize, store: Store) -> impl IntoView {
    let effects = store.watch(move |State { label, .. }| {
        let quote = |&other: &usize| {
            let chosen = label.outcome(other)?.ok()?.chosen;
            Some((label.text(other).map(shortened)?, named(label, &chosen)))
        };
        let quoted = || Vec::from_iter(label.changed.iter().take(MOST_QUOTED).filter_map(quote));
        (label.last_corrected == Some(row))
            .then(|| (label.changed.len(), quoted(), label.accuracies.last().copied()))
    });
    let quote = |(text, label): (String, String)| view! { <p>{text} " → " <b>{label}</b></p> };
    move || {
        let (count, quoted, accuracy) = effects.get()?;
        Some(view! {
            <div id="effects" class="hint" role="status">
                <p>
                    {accuracy.map(|it| view! { <b>{say!("accuracy-now", percent = percent(it))} " "</b> })}
                    {say!("rows-changed", count = count)} " "
                    <button type="button" hidden=count == 0 on:click=move |_| store.send(LabelEvent::List(Listing::Changed))>{t("list-them")}</button>
                </p>
                {quoted.into_iter().map(quote).collect_view()}
            </div>
        })
    }
}

fn named(label: &Label, choices: &[usize]) -> String {
    let all = label.labeller().map_or(&[][..], |labeller| labeller.choices());
    let names = Vec::from_iter(choices.iter().filter_map(|&choice| Some(&*all.get(choice)?.name)));
    if names.is_empty() { t("none-fits").to_owned() } else { names.join("; ") }
}

/// Those of so many `choices` that get a button, in the order that they were typed.
fn with_buttons(labelling: &Labelling, choices: usize) -> Vec<usize> {
    let mut likeliest = labelling.ranked();
    likeliest.truncate(MOST_BUTTONS / 2);
    let has_button = |choice: &usize| {
        choices <= MOST_BUTTONS || likeliest.contains(choice) || labelling.chosen.contains(choice)
    };
    (0..choices).filter(has_button).collect()
}
