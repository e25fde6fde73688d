//! A first visit, and what a browser or a device may refuse.

use std::fs;

use serde_json::json;
use tests::{Browser, Host, Page, assert_says, gzipped_size};

const WEIGHTS: &str = "model/weights-1.safetensors";

#[test]
fn a_worked_pair_shows_without_any_wasm() {
    let host = Host::start();
    let browser = Browser::start();
    fs::remove_file(host.path("page_bg.wasm")).unwrap();
    browser.open(&host.url);
    assert_says(&browser.text("#worked"), &["lighthouse", "Precomputed"]);
    browser.wait_for_text("#starting", "Reload it");
}

#[test]
fn a_phone_is_asked_before_the_download_and_has_precomputed_verdicts_until_then() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    page.browser.become_phone();
    page.visit(&host.url);
    page.browser.tap(".examples button:nth-child(3)");
    page.browser.wait_for("$('.precomputed') && $('#premise').value.includes('violinist')");
    let precomputed = page.browser.texts("#headline .scores li");
    assert!(!page.browser.text("#reason").contains("Finding"));
    assert_eq!(host.requests(WEIGHTS), 0);

    page.browser.tap(".paused button");
    page.browser.wait_for("!$('.precomputed')");
    assert_eq!(page.browser.texts("#headline .scores li"), precomputed);
    page.visit(&host.url);
    page.browser.wait_for("$('#engine-in-use')");
}

#[test]
fn the_first_live_verdict_needs_at_most_500_kb() {
    let host = Host::start();
    for worker in ["analysis", "encoder"] {
        fs::remove_file(host.path(&format!("{worker}_loader.js"))).unwrap();
    }
    let page = Page::open(&host.url);
    page.enter("It has 4 legs.", "It has 5 legs.");
    page.browser.wait_for("$('[data-method=different-digits] [data-label=not_entailment]')");
    let compressed = |file: String| {
        let contents = fs::read(host.path(if file.is_empty() { "index.html" } else { &file }));
        gzipped_size(&contents.unwrap_or_default())
    };
    let bytes: usize = host.requested().into_iter().map(compressed).sum();
    println!("{bytes} bytes");
    assert!(bytes <= 500_000, "{bytes}");
}

#[test]
fn the_models_engine_is_at_most_1_mb_with_brotli() {
    let bytes = tests::brotli_size(&Host::start().path("encoder_relaxed_bg.wasm"));
    assert!(bytes <= 1_000_000, "{bytes}");
}

#[test]
fn a_refused_store_costs_only_what_it_would_keep() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    let origin = host.url.split("/courses").next();
    page.browser.open(&format!("{}parameters.json", host.url));
    page.browser
        .devtools("Storage.overrideQuotaForOrigin", json!({ "origin": origin, "quotaSize": 1 }));
    page.browser.preload(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})",
    );
    page.visit(&host.url);
    assert_eq!(page.classify("It rains.", "It is wet.").len(), 3);
    page.unfold("my-pairs");
    page.browser.click("#keep");
    page.browser.wait_for_text("#my-pairs", "Download it before you leave");
    page.unfold("offline");
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", "has no room");
}

#[test]
fn a_model_that_crashed_the_page_waits_to_be_asked() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    host.stall(WEIGHTS);
    // A page that crashes is never told that it is closing.
    page.browser
        .preload("addEventListener('pagehide', (event) => event.stopImmediatePropagation())");
    page.visit(&host.url);
    page.browser.wait_for("$('.loading progress')?.value > 0");
    // Another tab has the same local storage, and a session of its own.
    page.browser.evaluate::<()>("sessionStorage.clear()");
    page.visit(&host.url);
    page.browser.wait_for("$('.loading progress')?.value > 0");
    page.visit(&host.url);
    assert_says(&page.browser.text(".paused"), &["ended while it was loading"]);
    page.enter("No dog barks.", "No poodle barks.");
    page.browser.wait_for_text("#headline", "According to prover");
    assert_eq!(host.requests("model/manifest.json"), 2);
}

#[test]
fn a_killed_worker_is_noticed_and_can_be_started_again() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    page.browser.preload(
        "const [Original, wait] = [Worker, setTimeout];
         window.workers = {};
         window.Worker = function (script, options) { return workers[script] = new Original(script, options); };
         window.setTimeout = (then, delay) => wait(then, window.isHurried ? 0 : delay);",
    );
    // On plain http the page can tell only by its silence.
    for (name, is_hurried) in [("127.0.0.1", false), ("classroom.test", true)] {
        page.visit(&host.url.replace("127.0.0.1", name));
        page.settle();
        page.browser.evaluate::<bool>(&format!(
            "(workers['encoder_loader.js'].terminate(), window.isHurried = {is_hurried})"
        ));
        if is_hurried {
            page.choose_engine("cpu");
        }
        page.browser.wait_for_text(".outcome", "Cannot run this site’s model");
        page.browser.evaluate::<bool>(
            "(window.isHurried = false, $$('.failure button').map((b) => b.click()), true)",
        );
        assert_eq!(page.classify("It rains.", "It is wet.").len(), 3);
    }
}

#[test]
fn a_metered_connection_is_asked_for_the_analyser_too() {
    let host = Host::start();
    let page = Page::open_after(
        &host.url,
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})",
    );
    page.settle();
    assert_eq!([WEIGHTS, "analyser.bin"].map(|file| host.requests(file)), [0, 0]);
    page.browser.click(".paused button");
    page.browser.wait_for("!$('.paused')");
    assert_eq!(page.classify("No dog barks.", "No poodle barks.").len(), 3);
    assert_eq!(page.labels()["prover"], "entailment");
}

#[test]
fn a_worker_that_was_not_downloaded_blames_the_connection() {
    let host = Host::start();
    fs::remove_file(host.path("encoder_relaxed_bg.wasm")).unwrap();
    assert_says(&Page::open(&host.url).browser.text(".failure"), &["Check the connection"]);
}

#[test]
fn a_part_of_the_page_that_did_not_arrive_can_be_asked_for_again() {
    let host = Host::start();
    let [file, aside] = ["split_page_parts.wasm", "aside"].map(|name| host.path(name));
    fs::rename(&file, &aside).unwrap();
    let page = Page::open(&host.url);
    page.browser.click("#my-pairs > summary");
    page.browser.wait_for_text("#my-pairs", "could not be downloaded");
    fs::rename(aside, file).unwrap();
    page.browser.click("#my-pairs button");
    page.browser.wait_for("$('#keep')");
}
