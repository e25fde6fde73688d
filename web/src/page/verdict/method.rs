//! One method's verdict, with its evidence.

use leptos::prelude::*;
use sequitur::methods::Profile;
use sequitur::{Evidence, EvidenceKind, ProofLine, Verdict};

use super::alignment::Alignment;
use super::evidence::EvidenceItem;
use super::headline::answer;
use super::proof::Proof;
use crate::page::browser::locale::{description, label_words, method_name, say, worded};
use crate::page::connection::workers::Workers;
use crate::protocol::BEST;

#[component]
pub fn MethodCard(method: &'static Profile, workers: Workers) -> impl IntoView {
    let judged = Memo::new(move |_| workers.verdict(method));
    let state = move || match &*judged.read() {
        Some((Verdict { label: Some(label), .. }, _)) => label.to_string(),
        Some((Verdict { score: Some(_), .. }, _)) => "scores".to_owned(),
        Some(_) => "abstains".to_owned(),
        None if workers.of(method).is_stopped() => "unavailable".to_owned(),
        None => "waiting".to_owned(),
    };
    let summary = move || {
        judged
            .read()
            .as_ref()
            .and_then(|(verdict, _)| answer(verdict))
            .unwrap_or_else(|| label_words(&state()))
    };
    let evidence = move || {
        let (Verdict { evidence: mut reasons, .. }, question) = judged.get()?;
        if method.name == BEST
            && !reasons.iter().flat_map(|item| &item.line).any(ProofLine::is_assumed)
        {
            // The rest is on the card of the method that decided, but for a proof that `prover` does not make.
            reasons.retain(|item| {
                matches!(item.kind, EvidenceKind::Decision | EvidenceKind::Disagreement)
            });
        }
        let mut take = |is_wanted: fn(&Evidence) -> bool| {
            reasons.extract_if(.., |item| is_wanted(item)).collect::<Vec<_>>()
        };
        let passed = take(|item| item.stage.is_some() && item.kind == EvidenceKind::Abstention);
        let steps = take(|item| item.line.is_some());
        let links = take(|item| item.kind == EvidenceKind::Alignment);
        let decider =
            reasons.first().filter(|_| method.name != BEST).and_then(|reason| reason.stage.clone());
        let path = decider.map(|decider| view! { <Path passed decider /> });
        let item = |evidence| view! { <EvidenceItem evidence question=question.clone() /> };
        let items = reasons.into_iter().map(item).collect_view();
        Some(view! { {path} <Proof steps /> <Alignment links question /> {items} })
    };
    view! {
        <article data-method=method.name aria-busy=move || (!workers.is_current(method) && !workers.of(method).is_stopped()).to_string()>
            <header>
                <h3>{method_name(method.name)}</h3>
                <span class="chip" data-label=state>{summary}</span>
            </header>
            <p class="hint">{description(method)}</p>
            <ul class="evidence">{evidence}</ul>
        </article>
    }
}

/// A cascade's way to its verdict: the rules that abstained, and the stage that decided.
#[component]
fn Path(passed: Vec<Evidence>, decider: String) -> impl IntoView {
    let step = |evidence: Evidence| view! { <li title=worded(&evidence.message())>{evidence.stage.clone()}</li> };
    let summary = say!("path", count = passed.len());
    view! {
        <li>
            <p class="hint">{summary}</p>
            <ol class="path">{passed.into_iter().map(step).collect_view()} <li><b>{decider}</b></li></ol>
        </li>
    }
}
