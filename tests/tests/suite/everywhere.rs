//! Every task gives a verdict: in Firefox, on WebGPU, on plain http, and with no network.

use tests::{Browser, Host, Page, Shell, assert_says, fixture};

/// A site with a small model in the place of each that ships.
fn host() -> Host {
    let [cnn, bilstm] = ["formats/cnn-run-1", "formats/bilstm-run-1"].map(fixture);
    let host = Host::with(&["--model", &cnn, "--model", &bilstm]);
    let shell = Shell::isolated();
    shell.train(&fixture("sentences-pt.tsv"), "tiny-roberta", "--max-steps 1 --out run");
    host.offer("grammar", shell.path("run/bundle").to_str().unwrap());
    host.offer("deberta", &fixture("formats/bundle-1"));
    host.offer("multilingual", &fixture("formats/bundle-2"));
    host.know_only_english();
    host
}

fn try_every_task(page: &Page) {
    let browser = &page.browser;
    let headline_of = |model: &str| {
        browser.wait_for(&format!(
            "$('.ruling[data-label]') && $('#headline[aria-busy=false]')?.innerText.includes('{model}')"
        ));
    };
    page.enter("Rain fell.", "A dog barked.");
    headline_of("deberta");
    page.enter("Pedro nunca comeu peixe.", "Pedro comeu peixe.");
    browser.wait_for("($('#headline ~ .paused button')?.click(), $('#headline').innerText.includes('multilingual'))");
    headline_of("multilingual");
    browser.click("[data-task=grammar]");
    headline_of("grammar");
    browser.wait_for("$('.reasons .tokens')");
    page.enter("Rain fell.", "A dog barked.");
    browser.click("[data-task=similarity]");
    headline_of("deberta");
    browser.wait_for("$('#graphs')");

    page.run("check", [("sources", "Rain fell."), ("answer", "A dog barked.")]);
    assert_eq!(browser.texts(".sentences [data-label]").len(), 1);
    page.run("label", [("choices", "rain, dogs"), ("texts", "A dog barked.")]);
    assert_eq!(browser.texts("#labelled li [data-choice]").len(), 2);
}

#[test]
fn in_firefox() {
    let host = host();
    let page = Page { browser: Browser::firefox() };
    page.visit(&host.url);
    assert_eq!(page.classify("No dog is sleeping.", "No poodle is sleeping.").len(), 3);
    let headline = page.browser.text("#headline");
    let is_disputed = headline.contains("Against that");
    let ruling = if is_disputed { "It probably follows" } else { "It follows" };
    assert_says(&headline, &[ruling, "According to prover"]);
    page.browser.click("#swap");
    page.browser.wait_for_text("#moved", "prover");
    try_every_task(&page);
    page.browser.click("#lessons option[value=rules]");
    page.browser.click("#forward");
    page.browser.click("[data-choice=abstains]");
    assert_says(&page.browser.text("#outcome"), &["not entailment"]);
}

#[test]
fn on_webgpu() {
    let host = host();
    let page = Page::open(&host.url);
    page.choose_engine("webgpu");
    page.browser.wait_for_text("#engine-in-use", "Ran on WebGPU");
    try_every_task(&page);
}

#[test]
fn on_plain_http() {
    let host = host();
    let page = Page::open(&host.url.replace("127.0.0.1", "classroom.test"));
    assert!(!page.browser.evaluate::<bool>("isSecureContext"));
    try_every_task(&page);
}

#[test]
fn with_no_network_once_a_teacher_has_chosen_what_to_keep() {
    let host = host();
    let page = Page::open_on_small_device(&host.url);
    page.unfold("offline");
    assert_says(&page.browser.text("#to-keep"), &["40 MB", "Portuguese", "Grammar"]);
    page.browser.click("#to-keep [name=grammar]");
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", "still need a network: The model for Grammar.");
    assert_eq!(host.requests("encoders/grammar/manifest.json"), 0);
    page.browser.click("#to-keep [name=grammar]");
    page.browser.click("#prepare");
    page.browser.wait_for_text("#preparation", "everything works with no network");

    let url = host.url.clone();
    drop(host);
    page.visit(&url);
    try_every_task(&page);
}
