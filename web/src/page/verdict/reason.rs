//! The words that the headline's encoder went by.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::methods::Profile;
use sequitur::uses::explain::{effect, quoted};
use sequitur::{Evidence, Label, Pair, Side, Verdict};

use super::evidence::marked_texts;
use crate::page::browser::locale::{say, t};
use crate::page::connection::pool::Guess;
use crate::page::connection::workers::Workers;
use crate::protocol::{BEST, Question, Request};

/// The encoder is asked about one pair at a time, so a new question never waits for more than that.
#[component]
pub fn Reason(workers: Workers) -> impl IntoView {
    let judged = Memo::new(move |_| {
        let best = Profile::named(BEST).filter(|best| workers.is_current(best))?;
        workers.verdict(best).filter(|(verdict, _)| !verdict.scores.is_empty())
    });
    move || {
        let (verdict, question) = judged.get()?;
        let pair = question.pair().ok()?;
        let (worker, _) = untrack(|| workers.leader());
        // A new verdict disposes of this signal, which ends the search.
        let found = RwSignal::new(None::<Option<Evidence>>);
        let label = verdict.label.clone();
        spawn_local(async move {
            let read = async |rest: &Pair| {
                let texts = Side::BOTH.map(|side| rest.text(side).to_owned());
                let guesses = match found.is_disposed() {
                    true => None,
                    false => worker.request::<[Guess; 1]>(Request::Guess(vec![texts])).await.ok(),
                };
                Ok(guesses.and_then(|[guess]| guess.ok()).unwrap_or(Verdict::abstained("")))
            };
            found.try_set(Some(effect(&pair, &verdict, read).await.ok().flatten()));
        });
        let content = move || match found.get() {
            None => view! { <p class="hint">{t("finding-reason")}</p> }.into_any(),
            Some(None) => view! { <p class="hint">{t("no-one-word")}</p> }.into_any(),
            Some(Some(evidence)) => view! {
                <p>{sentence(&question, label.as_ref(), &evidence)}</p>
                {marked_texts(&evidence, &question)}
            }
            .into_any(),
        };
        Some(view! { <div id="reason">{content}</div> })
    }
}

fn sentence(question: &Question, label: Option<&Label>, evidence: &Evidence) -> Option<String> {
    Some(match quoted(&question.pair().ok()?, &evidence.spans) {
        [_, words] if label == Some(&Label::Neutral) => say!("reason-unsettled", words = words),
        [given, words] if given.is_empty() => say!("reason-hypothesis", words = words),
        [given, words] if words.is_empty() => say!("reason-premise", given = given),
        [given, words] => say!("reason-both", given = given, words = words),
    })
}
