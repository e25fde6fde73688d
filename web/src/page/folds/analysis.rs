//! What the analyser made of the pair: its polar question, parses, masks, triples and formulas.

use leptos::prelude::*;
use sequitur::Side;
use sequitur::language::{PairDescription, TextDescription, WordDescription};

use crate::page::browser::locale::{named, say, t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::page::verdict::arcs::Arcs;

#[component]
pub fn Analysis(worker: WorkerHandle) -> impl IntoView {
    move || match worker.answer.read().as_ref().map(|answer| answer.description.clone()) {
        None => view! { <p class="hint">{t("no-analysis")}</p> }.into_any(),
        Some(None) => view! { <p class="hint">{t("too-long")}</p> }.into_any(),
        Some(Some(PairDescription { texts, polar_question })) => view! {
            <p>{t("as-question")} " " <b id="polar-question">{worded(&polar_question)}</b></p>
            {Side::BOTH.into_iter().zip(texts).map(text).collect_view()}
        }
        .into_any(),
    }
}

fn text((side, description): (Side, TextDescription)) -> impl IntoView {
    let side = named("side", &side.to_string());
    let TextDescription { words, masks, triples, formula, .. } = description;
    let masks = Vec::from_iter(masks.iter().map(|[mention, mask]| format!("{mention} → {mask}")));
    let masks = if masks.is_empty() { t("no-entities").to_owned() } else { masks.join(" · ") };
    let triples = triples.map_or_else(|reason| worded(&reason), |triples| triples.join(" · "));
    view! {
        <h3>{say!("the-side", side = &side)}</h3>
        <Arcs words=words.clone() label=say!("parse-of", side = &side) />
        <dl class="pair small forms">
            <dt>{t("masks")}</dt> <dd>{masks}</dd>
            <dt>{t("triples")}</dt> <dd>{triples}</dd>
            <dt>{t("formula")}</dt> <dd>{formula.unwrap_or_else(|reason| worded(&reason))}</dd>
        </dl>
        <details class="scroll"><summary>{say!("as-table", side = &side)}</summary> {table(&words)}</details>
    }
}

fn table(words: &[WordDescription]) -> impl IntoView + use<> {
    let heading = |name| view! { <th scope="col">{name}</th> };
    let row = |WordDescription { text, lemma, tag, head, relation, entity }: &WordDescription| {
        let cells =
            [text, lemma, tag, relation, &words[*head].text, &entity.clone().unwrap_or_default()]
                .map(String::clone);
        view! { <tr>{cells.map(|cell| view! { <td>{cell}</td> })}</tr> }
    };
    view! {
        <table>
            <thead><tr>{[t("column-word"), t("column-lemma"), t("column-tag"), t("column-relation"), t("column-head"), t("column-entity")].map(heading)}</tr></thead>
            <tbody>{words.iter().map(row).collect_view()}</tbody>
        </table>
    }
}
