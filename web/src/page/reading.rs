//! What the analyser made of the pair: its polar question, parses, masks, triples and formulas.

use leptos::prelude::*;
use sequitur::Side;
use sequitur::unstable::{Reading, TextReading, WordReading};

use super::arcs::Arcs;
use super::judge::Judge;
use super::locale::{named, say, t};

#[component]
pub fn Analysis(judge: Judge) -> impl IntoView {
    move || match judge.answer.read().as_ref().map(|answer| answer.reading.clone()) {
        None => view! { <p class="hint">{t("no-analysis")}</p> }.into_any(),
        Some(None) => view! { <p class="hint">{t("too-long")}</p> }.into_any(),
        Some(Some(Reading { texts, polar_question })) => view! {
            <p>{t("as-question")} " " <b id="polar-question">{polar_question}</b></p>
            {Side::BOTH.into_iter().zip(texts).map(text).collect_view()}
        }
        .into_any(),
    }
}

fn text((side, reading): (Side, TextReading)) -> impl IntoView {
    let side = named("side", &side.to_string());
    let TextReading { words, masks, triples, formula, .. } = reading;
    let masks = Vec::from_iter(masks.iter().map(|[mention, mask]| format!("{mention} → {mask}")));
    let masks = if masks.is_empty() { t("no-entities").to_owned() } else { masks.join(" · ") };
    let triples = triples.map_or_else(|reason| reason, |triples| triples.join(" · "));
    view! {
        <h3>{say!("the-side", side = &side)}</h3>
        <Arcs words=words.clone() label=say!("parse-of", side = &side) />
        <dl class="pair small forms">
            <dt>{t("masks")}</dt> <dd>{masks}</dd>
            <dt>{t("triples")}</dt> <dd>{triples}</dd>
            <dt>{t("formula")}</dt> <dd>{formula.unwrap_or_else(|reason| reason)}</dd>
        </dl>
        <details class="scroll"><summary>{say!("as-table", side = &side)}</summary> {table(&words)}</details>
    }
}

fn table(words: &[WordReading]) -> impl IntoView + use<> {
    let heading = |name| view! { <th scope="col">{name}</th> };
    let row = |WordReading { text, lemma, tag, head, relation, entity }: &WordReading| {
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
