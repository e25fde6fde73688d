//! What a reload brings back, and what the next visitor at the same computer does not get.

use std::fs;

use serde_json::Value;
use tests::{Host, Page, Shell, fixture};

use crate::labelling_on_the_page::LABELS;

#[test]
fn files_verdicts_and_corrections_are_kept_for_the_tab_and_no_longer() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let browser = &page.browser;
    let shell = Shell::isolated();
    shell.write("notes.txt", "The ferry left at noon.");
    shell.write("texts.csv", "text\nA störm came.\nA loaf of bread.\nA störm came.\n");
    page.run(
        "check",
        [("sources", "Rain fell."), ("answer", "The ferry left late. Rain fell all day.")],
    );
    browser.press_keys("#source-files", shell.path("notes.txt").to_str().unwrap());
    browser.wait_for("$('#checked').hidden");
    page.run("check", []);
    let checked = browser.text("#checked");

    page.run("label", [("choices", "bread, rain")]);
    browser.press_keys("#texts-file", shell.path("texts.csv").to_str().unwrap());
    browser.wait_for("$('#labelled').hidden");
    page.run("label", []);
    browser.click("#labelled li:last-child [data-choice][aria-pressed=false]");
    let labels: Vec<Value> = browser.evaluate(LABELS);
    let marks = "$$('[data-mark=corrected]').length";
    assert_eq!(browser.evaluate::<usize>(marks), 1, "a correction is of one row");

    page.reload();
    browser.wait_for_text("#labelled", "störm");
    assert_eq!(browser.evaluate::<Vec<Value>>(LABELS), labels);
    assert_eq!(browser.evaluate::<usize>(marks), 1);
    browser.click("[data-task=check]");
    browser.wait_for_text("#checked", "notes.txt");
    assert_eq!(browser.text("#checked"), checked);

    page.visit(&host.url);
    let stored =
        browser.evaluate::<String>("JSON.stringify([{...localStorage}, {...sessionStorage}])");
    assert!(!stored.contains("notes.txt") && !stored.contains("loaf"), "{stored}");
}

#[test]
fn the_larger_model_outlasts_a_reload_and_a_link_names_it() {
    let host = Host::start();
    host.offer("deberta", &fixture("formats/bundle-1"));
    let page = Page::open_on_small_device(&host.url);
    page.browser.click("#headline ~ .paused button");
    let link = || {
        page.browser.click("#share");
        page.browser.evaluate::<String>("$('.link').value")
    };
    let first = page.classify("Rain fell.", "A dog barked.");
    let to_first = link();
    page.browser.click("#larger button");
    page.browser.wait_for_text("#headline", "The probabilities of deberta");
    page.reload();
    page.browser.wait_for_text("#headline", "The probabilities of deberta");

    page.visit(&link());
    page.browser.wait_for_text("#headline", "The probabilities of deberta");
    page.browser.open(&to_first);
    page.browser.wait_for_text("#headline", "The probabilities of roberta");
    assert_eq!(page.classify("Rain fell.", "A dog barked."), first);
}

#[test]
fn a_corpus_waits_for_its_model_and_is_there_after_a_reload() {
    let host = Host::start();
    let page = Page::open_on_small_device(&host.url);
    let shell = Shell::isolated();
    shell.write("pairs.csv", "premise,hypothesis\nRain fell.,It is wet.\nA dog ran.,A cat ran.\n");
    page.unfold("corpus");
    page.browser.click("#with-model");
    page.browser.press_keys("#corpus-file", shell.path("pairs.csv").to_str().unwrap());
    page.browser.wait_for("$('#corpus .paused button')");
    page.browser.click("#corpus .paused button");
    page.browser.wait_for_text("#judged", "pairs.csv: 2 of 2");
    page.reload();
    page.browser.wait_for_text("#judged", "pairs.csv: 2 of 2");
}

#[test]
fn a_file_that_is_too_large_to_keep_is_said_to_be() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&task=label", host.url));
    let shell = Shell::isolated();
    shell.write("texts.txt", format!("{}\n", "A storm came. ".repeat(400)).repeat(1000));
    page.browser.wait_for("$('#texts-file')");
    page.browser.press_keys("#texts-file", shell.path("texts.txt").to_str().unwrap());
    page.browser.wait_for_text("#unkept", "Download your results");
}

#[test]
fn a_tab_of_version_1_has_its_pair_and_its_boxes() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let stored: Value = fs::read_to_string(fixture("formats/tab-1.json")).unwrap().parse().unwrap();
    page.browser.preload(&format!(
        "if (location.protocol == 'http:') {{
            sessionStorage.clear();
            history.replaceState('1', '');
            for (const [key, value] of Object.entries({stored})) sessionStorage[location.pathname + key] = value;
        }}"
    ));
    page.reload();
    assert_eq!(page.pair(), ["It rains.", "It is wet."]);
    for (task, id, text) in [("check", "answer", "Rain fell."), ("label", "choices", "sun, rain")] {
        page.browser.click(&format!("[data-task={task}]"));
        page.browser.wait_for(&format!("$('#{id}')?.value == {text:?}"));
    }
}
