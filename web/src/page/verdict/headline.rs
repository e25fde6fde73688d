//! The one verdict that a visitor reads first.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::methods::Profile;
use sequitur::uses::Certainty;
use sequitur::{Evidence, EvidenceKind, Label, Verdict};

use super::reason::Reason;
use crate::page::browser::catalogue;
use crate::page::browser::fetch::optional_file;
use crate::page::browser::locale::{label_words, method_name, model_title, say, t, worded};
use crate::page::connection::workers::{LARGER, Workers};
use crate::page::store::Store;
use crate::protocol::BEST;
use crate::state::examples::{EXAMPLES, Precomputed};

#[component]
pub fn Headline(workers: Workers, problem: Memo<Option<String>>, store: Store) -> impl IntoView {
    // Until an encoder answers, only a proof is sound enough to stand here.
    let leader = move || {
        [BEST, "prover"].into_iter().filter_map(Profile::named).find_map(|method| {
            let (verdict, _) = workers.verdict(method)?;
            (method.name == BEST || verdict.label.is_some()).then_some((method, verdict))
        })
    };
    let verdicts = RwSignal::new(Vec::<Precomputed>::new());
    spawn_local(async move { verdicts.set(optional_file("verdicts.json").await) });
    let precomputed = Memo::new(move |_| {
        let example = EXAMPLES.iter().position(|example| example.texts() == store.texts.get())?;
        verdicts
            .read()
            .get(example)
            .filter(|_| {
                workers.leader.get() == catalogue::first() && workers.leading_guess().is_none()
            })
            .cloned()
    });
    let is_stale = move || {
        problem.read().is_none()
            && precomputed.read().is_none()
            && match leader() {
                Some((method, _)) => !workers.is_current(method),
                None => !workers.encoder(workers.leader.get()).is_stopped(),
            }
    };
    let model = move || workers.leading_guess().map(|(guess, _)| guess);
    // Who decided, the verdict, and the encoder's own.
    let shown = Memo::new(move |_| match precomputed.get() {
        _ if problem.read().is_some() => None,
        Some(([verdict, model], _)) => Some((BEST, verdict, Some(model))),
        None => leader().map(|(method, verdict)| (method.name, verdict, model())),
    });
    // The first model's label for these texts, if the visitor saw it.
    let first_seen = Memo::new(move |before: Option<&Option<_>>| match shown.get() {
        Some((_, verdict, _)) if workers.leader.get() == catalogue::first() && !is_stale() => {
            Some((store.texts.get(), verdict.label?))
        }
        _ => before.cloned().flatten().filter(|(texts, _)| *texts == store.texts.get()),
    });
    let change = move || {
        let (_, before) =
            first_seen.get().filter(|_| workers.leader.get() == LARGER && !is_stale())?;
        let text =
            say!("verdict-changed", model = model_title(LARGER), before = label_text(&before));
        (shown.get()?.1.label? != before)
            .then(|| view! { <p id="changed" class="notice">{text}</p> })
    };
    let ruling = move || match (problem.get(), shown.get()) {
        (Some(problem), _) => view! { <p class="problem">{problem}</p> }.into_any(),
        (_, Some((method, verdict, _))) => {
            view! { <Ruling verdict is_confirmed=method == BEST /> }.into_any()
        }
        _ => view! { <p class="hint">{t("undecided")}</p> }.into_any(),
    };
    view! {
        <section id="headline" tabindex="-1" aria-label=t("verdict") aria-live="polite" aria-busy=move || is_stale().to_string()>
            {ruling}
            {change}
            <Reason workers store precomputed />
            {move || shown.get().map(|(method, verdict, model)| view! { <Basis method verdict model /> })}
            <Show when=move || precomputed.read().is_some()><p class="hint precomputed">{t("precomputed")}</p></Show>
        </section>
    }
}

/// A proof is only likely until an encoder has confirmed its reading.
#[component]
fn Ruling(verdict: Verdict, is_confirmed: bool) -> impl IntoView {
    // A model that someone trained for another task may call one of its own labels "neutral".
    let is_of_entailment = verdict.scores.keys().all(Label::is_of_entailment);
    let certainty =
        Certainty::of(&verdict).map(|it| if is_confirmed { it } else { Certainty::Likely });
    let [is_likely, is_close] =
        [certainty == Some(Certainty::Likely), matches!(certainty, Some(Certainty::CloseTo(_)))];
    let either = |sure: &str, likely: &str| if is_likely { likely } else { sure }.to_owned();
    let sentence = close_call(&verdict).unwrap_or_else(|| match &verdict.label {
        None if verdict.score.is_none() => t("cannot-tell").to_owned(),
        None => say!("it-scores", score = answer(&verdict).unwrap_or_default()),
        Some(label) if !is_of_entailment => label_text(label),
        Some(Label::Entailment) => either(t("follows"), t("likely-follows")),
        Some(Label::Neutral) => either(t("may-be-so"), t("likely-open")),
        Some(Label::Contradiction) => either(t("contradicts"), t("likely-contradicts")),
        Some(_) => either(t("does-not-follow"), t("likely-does-not-follow")),
    });
    let label = verdict.label.as_ref().map(Label::to_string);
    view! { <p class="ruling" class:likely=is_likely class:close=is_close data-label=label>{sentence}</p> }
}

/// What is said in place of a verdict whose second label is nearly as likely.
pub fn close_call(verdict: &Verdict) -> Option<String> {
    let Certainty::CloseTo(rival) = Certainty::of(verdict)? else { return None };
    Some(say!(
        "close-call",
        first = label_text(verdict.label.as_ref()?),
        second = label_text(&rival)
    ))
}

/// `model` is the encoder's own verdict, whose probabilities are shown whoever decided.
#[component]
fn Basis(method: &'static str, verdict: Verdict, model: Option<Verdict>) -> impl IntoView {
    let decision = verdict.evidence.first().filter(|first| first.kind == EvidenceKind::Decision);
    let decider = decision.and_then(|decision| decision.stage.clone()).unwrap_or(method.to_owned());
    let basis = match decision {
        Some(decision) => format!(". {}", worded(&decision.message())),
        None => t("has-proof").to_owned(),
    };
    // Whatever qualifies the verdict: dissent, words left unread, or the passages of a long premise.
    let is_notice = |evidence: &&Evidence| {
        use EvidenceKind::{Abstention, Disagreement, Reading, Truncation};
        decision.is_some()
            && matches!(evidence.kind, Abstention | Disagreement | Reading | Truncation)
    };
    let notices = Vec::from_iter(
        verdict.evidence.iter().filter(is_notice).map(|evidence| worded(&evidence.message())),
    )
    .join(" ");
    let notice = (!notices.is_empty()).then(|| view! { <p class="notice">{notices}</p> });
    let scorer = model
        .as_ref()
        .filter(|model| !model.scores.is_empty())
        .and_then(|model| model.model.clone());
    view! {
        <p class="hint basis">{t("according-to")} " " <b>{method_name(&decider).to_owned()}</b> {basis}</p>
        {scorer.map(|model| view! { <p class="hint scores">{say!("probabilities", model = model)}</p> })}
        <Probabilities verdict=model.clone().unwrap_or(verdict.clone()) />
        {notice}
    }
}

#[component]
pub fn Probabilities(verdict: Verdict) -> impl IntoView {
    let bar = |(label, &score): (&Label, &f64)| {
        view! {
            <li data-label=label.to_string()>
                <span>{label_text(label)}</span>
                <span class="bar"><span style:width=format!("{:.1}%", 100.0 * score)></span></span>
                <data value=score.to_string()>{percent(score)}</data>
            </li>
        }
    };
    view! { <ul class="scores">{verdict.scores.iter().map(bar).collect_view()}</ul> }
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

pub fn label_text(label: &Label) -> String {
    label_words(label.name())
}

/// No model is certain, so a probability is never rounded to 0% or 100%.
pub fn percent(score: f64) -> String {
    match (100.0 * score).round() {
        ..1.0 => "<1%".to_owned(),
        100.0.. => ">99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}
