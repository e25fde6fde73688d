//! What decided the headline: the first step of its proof, or the words that its encoder went by.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::methods::Profile;
use sequitur::uses::explain::effect;
use sequitur::{Evidence, Pair, Side, Verdict};

use super::evidence::marked_texts;
use super::turn::Turn;
use crate::page::browser::locale::{t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::pool::Guess;
use crate::page::connection::workers::Workers;
use crate::page::input::state::State;
use crate::protocol::{BEST, Request};

/// It is there once its search has ended. A new verdict disposes of it, which ends that early.
type Found = RwSignal<Option<Option<Evidence>>>;

#[component]
pub fn Reason(workers: Workers, state: State) -> impl IntoView {
    let judged = Memo::new(move |_| {
        let current = |name| Profile::named(name).filter(|method| workers.is_current(method));
        let best = current(BEST).and_then(|best| workers.verdict(best));
        // With no encoder, a proof heads the page.
        let proof = || workers.verdict(current("prover").filter(|_| workers.encoder.is_stopped())?);
        best.or_else(proof).filter(|(verdict, _)| verdict.label.is_some())
    });
    move || {
        let (verdict, question) = judged.get()?;
        let found = Found::new(None);
        if verdict.scores.is_empty() {
            found.set(Some(Some(proof_in_short(&verdict)?)));
        } else {
            let (worker, _) = untrack(|| workers.leader());
            spawn_local(search(question.pair().ok()?, verdict.clone(), worker, found));
        }
        let content = move || {
            let Some(evidence) = found.get() else {
                return view! { <p class="hint">{t("finding-reason")}</p> }.into_any();
            };
            let sentence = evidence.as_ref().map_or(t("no-one-word").into(), |it| worded(&it.note));
            let texts = evidence.as_ref().and_then(|evidence| marked_texts(evidence, &question));
            let marks = evidence.map_or_else(Vec::new, |evidence| evidence.spans);
            view! { <p>{sentence}</p> {texts} <Turn label=verdict.label.clone() marks workers state /> }
                .into_any()
        };
        Some(view! { <div id="reason">{content}</div> })
    }
}

/// The first step that names words, or else the last, with the words of all the steps.
fn proof_in_short(verdict: &Verdict) -> Option<Evidence> {
    let steps = || verdict.evidence.iter().filter(|evidence| evidence.line.is_some());
    let mut step = steps().find(|step| !step.spans.is_empty()).or(steps().next_back())?.clone();
    step.spans = steps().flat_map(|step| step.spans.iter().copied()).collect();
    Some(step)
}

/// The encoder is asked about one pair at a time, so a new question never waits for more than that.
async fn search(pair: Pair, verdict: Verdict, worker: WorkerHandle, found: Found) {
    let read = async |rest: &Pair| {
        let texts = Side::BOTH.map(|side| rest.text(side).to_owned());
        let guesses = match found.is_disposed() {
            true => None,
            false => worker.request::<[Guess; 1]>(Request::Guess(vec![texts])).await.ok(),
        };
        Ok(guesses.and_then(|[guess]| guess.ok()).unwrap_or(Verdict::abstained("")))
    };
    let together = |mut first: Evidence, other: Evidence| {
        first.spans.extend(other.spans);
        first
    };
    let evidence = effect(&pair, &verdict, read).await.unwrap_or_default();
    found.try_set(Some(evidence.into_iter().reduce(together)));
}
