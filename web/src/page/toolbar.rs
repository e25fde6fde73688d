//! The choice of a lesson, presenting, and light or dark.

use leptos::ev;
use leptos::prelude::*;
use sequitur::uses::Lesson;
use wasm_bindgen::UnwrapThrowExt;

use super::browser::locale::t;
use super::browser::stored::{self, THEME};
use super::lesson::{go_to, step_key};
use super::store::Store;
use crate::state::bench::BenchEvent;

#[component]
pub fn Toolbar(store: Store, lessons: RwSignal<Vec<Lesson>>) -> impl IntoView {
    let Store { texts, place, .. } = store;
    let is_presenting = store.watch(|state| state.screen.is_presenting);
    let theme = RwSignal::new(stored::get(THEME).unwrap_or_default());
    Effect::new(move || {
        let root = document().document_element().unwrap_throw();
        root.set_attribute("data-theme", &theme.read()).unwrap_throw();
        root.set_class_name(if is_presenting.get() { "presenting" } else { "" });
    });
    // With no lesson open, a presenter steps through the examples.
    window_event_listener(ev::keydown, move |event| {
        if is_presenting.get() && event.key() == "Escape" {
            store.send(BenchEvent::TogglePresenting);
        }
        if is_presenting.get()
            && place.read().is_none()
            && let Some(is_forward) = step_key(&event, true)
        {
            let examples = store.examples();
            let here =
                examples.iter().position(|example| example.texts() == texts.get()).unwrap_or(0);
            let step = if is_forward { 1 } else { examples.len() - 1 };
            store.navigate(BenchEvent::Show(examples[(here + step) % examples.len()].texts()));
        }
    });
    let lesson_option = move |Lesson { name, title, .. }| {
        let value = name.clone();
        let is_open = move || place.read().as_ref().is_some_and(|(open, _)| *open == name);
        view! { <option value=value prop:selected=is_open>{title}</option> }
    };
    let themes =
        [("auto", t("theme-auto")), ("light", t("theme-light")), ("dark", t("theme-dark"))];
    let theme_option = move |(value, label): (&'static str, &'static str)| {
        view! { <option value=value selected=theme.get_untracked() == value>{label}</option> }
    };
    let choose_theme = move |value: String| {
        stored::set(THEME, &value);
        theme.set(value);
    };
    let open = move |name: String| go_to(store, (!name.is_empty()).then_some((name, 0)));
    view! {
        <nav class="row small toolbar" aria-label=t("toolbar")>
            <select id="lessons" aria-label=t("lesson") hidden=move || lessons.read().is_empty() on:change:target=move |event| open(event.target().value())>
                <option value="" prop:selected=move || place.read().is_none()>{t("take-a-lesson")}</option>
                {move || lessons.get().into_iter().map(lesson_option).collect_view()}
            </select>
            <button type="button" id="present" aria-pressed=move || is_presenting.get().to_string() on:click=move |_| store.send(BenchEvent::TogglePresenting)>
                {t("present")}
            </button>
            <select id="theme" aria-label=t("colours") on:change:target=move |event| choose_theme(event.target().value())>
                {themes.map(theme_option)}
            </select>
        </nav>
    }
}
