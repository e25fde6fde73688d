//! Labelled texts, a screenful at a time, each with the buttons that correct it.

use leptos::prelude::*;
use sequitur::uses::label::{Labeller, Labelling};
use sequitur::uses::shortened;

use crate::page::browser::download::download;
use crate::page::browser::locale::{model_title, say, t, worded};
use crate::page::store::Store;
use crate::page::verdict::headline::percent;
use crate::protocol::corpus::PAGE;
use crate::state::State;
use crate::state::label::LabelEvent;

/// Of more choices, only the likeliest have buttons, and all are in a list.
const MOST_BUTTONS: usize = 8;

#[component]
pub fn LabelledView(store: Store) -> impl IntoView {
    let count = store.watch(|state| state.label.shown());
    let page =
        store.watch(|state| state.label.page.min(state.label.shown().saturating_sub(1) / PAGE));
    let labeller = store.watch(|state| state.label.labeller());
    let first = move || PAGE * page.get();
    let end = move || count.get().min(first() + PAGE);
    let save = move |_| {
        _ = store
            .peek(|state| state.label.download(t("not-labelled-yet")))
            .map(|file| download("labelled.csv", &file))
    };
    let models = store.watch(|state| {
        Vec::from_iter(state.label.models.iter().copied().map(model_title)).join(" + ")
    });
    let is_busy = store.watch(|state| state.label.wanted().is_some());
    let notice = store.watch(move |State { label, .. }| {
        let aside =
            labeller.read().as_ref().map_or(0, |labeller| label.corrections_aside(labeller));
        let notices = [
            label.has_new_question().then(|| t("choices-changed").to_owned()),
            (aside > 0).then(|| say!("corrections-aside", count = aside)),
        ];
        let moved =
            label.renamed.iter().map(|(old, new)| say!("corrections-moved", old = old, new = new));
        Vec::from_iter(notices.into_iter().flatten().chain(moved)).join(" ")
    });
    view! {
        <section id="labelled" class="stack" aria-label=t("texts") hidden=move || count.get() == 0 data-busy=move || is_busy.get().to_string()>
            <div class="row">
                <span class="hint">{move || (!models.read().is_empty()).then(|| say!("judged-by", model = models.get()))} " " {t("click-to-correct")}</span>
                <button type="button" id="labels-download" class="small" on:click=save>{t("download-labels")}</button>
            </div>
            <p class="notice" role="status" hidden=move || notice.read().is_empty()>{notice}</p>
            <ul class="pairs"><For each=move || first()..end() key=|&row| row let:row><Row row store labeller /></For></ul>
            <div class="row small" hidden=move || count.get() <= PAGE>
                <button type="button" disabled=move || first() == 0 on:click=move |_| store.send(LabelEvent::TurnTo(page.get() - 1))>{t("back")}</button>
                <span>{move || say!("done-of", done = format!("{}–{}", first() + 1, end()), all = count.get())}</span>
                <button type="button" disabled=move || end() == count.get() on:click=move |_| store.send(LabelEvent::TurnTo(page.get() + 1))>{t("next")}</button>
            </div>
        </section>
    }
}

#[component]
fn Row(row: usize, store: Store, labeller: Memo<Option<Labeller>>) -> impl IntoView {
    let text = store.watch(move |state| {
        Some(shortened(state.label.texts()?.rows.get(row)?.text.as_ref().ok()?))
    });
    let outcome = store.watch(move |state| state.label.outcome(row, labeller.read().as_ref()?));
    let labelling = Memo::new(move |_| outcome.get()?.ok());
    let names = Memo::new(move |_| {
        Vec::from_iter(labeller.read().iter().flat_map(Labeller::choices).map(|it| it.name.clone()))
    });
    let correct = move |choice| store.send(LabelEvent::Correct { row, choice });
    // The buttons stay where they are while the visitor corrects the row.
    let shown = Memo::new(move |_| {
        labelling.read().as_ref().map(|it| with_buttons(it, names.read().len())).unwrap_or_default()
    });
    let list = move || {
        let option =
            |(choice, name): (usize, String)| view! { <option value=choice>{name}</option> };
        (names.read().len() > MOST_BUTTONS && labelling.read().is_some()).then(|| {
            view! {
                <select aria-label=t("another-choice") on:change:target=move |event| { _ = event.target().value().parse().map(correct); event.target().set_value("") }>
                    <option value="">{t("another-choice")}</option>
                    {names.get().into_iter().enumerate().map(option).collect_view()}
                </select>
            }
        })
    };
    let button = move |(choice, score): (usize, Option<f64>)| {
        let is_chosen =
            move || labelling.read().as_ref().is_some_and(|it| it.chosen.contains(&choice));
        view! {
            <button type="button" aria-pressed=move || is_chosen().to_string() on:click=move |_| correct(choice)>
                {names.read().get(choice).cloned()} " " <small>{score.map(percent)}</small>
            </button>
        }
    };
    let remark = move || match outcome.get()? {
        Err(problem) => Some(worded(&problem)),
        Ok(_) if text.read().as_ref().is_some_and(|it| it.trim().is_empty()) => {
            Some(t("text-is-empty").to_owned())
        }
        Ok(labelling) => {
            let remarks = [
                (labelling.chosen.is_empty(), t("none-fits")),
                (labelling.is_truncated, t("text-was-cut")),
            ];
            Some(Vec::from_iter(remarks.into_iter().filter(|it| it.0).map(|it| it.1)).join(" "))
        }
    };
    view! {
        <li class:notice=move || matches!(*outcome.read(), Some(Err(_)))>
            <p>{text}</p>
            <div class="row small">{move || shown.get().into_iter().map(button).collect_view()} {list} <span class="hint">{remark}</span></div>
        </li>
    }
}

/// Those of so many `choices` that get a button, in the order that they were typed, each with its score. A row
/// that only the visitor has labelled has no scores.
fn with_buttons(labelling: &Labelling, choices: usize) -> Vec<(usize, Option<f64>)> {
    let rank = |score: f64| labelling.scores.iter().filter(|&&other| other > score).count();
    let has_button = |&(choice, score): &(usize, Option<f64>)| {
        choices <= MOST_BUTTONS
            || score.is_some_and(|score| score > 0.0 && rank(score) < MOST_BUTTONS / 2)
            || labelling.chosen.contains(&choice)
    };
    (0..choices)
        .map(|choice| (choice, labelling.scores.get(choice).copied()))
        .filter(has_button)
        .collect()
}
