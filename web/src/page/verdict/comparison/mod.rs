//! The tasks beside English entailment: similarity and grammar, and the methods for Portuguese.

mod effects;
mod features;
mod graphs;
mod matrix;

use effects::WordEffects;
use features::FeatureTable;
use graphs::Graphs;
use leptos::prelude::*;
use matrix::Matrix;
use sequitur::methods::Profile;
use sequitur::models::ModelId;
use sequitur::{Label, Resource, Verdict};

use super::evidence::EvidenceItem;
use super::headline::{Probabilities, answer, close_call};
use super::language::LanguageNotice;
use crate::page::browser::catalogue;
use crate::page::browser::locale::{description, model_title, t, tab_of, worded_in};
use crate::page::connection::loading::Loading;
use crate::page::connection::workers::Workers;
use crate::state::tab::Tab;

/// The verdict of the first of `methods` in a sentence. The others are near chance on ordinary text,
/// and never stand in for it.
#[component]
pub fn Outcome(
    methods: Vec<&'static Profile>,
    workers: Workers,
    problem: Memo<Option<String>>,
) -> impl IntoView {
    let method = methods[0];
    let below = methods[1];
    let content = move || match (problem.get(), workers.verdict(method)) {
        (Some(problem), _) => view! { <p class="problem">{problem}</p> }.into_any(),
        (_, Some((verdict, question))) => {
            view! { <Ruling verdict tab=tab_of(&question) /> }.into_any()
        }
        _ => view! { <p class="hint">{t("no-verdict")}</p> }.into_any(),
    };
    let is_stale = move || {
        problem.read().is_none() && !workers.is_current(method) && !workers.of(method).is_stopped()
    };
    let (name, encoder) = match method.needs(Resource::Model) {
        true => (model_title(catalogue::first()), workers.first_encoder()),
        false => (method.name, workers.of(method)),
    };
    view! {
        <Loading name worker=encoder />
        <section id="headline" aria-label=t("verdict") aria-live="polite" aria-busy=move || is_stale().to_string()>
            {content}
        </section>
        <Show when=move || method.needs(Resource::Model) && workers.leader.get() == ModelId::Multilingual>
            <Loading name=model_title(ModelId::Multilingual) worker=workers.encoder(ModelId::Multilingual) />
        </Show>
        {below.language.map(|known| view! { <LanguageNotice workers=vec![workers.of(below)] known=known.to_string() /> })}
        <Loading name=below.name worker=workers.of(below) />
    }
}

#[component]
fn Ruling(verdict: Verdict, tab: Tab) -> impl IntoView {
    let sentence = match verdict.label {
        Some(Label::Paraphrase) => t("the-same"),
        Some(Label::NotParaphrase) => t("not-the-same"),
        Some(Label::Acceptable) => t("grammatical"),
        Some(Label::Unacceptable) => t("ungrammatical"),
        _ => t("cannot-tell"),
    };
    let sentence = close_call(&verdict).unwrap_or(sentence.to_owned());
    let is_close = close_call(&verdict).is_some();
    let label = verdict.label.as_ref().map(Label::to_string);
    let model = verdict.model.clone();
    // Why there is no verdict.
    let cause = verdict
        .evidence
        .first()
        .filter(|_| verdict.label.is_none())
        .map(|it| worded_in(tab, &it.message()));
    view! {
        <p class="ruling" class:close=is_close data-label=label>{sentence}</p>
        <p class="hint">{t("according-to")} " " <b>{model}</b></p>
        {cause.map(|cause| view! { <p class="notice">{cause}</p> })}
        <Probabilities verdict />
    }
}

#[component]
fn Likeness(score: f64, label: Option<String>) -> impl IntoView {
    view! {
        <ul class="scores">
            <li data-label=label>
                <span>{t("similarity")}</span>
                <span class="bar"><span style:width=format!("{:.1}%", 100.0 * score)></span></span>
                <data value=score.to_string()>{format!("{score:.2}")}</data>
            </li>
        </ul>
    }
}

/// The evidence, with its pictures.
#[component]
pub fn Reasons(method: &'static Profile, workers: Workers) -> impl IntoView {
    let judged = Memo::new(move |_| workers.verdict(method));
    move || {
        let (verdict, question) = judged.get()?;
        let label = verdict.label.as_ref().map(Label::to_string);
        let likeness = verdict.score.map(|score| view! { <Likeness score label=label.clone() /> });
        let caution = match verdict.model {
            Some(_) => None,
            None if method.needs(Resource::SentenceModel) => Some(t("networks-are-weak")),
            None => Some(t("measures-likeness")),
        };
        let summary = answer(&verdict);
        let evidence = verdict.evidence;
        let matching = evidence.iter().find_map(|item| item.matching.clone());
        let (terms, notes): (Vec<_>, Vec<_>) =
            evidence.into_iter().partition(|item| item.weight.is_some());
        let item = |evidence| view! { <EvidenceItem evidence question=question.clone() /> };
        let notes = notes.into_iter().map(item).collect_view();
        let weighed = (!terms.is_empty()).then(|| match method.needs(Resource::SentenceModel) {
            true => view! { <WordEffects effects=terms question=question.clone() /> }.into_any(),
            false => view! { <FeatureTable terms /> }.into_any(),
        });
        let pictures = matching.map(|matching| {
            view! { <Graphs matching=(*matching).clone() question /> <Matrix matching=*matching /> }
        });
        Some(view! {
            <section class="reasons card stack" data-reasons=method.name data-verdict=label aria-busy=move || (!workers.is_current(method)).to_string()>
                <h2>{method.name} ": " {summary}</h2>
                <p class="hint">{description(method)} " " {caution}</p>
                {likeness}
                <ul class="evidence">{notes}</ul>
                {pictures}
                {weighed}
            </section>
        })
    }
}
