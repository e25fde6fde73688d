//! A lesson, step by step. The class guesses before a verdict is shown.

use leptos::ev;
use leptos::html::Section;
use leptos::prelude::*;
use sequitur::methods::Profile;
use sequitur::uses::{Lesson, LessonStep, Quiz};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::browser::locale::{label_words, method_name, say, t};
use super::connection::workers::Workers;
use super::share::Share;
use super::store::Store;
use super::verdict::method::MethodCard;
use crate::protocol::BEST;
use crate::state::bench::BenchEvent;

#[component]
pub fn LessonView(lesson: Lesson, store: Store, workers: Workers) -> impl IntoView {
    let Lesson { name, title, credit, steps } = lesson;
    let name = StoredValue::new(name);
    let last = steps.len().saturating_sub(1);
    let steps = StoredValue::new(steps);
    let index =
        Memo::new(move |_| store.place.read().as_ref().map_or(0, |&(_, step)| step.min(last)));
    let go = move |to: usize| go_to(store, Some((name.get_value(), to.min(last))));
    let back = move || go(index.get().saturating_sub(1));
    // On a clicker, the one key first reveals and then moves on.
    let forward = move || {
        if store.is_guessing.get() {
            store.send(BenchEvent::Reveal(None))
        } else {
            go(index.get() + 1)
        }
    };
    let keys = window_event_listener(ev::keydown, move |event| {
        match step_key(&event, store.peek(|state| state.screen.is_presenting)) {
            Some(true) => forward(),
            Some(false) => back(),
            None => {}
        }
    });
    let section = NodeRef::<Section>::new();
    Effect::new(move || {
        let _ = index.get();
        let scrolled = window().scroll_y().unwrap_or_default();
        section
            .get()
            .filter(|section| f64::from(section.offset_top()) < scrolled)
            .inspect(|section| section.scroll_into_view());
    });
    on_cleanup(move || keys.remove());
    let step = move || {
        let step = steps.read_value().get(index.get())?.clone();
        Some(view! { <Step step store workers /> })
    };
    view! {
        <section id="lesson" node_ref=section class="card stack" aria-label=t("lesson")>
            <p class="hint">{move || say!("step", title = &title, number = index.get() + 1, count = last + 1)}</p>
            <div class="step stack" aria-live="polite">{step}</div>
            <div class="row">
                <button type="button" id="back" aria-disabled=move || (index.get() == 0).to_string() on:click=move |_| back()>{t("back")}</button>
                <button
                    type="button"
                    id="forward"
                    class="primary"
                    on:click=move |_| if index.get() == last && !store.is_guessing.get() { go_to(store, None) } else { forward() }
                >
                    {move || match (store.is_guessing.get(), index.get() == last) {
                        (true, _) => t("reveal"),
                        (_, true) => t("finish"),
                        _ => t("next"),
                    }}
                </button>
                <Share id="share-step" store workers />
                <span class="hint">{credit}</span>
            </div>
        </section>
    }
}

/// Opens a lesson's step, or closes the lesson.
pub fn go_to(store: Store, place: Option<(String, usize)>) {
    if store.place.get_untracked() != place {
        store.navigate(BenchEvent::GoTo(place));
    }
}

/// Whether a key steps forward or back. A box of text and a region that scrolls keep the arrows. A list
/// and a slider do not, since a clicker sends those too, and up and down still work them.
pub fn step_key(event: &KeyboardEvent, is_presenting: bool) -> Option<bool> {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let takes_arrows = target.is_some_and(|target| {
        let own = "input:not([type=range], [type=checkbox], [type=file]), textarea, [tabindex]";
        target.matches(own).unwrap_or(false)
    });
    let is_forward = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return None,
        "PageDown" if is_presenting => true,
        "PageUp" if is_presenting => false,
        "ArrowRight" if !takes_arrows => true,
        "ArrowLeft" if !takes_arrows => false,
        _ => return None,
    };
    event.prevent_default();
    Some(is_forward)
}

#[component]
fn Step(step: LessonStep, store: Store, workers: Workers) -> impl IntoView {
    store.send(BenchEvent::StepShown(step.quiz.as_ref().map(pair)));
    step.example.into_iter().for_each(|title| store.send(BenchEvent::StepLabels(title)));
    let guess = store.watch(|state| state.guess().map(str::to_owned));
    view! {
        <div class="stack">
            <h2>{step.title}</h2>
            {paragraphs(&step.text)}
            {step.quiz.clone().map(|quiz| view! { <Guess quiz guess store /> })}
        </div>
        {step.quiz.map(|quiz| view! { <Reveal quiz guess store workers /> })}
    }
}

fn pair(quiz: &Quiz) -> [String; 2] {
    [quiz.premise.clone(), quiz.hypothesis.clone()]
}

fn paragraphs(text: &str) -> impl IntoView + use<> {
    text.split("\n\n").map(|text| view! { <p class="prose">{text.to_owned()}</p> }).collect_view()
}

#[component]
fn Guess(quiz: Quiz, guess: Memo<Option<String>>, store: Store) -> impl IntoView {
    let choice = |&choice: &&'static str| {
        let choose = move |_| store.send(BenchEvent::Reveal(Some(choice.to_owned())));
        let is_chosen = move || (guess.read().as_deref() == Some(choice)).to_string();
        view! { <button type="button" data-choice=choice aria-pressed=is_chosen on:click=choose>{label_words(choice)}</button> }
    };
    let choices = quiz.choices().iter().map(choice).collect_view();
    let question = match quiz.method.as_str() {
        BEST => t("what-verdict").to_owned(),
        method => say!("what-will-it-say", method = method_name(method)),
    };
    view! {
        <dl class="pair"><dt>{t("premise")}</dt> <dd>{quiz.premise}</dd> <dt>{t("hypothesis")}</dt> <dd>{quiz.hypothesis}</dd></dl>
        <div class="row choices" role="group" aria-label=question.clone()><b>{question.clone()}</b> {choices}</div>
    }
}

#[component]
fn Reveal(
    quiz: Quiz,
    guess: Memo<Option<String>>,
    store: Store,
    workers: Workers,
) -> impl IntoView {
    let reveal = move || {
        let verdict = label_words(&quiz.verdict);
        let has_its_pair = store.texts.get() == pair(&quiz);
        let outcome = match guess.get() {
            _ if !has_its_pair => say!("answer-to-other-pair", verdict = verdict),
            Some(guess) if guess == quiz.verdict => t("guessed-right").to_owned(),
            Some(_) => format!("✗ {}", say!("answer-is", verdict = verdict)),
            None => say!("answer-is", verdict = verdict),
        };
        // The card follows the boxes, so it leaves when the visitor changes them.
        let card = Profile::named(&quiz.method)
            .filter(|method| has_its_pair && !workers.of(method).is_stopped());
        let texts = pair(&quiz);
        let restore = move |_| store.navigate(BenchEvent::Show(texts.clone()));
        (!store.is_guessing.get()).then(|| {
            view! {
                <p id="outcome"><b>{outcome}</b></p>
                <p hidden=has_its_pair><button type="button" id="step-pair" class="small" on:click=restore>{t("show-step-pair")}</button></p>
                {paragraphs(&quiz.explanation)}
                {card.map(|method| view! { <MethodCard method workers /> })}
            }
        })
    };
    view! { <div class="reveal stack">{reveal}</div> }
}
