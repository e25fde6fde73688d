//! A chart of the counts and, where the texts came with labels, the accuracy.

use leptos::prelude::*;

use crate::page::browser::locale::{say, t};
use crate::page::store::Store;
use crate::page::verdict::headline::percent;
use crate::state::label::listing::Accuracy;

#[component]
pub fn Figures(store: Store, names: Memo<Vec<String>>) -> impl IntoView {
    // They take a pass over all the rows, and so wait for the end of a run.
    let figures = store.watch(|state| {
        let label = &state.label;
        (!label.run.is_running)
            .then(|| (label.counts(), label.accuracy(), label.accuracies.clone()))
    });
    let bar = |(name, count): (String, usize), most: usize| {
        view! {
            <tr>
                <th scope="row">{name}</th>
                <td>{count}</td>
                <td aria-hidden="true"><div class="bar"><span style:width=format!("{}%", 100 * count / most)></span></div></td>
            </tr>
        }
    };
    move || {
        let (counts, accuracy, history) = figures.get()?;
        let most = counts.iter().copied().fold(1, usize::max);
        let bars = names.get().into_iter().chain([t("none-fits").to_owned()]).zip(counts);
        Some(view! {
            <div class="overview">
                <div class="counts" tabindex="0" role="region" aria-label=t("texts-by-label")>
                    <table id="counts"><caption>{t("texts-by-label")}</caption><tbody>{bars.map(|it| bar(it, most)).collect_view()}</tbody></table>
                </div>
                {accuracy.map(|accuracy| view! { <Progress accuracy history /> })}
            </div>
        })
    }
}

#[component]
fn Progress(accuracy: Accuracy, history: Vec<f64>) -> impl IntoView {
    let Accuracy { all: [right, all], uncorrected: [untouched_right, untouched] } = accuracy;
    let column =
        |&share: &f64| view! { <span style:height=format!("{:.0}%", 100.0 * share)></span> };
    view! {
        <div id="label-accuracy">
            <p><b>{percent(right as f64 / all as f64)}</b> " " {say!("rows-right", right = right, all = all)}</p>
            {history.first().map(|&first| view! {
                <div class="history" aria-hidden="true">{history.iter().map(column).collect_view()}</div>
                <p class="hint">{say!("rows-right-at-first", first = percent(first), right = untouched_right, all = untouched)}</p>
            })}
        </div>
    }
}
