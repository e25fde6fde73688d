//! The matrix of matches, a block for each name, with weights to try.

use leptos::prelude::*;
use sequitur::{Matching, Relation, Side};

use crate::page::browser::locale::{say, t};

#[component]
pub fn Matrix(matching: Matching) -> impl IntoView {
    let reweighted = RwSignal::new(matching.clone());
    let words = |side: usize, index: usize| matching.graphs[side][index].words.join(", ");
    let block = |(first, [rows, columns]): (&Relation, [Vec<usize>; 2])| {
        let row = |&row: &usize| {
            let cell = |&column: &usize| {
                let likeness = matching.matrix[row][column];
                let is_best = [(Side::Premise, row, column), (Side::Hypothesis, column, row)]
                    .iter()
                    .any(|&(side, own, other)| {
                        matching.best(side, own).is_some_and(|best| best.0 == other)
                    });
                view! {
                    <td class:best=is_best style=("--strength", format!("{:.0}%", 100.0 * likeness))>{format!("{likeness:.2}")}</td>
                }
            };
            view! { <tr><th scope="row">{words(0, row)}</th> {columns.iter().map(cell).collect_view()}</tr> }
        };
        let name = first.name.clone();
        let label = say!("weight-of", name = &first.name);
        let reweigh = move |weight: f64| {
            reweighted.update(|matching| {
                let named = matching.graphs.iter_mut().flatten().filter(|other| other.name == name);
                named.for_each(|relation| relation.weight = weight);
            });
        };
        let header =
            columns.iter().map(|&column| view! { <th scope="col">{words(1, column)}</th> });
        view! {
            <div class="scroll" tabindex="0" role="group" aria-label=say!("matches-for", name = &first.name)>
                <table class="figures">
                    <caption>
                        {first.name.clone()} " × "
                        <input type="number" min="0" max="99" aria-label=label prop:value=first.weight
                            on:input:target=move |event| reweigh(event.target().value().parse().map_or(0.0, |x: f64| x.clamp(0.0, 99.0))) />
                    </caption>
                    <thead><tr><td></td> {header.collect_view()}</tr></thead>
                    <tbody>{rows.iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        }
    };
    view! {
        <p class="hint prose">
            {t("matrix-hint")} " "
            <output id="reweighted">{move || format!("{:.2}", reweighted.read().score())}</output> "."
        </p>
        <div id="matrix">{matching.blocks().into_iter().map(block).collect_view()}</div>
    }
}
