//! Lessons, presenting and homework.

use std::fs;

use fantoccini::key::Key;
use sequitur::uses::{Lesson, Quiz};
use serde_json::{Value, json};
use tests::{
    Browser, Host, Page, Shell, assert_only_known_misses, assert_says, data, fixture, has_data,
};

/// `site` judges the pair of every step, and warns where the lesson says otherwise.
#[test]
fn the_lessons_say_what_the_methods_give() {
    let tiny = fixture("formats/bundle-2");
    let outcome = match has_data() {
        true => Shell::connected().run(&["site", "--out", "site"]),
        false => Shell::isolated().run(&["site", "--out", "site", "--model", &tiny]),
    };
    // Offline, it warns too of the tasks whose files it lacks.
    let unwanted = if has_data() { "warning" } else { "warning: Step" };
    assert!(outcome.status == Some(0) && !outcome.stderr.contains(unwanted), "{outcome:?}");
}

/// The headline stands under a lesson, and must not gainsay one that teaches the right answer.
#[test]
fn the_headline_agrees_with_the_lessons_on_entailment_and_logic() {
    let Some(_) = data() else { return };
    let lessons = fs::read(Host::start().path("lessons.json")).unwrap();
    let mut lessons: Vec<Lesson> = serde_json::from_slice(&lessons).unwrap();
    lessons.retain(|lesson| {
        ["entailment", "logic", "quantities", "chatbot"].contains(&lesson.name.as_str())
    });
    let quizzes =
        Vec::from_iter(lessons.into_iter().flat_map(|it| it.steps).flat_map(|it| it.quiz));
    let shell = Shell::connected();
    let row = |it: &Quiz| json!({ "premise": it.premise, "hypothesis": it.hypothesis }).to_string();
    shell.write("pairs.jsonl", Vec::from_iter(quizzes.iter().map(row)).join("\n"));
    for model in ["shipped:roberta", "shipped:deberta"] {
        let lines = shell.json(&["predict", "pairs.jsonl", "-m", "best", "--model", model]);
        for (quiz, line) in quizzes.iter().zip(lines) {
            let taught = quiz.verdict.replace("abstains", "neutral");
            assert_eq!(line["label"], taught, "{model}: {}", quiz.hypothesis);
        }
    }
}

#[test]
fn a_claim_in_other_words_follows() {
    let premise =
        "The bridge opened in 1998 after six years of work. It carries two lanes and a footpath.";
    let shell = Shell::connected();
    let is_wrong = |method: &&str| {
        shell.json(&["classify", premise, "People can walk across the bridge.", "-m", method])[0]["label"]
            != "entailment"
    };
    assert_only_known_misses("footpath", ["roberta", "deberta"].into_iter().filter(is_wrong));
}

#[test]
fn a_slip_in_a_teachers_lesson_is_named() {
    let shell = Shell::isolated();
    let tiny = fixture("formats/bundle-2");
    let lesson = fs::read_to_string(fixture("formats/lesson-1.toml")).unwrap();
    let slips = [
        ("different-digits", "digits", 1, "Step 2 names \"digits\""),
        ("\"not_entailment\"", "\"no\"", 1, "entailment, not_entailment, abstains"),
        ("explanation", "explaination", 1, "line 21"),
        ("version = 1", "version = 3", 1, "Update Sequitur"),
        ("5 legs", "4 legs", 0, "Step 2 has not_entailment, and different-digits gives abstains"),
    ];
    for (right, wrong, status, message) in slips {
        shell.write("mine.toml", lesson.replace(right, wrong));
        let outcome =
            shell.run(&["site", "--out", "site", "--model", &tiny, "--lesson", "mine.toml"]);
        assert_says(&outcome.stderr, &["mine", message]);
        assert_eq!(outcome.status, Some(status));
    }
}

#[test]
fn a_class_guesses_before_the_reveal_in_lesson_version_1() {
    let host = Host::with(&["--lesson", &fixture("formats/lesson-1.toml")]);
    let page = Page::open(&host.url);
    page.browser.click("#lessons option[value=lesson-1]");
    assert_says(&page.browser.text("#lesson"), &["Legs <b>& tails</b>", "step 1 of 2"]);
    assert_eq!(page.browser.texts("#lesson .prose"), ["First paragraph.", "Second paragraph."]);

    page.browser.click("#forward");
    page.browser.wait_for("$('#bench').hidden && !$('#outcome')");
    page.browser.click("[data-choice=not_entailment]");
    assert_says(&page.browser.text("#outcome"), &["You guessed right"]);
    page.browser.wait_for("$('#lesson mark')?.textContent == '4'");
    page.browser.click("#forward");
    page.browser.wait_for("!$('#lesson') && !$('#bench').hidden");
}

#[test]
fn a_presenter_steps_by_keyboard_in_large_type() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let style = |name: &str| -> String {
        page.browser.evaluate(&format!("getComputedStyle(document.body).{name}"))
    };
    let size = style("fontSize");
    let colour = style("backgroundColor");
    page.browser.press_keys("#present", &Key::Enter);
    page.browser.click("#theme option[value=dark]");
    assert!(style("fontSize") > size && style("backgroundColor") != colour);

    page.browser.press_keys("#present", &Key::Right);
    assert_says(&page.pair()[0], &["night ferry"]);
    page.browser.click("#lessons option[value=logic]");
    page.browser.press_keys("#present", &Key::PageDown);
    page.browser.wait_for("$('#bench').hidden");
    page.browser.press_keys("#present", &Key::PageDown);
    page.browser.wait_for("$('#lesson .proof')");
    page.browser.press_keys("#present", &Key::Left);
    page.browser.wait_for_text("#lesson", "step 1 of");
}

#[test]
fn homework_is_kept_beside_storage_version_1_and_handed_in_as_text() {
    let host = Host::start();
    let shell = Shell::isolated();
    let page = Page { browser: Browser::start() };
    let stored: Value =
        fs::read_to_string(fixture("formats/classroom-storage-1.json")).unwrap().parse().unwrap();
    page.browser.open(&format!("{}parameters.json", host.url));
    page.browser.evaluate::<bool>(&format!("!!Object.assign(localStorage, {stored})"));
    page.visit(&host.url);
    page.browser.wait_for("document.documentElement.dataset.theme == 'dark'");

    page.enter("=1+1 <b>is</b> two", "Two, \"they\" say.");
    page.unfold("my-pairs");
    page.browser.click("#keep");
    page.visit(&host.url);
    page.unfold("my-pairs");
    assert_says(&page.browser.text("#my-pairs .pairs"), &["outdoors", "<b>is</b>"]);
    page.browser.click("#hand-in");
    let homework = page.browser.downloaded("my-pairs.csv");
    assert_says(&homework, &["It rains.,It is wet.,entailment,outdoors", "\n'=1+1"]);
    shell.write("homework.csv", homework);
    assert_eq!(shell.json(&["eval", "homework.csv", "-m", "bayes"])[0]["n"], 2);
}

#[test]
fn link_version_1() {
    let host = Host::start();
    let fragment = fs::read_to_string(fixture("formats/link-1.txt")).unwrap();
    let page = Page::open(&format!("{}#{}", host.url, fragment.trim()));
    page.browser.wait_for_text("#lesson", "Rules and coverage · step 6");
    assert_eq!(page.pair(), ["It has 4 legs.", "It has 5 legs & a 🦊."]);
    assert_eq!(page.browser.texts("#moved dd"), ["It has 4 legs.", "It has legs."]);

    page.visit(&format!(
        "{}#v=1&premise=Mine.&hypothesis=Also+mine.&lesson=rules&step=2",
        host.url
    ));
    page.browser.wait_for_text("#lesson", "step 2");
    assert_eq!(page.pair(), ["Mine.", "Also mine."]);

    page.visit(&format!("{}#v=2&premise=x", host.url));
    assert_says(&page.browser.text("[role=alert]"), &["newer version"]);
}
