//! What decided the headline: a step of its proof, or the words that its encoder went by.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::methods::Profile;
use sequitur::uses::explain::effect;
use sequitur::{Argument, Evidence, EvidenceKind, Label, Message, Pair, ProofLine, Side, Verdict};

use super::article::deciding_sentence;
use super::evidence::marked_texts;
use super::turn::Turn;
use crate::page::browser::locale::{t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::protocol::BEST;
use crate::state::examples::Precomputed;

/// It is there once its search has ended. A new verdict disposes of it, which ends that early.
pub type Found = RwSignal<Option<Option<Evidence>>>;

/// Of a premise with so many code points, only the sentence that decided is shown.
const ARTICLE: usize = 240;

#[component]
pub fn Reason(
    workers: Workers,
    store: Store,
    precomputed: Memo<Option<Precomputed>>,
) -> impl IntoView {
    let judged = Memo::new(move |_| {
        if let Some(([best, guess], reason)) = precomputed.get() {
            return Some((best, Some(guess), workers.first_encoder().question()?, Some(reason)));
        }
        let guess = workers.leading_guess().map(|(guess, _)| guess);
        // Until an encoder answers, a proof heads the page.
        let method = Profile::named(if guess.is_some() { BEST } else { "prover" })?;
        let (verdict, question) = workers.verdict(method).filter(|_| workers.is_current(method))?;
        verdict.label.is_some().then_some((verdict, guess, question, None))
    });
    move || {
        let (verdict, guess, question, known) = judged.get()?;
        let found = Found::new(None);
        let steps = || verdict.evidence.iter().filter(|evidence| evidence.line.is_some());
        let has_side = |step: &Evidence, side: Side| step.spans.iter().any(|it| it.side == side);
        let case = verdict.evidence.iter().find(|it| it.kind == EvidenceKind::Counterexample);
        // An assumed step or a dropped word says less than the encoder's phrases, and that two words mean the same
        // is no reason for a contradiction.
        let is_apt = |step: &&Evidence| match step.line.as_ref().map_or("", |line| &line.rule) {
            ProofLine::ASSUMPTION | "deletion" => false,
            "substitution" => verdict.label == Some(Label::Entailment),
            _ => true,
        };
        let telling = case.or_else(|| {
            steps().filter(is_apt).find(|step| Side::BOTH.iter().all(|&side| has_side(step, side)))
        });
        // "32 < 40" says little without the sum that gave 32, and the two say all.
        let is_sum = |step: &&Evidence| has_key(&step.message(), "sum");
        let telling = telling.or_else(|| steps().find(is_sum).and(steps().next_back()));
        let sums = steps().take_while(|&step| telling.is_some_and(|it| it != step)).filter(is_sum);
        let sums = Vec::from_iter(sums.map(|step| step.message()));
        // A proof that only drops words says less than an encoder that agrees with it.
        match (telling, guess.filter(|guess| guess.label == verdict.label), known) {
            (None, Some(_), Some(known)) => found.set(Some(together(known))),
            (None, Some(guess), None) => {
                let worker = workers.encoder(workers.leader.get_untracked());
                spawn_local(search(question.pair().ok()?, guess, worker, found));
            }
            _ => found.set(Some(telling.or(steps().next_back()).cloned())),
        }
        let content = move || {
            let Some(evidence) = found.get() else {
                return view! { <p class="hint">{t("finding-reason")}</p> }.into_any();
            };
            let sentence =
                evidence.as_ref().map_or(t("no-one-word").into(), |it| worded(&it.message()));
            let sums = String::from_iter(sums.iter().map(|sum| worded(sum) + " "));
            let texts =
                evidence.as_ref().and_then(|evidence| match question.premise.chars().count() {
                    ..ARTICLE => marked_texts(evidence, &question),
                    _ => deciding_sentence(&question.premise, &evidence.spans, &verdict),
                });
            let marks = evidence.map_or_else(Vec::new, |evidence| evidence.spans);
            workers.marks.set((question.texts(), marks.clone()));
            view! { <p>{sums + &sentence}</p> {texts} <Turn label=verdict.label.clone() texts=question.texts() marks workers store /> }
                .into_any()
        };
        Some(view! { <div id="reason">{content}</div> })
    }
}

/// Whether a message, or one of its sentences, has this `key`.
fn has_key(message: &Message, key: &str) -> bool {
    let is_in = |part: &Argument| matches!(part, Argument::Message(part) if has_key(part, key));
    message.key == key || message.arguments.values().any(is_in)
}

/// The encoder is asked about one pair at a time, so a new question never waits for more than that.
pub async fn search(pair: Pair, verdict: Verdict, worker: WorkerHandle, found: Found) {
    let read = async |rest: &Pair| {
        let texts = Side::BOTH.map(|side| rest.text(side).to_owned());
        let answer =
            if found.is_disposed() { None } else { worker.guess(texts).await.flatten().ok() };
        Ok(answer.unwrap_or(Verdict::abstained("")))
    };
    found.try_set(Some(together(effect(&pair, &verdict, read).await.unwrap_or_default())));
}

/// The first, which has the reason, with the phrases that it quotes.
fn together(evidence: Vec<Evidence>) -> Option<Evidence> {
    evidence.into_iter().reduce(|mut first, other| {
        first.spans = other.spans;
        first
    })
}
