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
use crate::page::input::examples::Precomputed;
use crate::page::input::state::State;
use crate::protocol::{BEST, Request};

/// It is there once its search has ended. A new verdict disposes of it, which ends that early.
type Found = RwSignal<Option<Option<Evidence>>>;

#[component]
pub fn Reason(
    workers: Workers,
    state: State,
    precomputed: Memo<Option<Precomputed>>,
) -> impl IntoView {
    let judged = Memo::new(move |_| {
        if let Some(([best, _], reason)) = precomputed.get() {
            return Some((best, workers.encoder.question()?, Some(reason)));
        }
        let current = |name| Profile::named(name).filter(|method| workers.is_current(method));
        let best = current(BEST).and_then(|best| workers.verdict(best));
        // Until an encoder answers, a proof heads the page.
        let is_alone = || workers.leader().0.answer.read().is_none();
        let (verdict, question) =
            best.or_else(|| workers.verdict(current("prover").filter(|_| is_alone())?))?;
        verdict.label.is_some().then_some((verdict, question, None))
    });
    move || {
        let (verdict, question, known) = judged.get()?;
        let found = Found::new(None);
        if verdict.scores.is_empty() {
            found.set(Some(Some(proof_in_short(&verdict)?)));
        } else if let Some(known) = known {
            found.set(Some(together(known)));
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
    found.try_set(Some(together(effect(&pair, &verdict, read).await.unwrap_or_default())));
}

/// The first, whose note names the words of all, with all of those words.
fn together(evidence: Vec<Evidence>) -> Option<Evidence> {
    evidence.into_iter().reduce(|mut first, other| {
        first.spans.extend(other.spans);
        first
    })
}
