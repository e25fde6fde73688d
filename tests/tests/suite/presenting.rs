//! The page in front of people: on a projector, under a clicker, and on a phone.

use std::fs;

use fantoccini::key::Key;
use sequitur::uses::Lesson;
use serde_json::json;
use tests::{Browser, Host, Page, assert_says};

fn is_on_screen(page: &Page, css: &str) -> bool {
    page.browser
        .evaluate(&format!("$('{css}').getBoundingClientRect().bottom + scrollY <= innerHeight"))
}

#[test]
fn every_step_of_every_lesson_fits_a_projector() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    let screen = json!({ "width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": false });
    page.browser.devtools("Emulation.setDeviceMetricsOverride", screen);
    let mut overflowing = Vec::new();
    for (language, file) in [("en", "lessons.json"), ("pt", "lessons.pt.json")] {
        page.visit(&format!("{}?lang={language}", host.url));
        page.browser.click("#present");
        page.browser.wait_for("parseFloat(getComputedStyle(document.body).fontSize) >= 28");
        let lessons: Vec<Lesson> =
            serde_json::from_slice(&fs::read(host.path(file)).unwrap()).unwrap();
        for Lesson { name, steps, .. } in lessons {
            page.browser.click(&format!("#lessons option[value={name}]"));
            for step in steps {
                page.browser.wait_for_text("#lesson h2", &step.title);
                if step.quiz.is_some() {
                    page.browser.evaluate::<()>("$('#forward').click()");
                    page.browser.wait_for("$('#outcome') && !$('#lesson [aria-busy=true]')");
                }
                let is_whole: bool =
                    page.browser.evaluate("$('.step').scrollHeight <= $('.step').clientHeight + 1");
                overflowing
                    .extend((!is_whole || !is_on_screen(&page, "#lesson")).then_some(step.title));
                page.browser.evaluate::<()>("$('#forward').click()");
            }
        }
    }
    assert_eq!(overflowing, [""; 0]);
}

#[test]
fn a_clicker_steps_the_lesson_whichever_control_has_the_focus() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&lesson=logic", host.url));
    page.browser.wait_for_text("#lesson", "step 1 of");
    page.browser.press_keys("#forward", &Key::PageDown);
    page.browser.wait_for("scrollY > 0 && $('#lesson').innerText.includes('step 1 of')");
    page.browser.click("#present");
    page.browser.press_keys("#lessons", &Key::PageDown);
    page.browser.wait_for_text("#lesson", "Logic and monotonicity · step 2");
    page.browser.press_keys("#lessons", &Key::Left);
    page.browser.wait_for_text("#lesson", "Logic and monotonicity · step 1");

    page.settle();
    page.unfold("corpus");
    page.browser.click("#sample");
    page.browser.wait_for("$('#stop')?.hidden");
    page.browser.press_keys("#overlap", &Key::Up);
    page.browser.wait_for_text("label:has(#overlap)", "51%");
    assert_eq!(page.browser.evaluate::<String>("document.activeElement.id"), "overlap");
    page.browser.press_keys("#overlap", &Key::PageUp);
    assert_eq!(page.browser.evaluate::<String>("$('#overlap').value"), "51");
    page.browser.press_keys("#overlap", &Key::Escape);
    page.browser.wait_for("!$('.presenting')");
}

#[test]
fn a_quiz_is_linked_before_its_answer_and_a_faulty_link_is_named() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&lesson=logic&step=2", host.url));
    page.browser.click("#share-step");
    page.browser.click(".copy");
    page.browser.wait_for_text(".copy", "Copied");
    let link: String = page.browser.evaluate("$('.link').value");
    page.visit(&link);
    page.browser.wait_for("$('[data-choice]') && $('#bench').hidden && !$('#outcome')");

    page.visit(&link[..link.len() - 30]);
    assert_says(&page.browser.text("[role=alert]"), &["lost its end"]);
    page.visit(&format!("{}#v=1&lesson=<b>poetry", host.url));
    assert_says(&page.browser.text("[role=alert]"), &["no lesson named “<b>poetry”"]);
}

#[test]
fn a_phones_first_screen_has_a_verdict_and_the_button_that_loads_the_model() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    page.browser.become_phone();
    page.visit(&host.url);
    page.browser.wait_for_text(".paused button", "this site’s model");
    page.browser.wait_for("$('.ruling') && $('#reason p')");
    assert!([".ruling", "#reason p", ".paused button"].iter().all(|css| is_on_screen(&page, css)));
}

#[test]
fn a_guess_is_not_praised_for_another_pair() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&lesson=logic&step=2", host.url));
    page.browser.click("[data-choice=entailment]");
    page.browser.wait_for_text("#outcome", "You guessed right");
    page.enter("Ivo is asleep.", "Ivo is awake.");
    page.browser.wait_for_text("#outcome", "The boxes now hold another pair");
    page.browser.click("#step-pair");
    page.browser.wait_for_text("#outcome", "You guessed right");
}
