//! A linear model's features, and what each adds to its margin.

use leptos::prelude::*;
use sequitur::Evidence;

use crate::page::browser::locale::{named, t};
use crate::page::verdict::evidence::WeightBar;

#[component]
pub fn FeatureTable(terms: Vec<Evidence>) -> impl IntoView {
    let margin: f64 = terms.iter().filter_map(|term| term.weight).sum();
    let row = |term: Evidence| {
        let (name, cells) = match term.feature {
            Some(it) => {
                let [value, mean] = [it.value, it.mean].map(|x| format!("{x:.2}"));
                (
                    named("feature", &it.description),
                    [value, mean, format!("{:+.3}", it.coefficient)],
                )
            }
            None => (t("bias").to_owned(), Default::default()),
        };
        let weight = term.weight.unwrap_or_default();
        let bearing = if weight > 0.0 { "supports" } else { "opposes" };
        view! {
            <tr class=bearing>
                <th scope="row">{name}</th>
                {cells.map(|cell| view! { <td>{cell}</td> })}
                <td><b>{format!("{weight:+.2}")}</b></td>
                <td><WeightBar weight /></td>
            </tr>
        }
    };
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=t("features")>
            <table id="features" class="figures">
                <caption>{t("features-hint")}</caption>
                <thead>
                    <tr>{[t("column-feature"), t("column-value"), t("column-mean"), t("column-weight"), t("column-adds")].map(|name| view! { <th scope="col">{name}</th> })} <td></td></tr>
                </thead>
                <tbody>{terms.into_iter().map(row).collect_view()}</tbody>
                <tfoot>
                    <tr>
                        <th scope="row" colspan="4">{t("margin")}</th>
                        <td><b>{format!("{margin:+.2}")}</b></td>
                        <td></td>
                    </tr>
                </tfoot>
            </table>
        </div>
    }
}
