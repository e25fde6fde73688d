//! Each method's accuracy on a corpus, and the confusion matrix of the one that is chosen.

use leptos::prelude::*;
use sequitur::Label;

use super::{OpenCorpus, percent};
use crate::page::browser::locale::{label_words, say, t};
use crate::page::verdict::headline::label_text;
use crate::protocol::corpus::{CorpusRequest, Filter, Score};

#[component]
pub(super) fn Scores(corpus: OpenCorpus) -> impl IntoView {
    let scores = corpus.live::<Vec<Score>>(CorpusRequest::Scores);
    let chosen = Memo::new(move |_| corpus.filter.read().method.clone());
    let row = move |score: Score| {
        let ways = if score.is_three_way() { t("three-way") } else { t("two-way") };
        let Score { method, coverage, accuracy, interval, .. } = score;
        let name = method.clone();
        let own = method.clone();
        let choose = move |_| {
            corpus.change_filter(|filter| {
                *filter = Filter {
                    method: method.clone(),
                    against: filter.against.take(),
                    ..Filter::default()
                }
            })
        };
        let is_chosen = move || (*chosen.read() == own).to_string();
        view! {
            <tr>
                <th scope="row"><button type="button" data-score=name.clone() aria-pressed=is_chosen on:click=choose>{name.clone()}</button></th>
                <td>{percent(coverage)}</td>
                <td>{accuracy.map(percent)}</td>
                <td>{interval.map(|[low, high]| format!("{:.0}–{:.0}", 100.0 * low, 100.0 * high))}</td>
                <td>{accuracy.map(|_| ways)}</td>
            </tr>
        }
    };
    let matrix = move || {
        let score = scores.get()?.into_iter().find(|score| score.method == *chosen.read())?;
        Some(match score.labels.is_empty() {
            true => view! { <p class="hint">{t("no-labels")}</p> }.into_any(),
            false => view! { <Matrix score corpus /> }.into_any(),
        })
    };
    view! {
        <div class="columns">
            <div class="scroll"><table id="accuracies">
                <caption>{t("accuracies")}</caption>
                <thead><tr>{[t("column-method"), t("column-decides"), t("column-right"), t("column-interval"), t("column-ways")].map(|name| view! { <th scope="col">{name}</th> })}</tr></thead>
                <tbody>{move || scores.get().into_iter().flatten().map(row).collect_view()}</tbody>
            </table></div>
            <div class="scroll">{matrix}</div>
        </div>
    }
}

#[component]
fn Matrix(score: Score, corpus: OpenCorpus) -> impl IntoView {
    let answers: Vec<Option<Label>> =
        score.labels.iter().cloned().map(Some).chain([None]).collect();
    let name = |answer: &Option<Label>| answer.as_ref().map_or(label_words("abstains"), label_text);
    let row = |(gold, counts): (&Label, &Vec<usize>)| {
        let cell = |(answer, count): (&Option<Label>, &usize)| {
            let description =
                say!("cell", count = count, gold = label_text(gold), answer = name(answer));
            let own = StoredValue::new(Some((gold.clone(), answer.clone())));
            let is_chosen = move || corpus.filter.read().cell == *own.read_value();
            let choose = move |_| {
                let cell = own.get_value().filter(|_| !is_chosen());
                let method = corpus.filter.read().method.clone();
                corpus
                    .change_filter(|filter| *filter = Filter { method, cell, ..Filter::default() });
            };
            view! { <td><button type="button" aria-label=description aria-pressed=move || is_chosen().to_string() on:click=choose>{*count}</button></td> }
        };
        view! { <tr><th scope="row">{label_text(gold)}</th> {answers.iter().zip(counts).map(cell).collect_view()}</tr> }
    };
    view! {
        <table id="confusion">
            <caption>{say!("confusion", method = &score.method)}</caption>
            <thead><tr><th scope="col">{t("column-label")}</th> {answers.iter().map(|answer| view! { <th scope="col">{name(answer)}</th> }).collect_view()}</tr></thead>
            <tbody>{score.labels.iter().zip(&score.confusion).map(row).collect_view()}</tbody>
        </table>
        {(!score.is_three_way()).then(|| view! { <p class="hint">{t("two-way-hint")}</p> })}
    }
}
