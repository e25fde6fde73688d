//! The one verdict that a visitor reads first.

use leptos::prelude::*;
use sequitur::{Evidence, EvidenceKind, Label, Method, Resource, Verdict};

use super::judge::Judges;

#[component]
pub fn Headline(judges: Judges, problem: Memo<Option<String>>) -> impl IntoView {
    // The list has the most accurate method first, so the others stand in until RoBERTa answers.
    let leader = move || {
        Method::all().iter().find_map(|method| {
            let (verdict, _) = judges.of(method).verdict(method)?;
            answer(&verdict).is_some().then_some((method, verdict))
        })
    };
    let is_stale = move || {
        problem.read().is_none()
            && leader().is_none_or(|(method, _)| !judges.of(method).is_current())
    };
    let content = move || match (problem.get(), leader()) {
        (Some(problem), _) => view! { <p class="problem">{problem}</p> }.into_any(),
        (None, Some((method, verdict))) => view! { <Ruling method verdict /> }.into_any(),
        (None, None) => view! { <p class="hint">"No method has decided yet."</p> }.into_any(),
    };
    view! {
        <section id="headline" aria-label="Verdict" aria-live="polite" aria-busy=move || is_stale().to_string()>
            {content}
        </section>
    }
}

#[component]
fn Ruling(method: &'static Method, verdict: Verdict) -> impl IntoView {
    // A model that someone trained for another task may call one of its own labels "neutral".
    let is_of_entailment = verdict.scores.keys().all(Label::is_of_entailment);
    let sentence = match &verdict.label {
        None => format!("It scores {}.", answer(&verdict).unwrap_or_default()),
        Some(label) if !is_of_entailment => label_text(label),
        Some(Label::Entailment) => "It follows.".to_owned(),
        Some(Label::Neutral) => "It may or may not be so.".to_owned(),
        Some(Label::Contradiction) => "It contradicts the premise.".to_owned(),
        Some(_) => "It does not follow.".to_owned(),
    };
    let caveat = (!method.needs(Resource::Model)).then_some(", a rough guess without the model");
    // Whatever qualifies the verdict: words left unread, or the passages of a long premise.
    let is_notice = |evidence: &&Evidence| {
        method.needs(Resource::Model) && evidence.kind != EvidenceKind::Attention
    };
    let notices = Vec::from_iter(
        verdict.evidence.iter().filter(is_notice).map(|evidence| evidence.note.as_str()),
    )
    .join(" ");
    let notice = (!notices.is_empty()).then(|| view! { <p class="notice">{notices}</p> });
    let bar = |(label, &score): (&Label, &f64)| {
        view! {
            <li data-label=label.to_string()>
                <span>{label_text(label)}</span>
                <span class="bar"><span style:width=format!("{:.1}%", 100.0 * score)></span></span>
                <data value=score.to_string()>{percent(score)}</data>
            </li>
        }
    };
    view! {
        <p class="ruling" data-label=verdict.label.as_ref().map(Label::to_string)>{sentence}</p>
        <p class="hint">"According to " <b>{method.name()}</b> {caveat}</p>
        <ul class="scores">{verdict.scores.iter().map(bar).collect_view()}</ul>
        {notice}
    }
}

/// The label with its probability, or the score. `None` is an abstention.
pub fn answer(verdict: &Verdict) -> Option<String> {
    let Some(label) = &verdict.label else {
        return verdict.score.map(|score| format!("{score:.2}"));
    };
    Some(match verdict.scores.get(label) {
        Some(&score) => format!("{} {}", label_text(label), percent(score)),
        None => label_text(label),
    })
}

fn label_text(label: &Label) -> String {
    label.name().replace('_', " ")
}

/// No model is certain, so a probability is never rounded to 0% or 100%.
fn percent(score: f64) -> String {
    match (100.0 * score).round() {
        ..1.0 => "<1%".to_owned(),
        100.0.. => ">99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}
