//! What the analyser made of the pair: its polar question, and each word's place in the parse.

use leptos::prelude::*;
use sequitur::Side;

use super::judge::Judge;
use crate::messages::Reading;

#[component]
pub fn Analysis(judge: Judge) -> impl IntoView {
    let content = move || match judge.answer.read().as_ref().map(|answer| answer.reading.clone()) {
        None => view! { <p class="hint">"The analyser has not answered."</p> }.into_any(),
        Some(None) => {
            view! { <p class="hint">"The texts are too long to show word by word."</p> }.into_any()
        }
        Some(Some(Reading { conllu, polar_question })) => view! {
            <p>"The hypothesis as a question: " <b id="polar-question">{polar_question}</b></p>
            <div class="parses">{Side::BOTH.into_iter().zip(conllu).map(table).collect_view()}</div>
        }
        .into_any(),
    };
    let milliseconds = move || judge.answer.read().as_ref().map(|answer| answer.milliseconds);
    view! {
        <details id="analysis" data-milliseconds=milliseconds>
            <summary>"How the texts were analysed"</summary>
            {content}
        </details>
    }
}

fn table((side, conllu): (Side, String)) -> impl IntoView {
    let heading = |name| view! { <th scope="col">{name}</th> };
    view! {
        <table>
            <caption>{side.to_string()}</caption>
            <thead><tr>{["word", "lemma", "tag", "relation", "head", "entity"].map(heading)}</tr></thead>
            {conllu.split_terminator("\n\n").map(sentence).collect_view()}
        </table>
    }
}

fn sentence(conllu: &str) -> impl IntoView + use<> {
    let words: Vec<[&str; 10]> = conllu
        .lines()
        .filter_map(|line| Vec::from_iter(line.split('\t')).try_into().ok())
        .collect();
    let row = |&[_, word, lemma, _, tag, _, head, relation, _, notes]: &[&str; 10]| {
        let head = words.iter().find(|other| other[0] == head).map_or("", |other| other[1]);
        let entity = notes.split('|').find_map(|note| note.strip_prefix("NER=")?.get(2..));
        let cells = [word, lemma, tag, relation, head, entity.unwrap_or("")];
        view! { <tr>{cells.map(|cell| view! { <td>{cell.to_owned()}</td> })}</tr> }
    };
    view! { <tbody>{words.iter().map(row).collect_view()}</tbody> }
}
