//! Which encoder heads the page, and when it is downloaded.

use std::fs;

use tests::{Browser, Host, Page, Shell, assert_says, fixture};

const PAIR: [&str; 2] = ["Rain fell.", "A dog barked."];
const PORTUGUESE: [&str; 2] = ["As crianças estão brincando no jardim.", "Não há ninguém em casa."];
const LARGER: &str = "encoders/deberta/manifest.json";

fn host_of(encoder: &str) -> Host {
    let host = Host::start();
    host.know_only_english();
    host.offer(encoder, &fixture("formats/bundle-1"));
    fs::copy(fixture("formats/taxonomy-1.bin"), host.path("taxonomy.bin")).unwrap();
    host
}

#[test]
fn the_larger_model_takes_over_by_itself() {
    let host = host_of("deberta");
    let page = Page::open(&host.url);
    page.browser.wait_for_text("#headline", "The probabilities of deberta");
    let shown = page.classify(PAIR[0], PAIR[1]);
    let model = fixture("formats/bundle-1");
    let native =
        Shell::isolated().json(&["classify", PAIR[0], PAIR[1], "-m", "roberta", "--model", &model]);
    assert!((shown["neutral"] - native[0]["scores"]["neutral"].as_f64().unwrap()).abs() < 2e-3);
    assert_eq!(page.labels()["deberta"], page.labels()["best"]);
}

#[test]
fn a_small_device_is_asked_once_and_told_if_the_verdict_changed() {
    let host = host_of("deberta");
    // Safari on a tablet.
    let page = Page::open_after(
        &host.url,
        "Object.defineProperties(navigator, {deviceMemory: {value: undefined}, maxTouchPoints: {value: 5}})",
    );
    page.browser.click("#headline ~ .paused button");
    let shell = Shell::isolated();
    let label = |case: &tests::Case, model: &str| {
        let flags =
            ["classify", &case.premise, &case.hypothesis, "-m", "best", "--model", &fixture(model)];
        shell.json(&flags)[0]["label"].clone()
    };
    let differs =
        |case: &tests::Case| label(case, "formats/bundle-1") != label(case, "formats/bundle-2");
    let case = tests::cases().into_iter().find(differs).unwrap();
    let first = page.classify(&case.premise, &case.hypothesis);
    assert_says(&page.browser.text("#headline"), &["According to roberta"]);
    let before = page.labels()["best"].clone();
    assert_eq!(host.requests(LARGER), 0);
    page.browser.click("#larger button");
    page.browser.wait_for_text("#changed", &format!("changed the verdict from “{before}”"));
    assert_ne!(page.classify(&case.premise, &case.hypothesis), first);

    // Neither model's files make way for the other's, and neither waits for a silent network.
    [LARGER, "model/manifest.json"].into_iter().for_each(|file| host.stall(file));
    page.visit(&host.url);
    page.browser.wait_for_text("#headline", "The probabilities of deberta");
    let weights =
        ["model", "encoders/deberta"].map(|folder| format!("{folder}/weights-1.safetensors"));
    assert_eq!(weights.map(|file| host.requests(&file)), [1, 1]);
}

#[test]
fn another_language_gets_no_verdict_and_no_download_until_its_model_is_asked_for() {
    let host = host_of("multilingual");
    let page = Page::open(&host.url);
    assert!(!page.classify("Ben drove a green van.", "Ben drove a van.").is_empty());
    assert!(page.browser.texts("#language").is_empty());
    let taxonomy = host.path("taxonomy.bin");
    fs::remove_file(&taxonomy).unwrap();
    page.enter(PORTUGUESE[0], PORTUGUESE[1]);
    page.browser.wait_for_text("#headline ~ .paused", "not in English");
    assert!(page.browser.texts(".ruling, article").is_empty());
    assert!(
        !host
            .requested()
            .iter()
            .any(|file| file.contains("multilingual") || file.contains("taxonomy"))
    );

    page.browser.click("#headline ~ .paused button");
    page.browser.wait_for_text("#headline", "The probabilities of multilingual");
    assert_eq!(page.pair(), PORTUGUESE);
    page.browser.wait_for_text(".failure", "taxonomy.bin");
    fs::copy(fixture("formats/taxonomy-1.bin"), taxonomy).unwrap();
    page.browser.click(".failure button");
    page.browser.wait_for("$('[data-reasons=svm][data-verdict=not_entailment]')");
    assert_eq!(page.browser.texts("#features tbody tr").len(), 19);
    assert!(page.browser.texts("#language").is_empty());
    page.classify(PAIR[0], PAIR[1]);
    page.browser.wait_for_text("#headline", "The probabilities of custom-model");
}

#[test]
fn a_site_with_no_multilingual_model_gives_another_language_no_verdict() {
    let host = Host::start();
    host.know_only_english();
    let page = Page::open(&host.url);
    assert!(page.classify(PORTUGUESE[0], PORTUGUESE[1]).is_empty());
    assert_eq!([&page.labels()["best"], &page.labels()["roberta"]], ["abstains"; 2]);
    page.browser.wait_for_text("#language", "looks like Portuguese");
}

#[test]
fn a_portuguese_browser_opens_on_portuguese_and_judges_a_corpus_in_it() {
    let host = host_of("multilingual");
    let page = Page { browser: Browser::start() };
    page.visit(&format!("{}?lang=pt", host.url));
    assert_says(&page.pair()[0], &["farol"]);
    page.browser.wait_for_text("#headline", "multilingual");

    let shell = Shell::isolated();
    shell
        .write("pares.csv", format!("premissa,hipótese,rótulo\n{},Neutro\n", PORTUGUESE.join(",")));
    page.unfold("corpus");
    page.browser.press_keys("#corpus-file", shell.path("pares.csv").to_str().unwrap());
    page.browser.click("#with-multilingual");
    page.browser.wait_for_text("#accuracies", "multilingual");
    page.browser.wait_for("$('#stop').hidden");
    page.browser.click("#export");
    let model = fixture("formats/bundle-1");
    let native = shell.json(&["predict", "pares.csv", "-m", "roberta", "--model", &model]);
    let row = page.browser.downloaded("verdicts.csv");
    assert_says(&row, &[&format!("Neutro,{}", native[0]["label"].as_str().unwrap())]);
}
