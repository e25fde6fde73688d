//! Labelled texts, a screenful at a time, each with the buttons that correct it.

use std::collections::HashMap;

use leptos::prelude::*;
use sequitur::uses::label::{Labeller, Labelling};
use sequitur::uses::shortened;

use crate::page::browser::download::download;
use crate::page::browser::locale::{say, t, worded};
use crate::page::uses::job::Job;
use crate::page::verdict::headline::percent;
use crate::protocol::corpus::PAGE;
use crate::protocol::uses::Texts;

/// Of more choices, only the likeliest have buttons, and all are in a list.
const MOST_BUTTONS: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Labelled {
    work: RwSignal<Option<(Labeller, Texts)>>,
    /// One for each row so far. A broken row has none.
    labellings: RwSignal<Vec<Option<Labelling>>>,
    /// The names that the visitor gave each text. They outlast a new run, for as long as those are choices.
    corrections: StoredValue<HashMap<String, Vec<String>>>,
    page: RwSignal<usize>,
    model: RwSignal<String>,
}

impl Labelled {
    pub fn clear(self) {
        self.work.set(None);
        self.labellings.write().clear();
    }

    pub fn begin(self, labeller: Labeller, texts: Texts, model: String) {
        self.labellings.write().clear();
        self.page.set(0);
        self.model.set(model);
        self.work.set(Some((labeller, texts)));
    }

    /// That of the next row.
    pub fn add(self, mut labelling: Option<Labelling>) {
        let row = self.labellings.read_untracked().len();
        if let Some((labelling, chosen)) = labelling.as_mut().zip(self.correction(row)) {
            labelling.chosen = chosen;
        }
        self.labellings.write().push(labelling);
    }

    fn correction(self, row: usize) -> Option<Vec<usize>> {
        let work = self.work.read_untracked();
        let (labeller, texts) = work.as_ref()?;
        let names =
            self.corrections.read_value().get(texts.rows.get(row)?.text.as_ref().ok()?)?.clone();
        let chosen =
            names.iter().map(|name| labeller.choices().iter().position(|it| it.name == *name));
        chosen
            .collect::<Option<Vec<_>>>()
            .filter(|chosen| labeller.is_multiple() || chosen.len() < 2)
    }

    /// Gives a row a choice, or takes away one that it has.
    fn correct(self, row: usize, choice: usize) -> Option<()> {
        let work = self.work.read_untracked();
        let (labeller, texts) = work.as_ref()?;
        let mut labellings = self.labellings.write();
        let labelling = labellings.get_mut(row)?.as_mut()?;
        let had = labelling.chosen.contains(&choice);
        labelling.chosen.retain(|&other| labeller.is_multiple() && other != choice);
        labelling.chosen.extend((!had).then_some(choice));
        let names = labeller.names(labelling).into_iter().map(str::to_owned).collect();
        self.corrections.write_value().insert(texts.rows[row].text.clone().ok()?, names);
        Some(())
    }
}

#[component]
pub fn LabelledView(labelled: Labelled, job: Job) -> impl IntoView {
    let count =
        Memo::new(move |_| labelled.work.read().as_ref().map_or(0, |(_, texts)| texts.rows.len()));
    let first = move || PAGE * labelled.page.get();
    let rows = move || {
        labelled.work.track();
        (first()..count.get().min(first() + PAGE))
            .map(|row| view! { <Row row labelled /> })
            .collect_view()
    };
    let save = move |_| {
        if let Some((labeller, texts)) = &*labelled.work.read() {
            download(
                "labelled.csv",
                &texts.to_csv(labeller, &labelled.labellings.read(), t("not-labelled-yet")),
            );
        }
    };
    let is_last = move || first() + PAGE >= count.get();
    view! {
        <section id="labelled" class="stack" aria-label=t("texts") hidden=move || count.get() == 0 data-busy=move || job.is_busy().to_string()>
            <div class="row">
                <span class="hint">{move || say!("judged-by", model = labelled.model.get())} " " {t("click-to-correct")}</span>
                <button type="button" id="labels-download" class="small" on:click=save>{t("download-labels")}</button>
            </div>
            <ul class="pairs">{rows}</ul>
            <div class="row small" hidden=move || count.get() <= PAGE>
                <button type="button" disabled=move || first() == 0 on:click=move |_| *labelled.page.write() -= 1>{t("back")}</button>
                <span>{move || say!("done-of", done = format!("{}–{}", first() + 1, count.get().min(first() + PAGE)), all = count.get())}</span>
                <button type="button" disabled=is_last on:click=move |_| *labelled.page.write() += 1>{t("next")}</button>
            </div>
        </section>
    }
}

#[component]
fn Row(row: usize, labelled: Labelled) -> impl IntoView {
    let work = labelled.work.read_untracked();
    let (labeller, texts) = work.as_ref()?;
    let text = match &texts.rows.get(row)?.text {
        Ok(text) => shortened(text),
        Err(problem) => {
            return Some(view! { <li class="notice">{worded(problem)}</li> }.into_any());
        }
    };
    let names = Vec::from_iter(labeller.choices().iter().map(|choice| choice.name.clone()));
    let labelling = Memo::new(move |_| labelled.labellings.read().get(row).cloned().flatten());
    let is_chosen = move |choice: usize| {
        labelling.read().as_ref().is_some_and(|it| it.chosen.contains(&choice))
    };
    // The buttons stay where they are while the visitor corrects the row.
    let shown = Memo::new(move |_| labelling.read().as_ref().map(likeliest).unwrap_or_default());
    let list = (names.len() > MOST_BUTTONS).then(|| {
        let option = |(choice, name): (usize, &String)| view! { <option value=choice>{name.clone()}</option> };
        let choose = move |value: String| _ = value.parse().map(|choice| labelled.correct(row, choice));
        view! {
            <select aria-label=t("another-choice") on:change:target=move |event| { choose(event.target().value()); event.target().set_value("") }>
                <option value="">{t("another-choice")}</option>
                {names.iter().enumerate().map(option).collect_view()}
            </select>
        }
    });
    let button = move |&(choice, score): &(usize, f64)| {
        view! {
            <button type="button" aria-pressed=move || is_chosen(choice).to_string() on:click=move |_| _ = labelled.correct(row, choice)>
                {names[choice].clone()} " " <small>{percent(score)}</small>
            </button>
        }
    };
    let remark = move || {
        let labelling = labelling.get()?;
        let remarks = [
            (labelling.chosen.is_empty(), t("none-fits")),
            (labelling.is_truncated, t("text-was-cut")),
        ];
        Some(Vec::from_iter(remarks.into_iter().filter(|it| it.0).map(|it| it.1)).join(" "))
    };
    let row = view! {
        <li>
            <p>{text}</p>
            <div class="row small">{move || shown.read().iter().map(&button).collect_view()} {list} <span class="hint">{remark}</span></div>
        </li>
    };
    Some(row.into_any())
}

/// The choices that get a button, in the order that they were typed, each with its score.
fn likeliest(labelling: &Labelling) -> Vec<(usize, f64)> {
    let scores = labelling.scores.iter().copied().enumerate();
    let rank = |score: f64| labelling.scores.iter().filter(|&&other| other > score).count();
    let has_button = |&(choice, score): &(usize, f64)| {
        labelling.scores.len() <= MOST_BUTTONS
            || score > 0.0 && rank(score) < MOST_BUTTONS / 2
            || labelling.chosen.contains(&choice)
    };
    scores.filter(has_button).collect()
}
