//! The page in Chromium, with a tiny model.

use std::collections::BTreeMap;
use std::fs;

use sequitur::Model;
use sequitur::encoder::Precision;
use tests::{Host, Page, Shell, cases, distance, fixture};

const WEIGHTS: &str = "model/weights-1.safetensors";

/// The CPU rounds activations to int8, and WebGPU does not.
const ROUNDING: f64 = 0.02;

fn values(scores: tests::Scores) -> Vec<f64> {
    scores.into_values().collect()
}

#[test]
fn every_method_says_what_it_says_on_the_command_line() {
    let shell = Shell::isolated();
    let bundle = fixture("formats/bundle-2");
    let bayes = fixture("formats/bayes-run-1");
    let models = ["--model", &bundle, "--model", &bayes];
    let lines = shell.json(&[&["predict", &fixture("pairs.xml")], &models[..]].concat());
    let server = shell.serve(&models);
    let page = Page::open(&server.url);
    for (case, lines) in cases().iter().zip(lines.chunks(sequitur::Method::usual().len())) {
        page.classify(&case.premise, &case.hypothesis);
        let text = |value: &serde_json::Value| value.as_str().unwrap_or("abstains").to_owned();
        let native: BTreeMap<_, _> =
            lines.iter().map(|line| (text(&line["method"]), text(&line["label"]))).collect();
        assert_eq!(page.labels(), native, "{}", case.hypothesis);
    }
}

#[test]
fn evidence_is_marked_in_the_visitors_own_text() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.classify("👩‍🔬 <img src=x> saw 40 cars", "🦊🦊 <b>it</b> saw 400 cars");
    assert!(page.marks("different-digits").contains(&"400".to_owned()));
    assert!(page.browser.text("[data-method=different-digits]").contains("🦊🦊 <b>it</b> saw"));
    assert_eq!(page.browser.evaluate::<usize>("$$('main img, dd b').length"), 0);

    page.browser.click(".examples button:nth-child(2)");
    page.settle();
    assert!(page.browser.text("[data-method=different-digits]").contains("night ferry"));
}

#[test]
fn a_proof_leads_and_is_shown_with_its_arrows_beside_the_alignment() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let texts = |selector| page.browser.texts(selector);
    page.classify("No dog is sleeping.", "No poodle is sleeping.");
    assert!(page.browser.text("#headline").contains("According to prover"));
    assert_eq!(texts(".proof .sentence"), ["No dog↓ is sleeping↓", "No poodle↓ is sleeping↓"]);
    assert_eq!(texts(".proof .new"), ["poodle"]);

    page.classify("🦊 A poodle is sleeping.", "A “dog” is sleeping by the <b>fire</b>.");
    assert!(page.browser.text("#headline").contains("According to custom-model"));
    assert!(page.browser.text("[data-method=prover]").contains("may take back what another says"));
    assert_eq!(texts(".alignment .linked"), ["poodle", "sleeping", "dog", "sleeping"]);
    assert_eq!(
        [".alignment path", ".alignment .loose", "main b b"].map(|part| texts(part).len()),
        [2, 1, 0]
    );
}

#[test]
fn what_cannot_be_judged_in_full_is_explained() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.enter("It rains.", " ");
    assert!(page.browser.text("#headline .problem").contains("hypothesis is empty"));
    assert!(page.labels().is_empty());
    page.enter(&"a".repeat(100_001), "It rains.");
    assert!(page.browser.text("#headline .problem").contains("over the limit"));
    page.classify(&"It rains. ".repeat(50), "It is wet.");
    assert!(page.browser.text("#headline .notice").contains("too long to read at once"));
    page.classify("It is wet.", &"It rains. ".repeat(50));
    assert!(page.browser.text("#headline .notice").contains("judged in parts"));
}

#[test]
fn the_rules_answer_typing_while_the_model_loads() {
    let host = Host::start();
    host.stall(WEIGHTS);
    let page = Page::open(&host.url);
    page.enter("It has 4 legs.", "It has ");
    page.browser.press_keys("#hypothesis", "5 legs.");
    page.browser.wait_for("$('[data-method=different-digits] [data-label=not_entailment]')");
    page.browser.wait_for("$('.loading progress')?.value > 0");
    assert_eq!(page.labels()["roberta"], "waiting");
    page.browser.wait_for("$('[data-method=glassbox][aria-busy=false]')");
    assert!(page.browser.texts("#headline .ruling").is_empty(), "a guess is no headline");
}

#[test]
fn the_parser_free_rules_answer_while_the_analyser_loads() {
    let host = Host::start();
    host.stall("analyser.bin");
    let page = Page::open(&host.url);
    page.enter("It has 4 legs.", "It has 5 legs.");
    page.browser.wait_for("$('[data-method=different-digits] [data-label=not_entailment]')");
    assert_eq!(page.labels()["new-entity"], "waiting");
}

#[test]
fn abstaining_rules_are_folded_and_a_cascade_shows_its_path() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.classify("Marta flew to Lisbon in a storm last week.", "Marta flew to Madrid.");
    let folded: Vec<String> = page
        .browser
        .evaluate("$$('#abstentions:not([open]) article').map((a) => a.dataset.method)");
    assert!(
        page.labels().iter().all(|(method, label)| folded.contains(method)
            == (label == "abstains" && method != "prover"))
    );
    let path: Vec<String> =
        page.browser.evaluate("$$('[data-method=bcbi] .path li').map((li) => li.textContent)");
    assert_eq!(path, ["empty-hypothesis", "different-digits", "longer-hypothesis", "new-entity"]);
    assert_eq!(page.marks("new-entity"), ["Madrid"]);
    page.browser.click("#analysis summary");
    assert_eq!(page.browser.text("#polar-question"), "Did Marta fly to Madrid?");
}

#[test]
fn webgpu_matches_the_cpu_and_the_choice_is_kept() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let judge_all = || -> Vec<f64> {
        cases().iter().flat_map(|c| values(page.classify(&c.premise, &c.hypothesis))).collect()
    };
    let on_cpu = judge_all();
    assert!(page.engine().contains("the CPU"), "a software adapter is not taken unasked");
    page.choose_engine("webgpu");
    let on_webgpu = judge_all();
    assert!(page.engine().contains("WebGPU (a software adapter)"), "{}", page.engine());
    assert!(distance(&on_cpu, &on_webgpu) < ROUNDING, "{on_cpu:?} {on_webgpu:?}");

    // That rounding is all of the gap: with activations in sixteen bits, the CPU closes it.
    let bundle = fixture("formats/bundle-2");
    let model = Model::from_bundle(|file| fs::read(format!("{bundle}/{file}"))).unwrap();
    // The last three are too long to be read at once.
    for (case, on_webgpu) in cases().iter().zip(on_webgpu.chunks(3)).rev().skip(3) {
        let logits = model.logits_at(&case.pair(), Precision::SixteenBits).unwrap();
        let scores = model.readout().verdict(&logits).unwrap().scores.into_iter();
        let finer = values(scores.map(|(label, score)| (label.to_string(), score)).collect());
        assert!(distance(&finer, on_webgpu) < 2e-4, "{finer:?} {on_webgpu:?}");
    }

    page.visit(&host.url);
    assert!(page.engine().contains("Ran on WebGPU"), "{}", page.engine());
}

/// Serves the page with `script` run first in the encoder's worker, and opens it on WebGPU.
fn with_faulty_webgpu(host: Host, script: &str) -> (Host, Page) {
    let loader = host.path("encoder_loader.js");
    fs::write(&loader, format!("{script};\n{}", fs::read_to_string(&loader).unwrap())).unwrap();
    let page = Page::open(&host.url);
    page.choose_engine("webgpu");
    (host, page)
}

#[test]
fn a_lost_device_hands_over_to_the_cpu() {
    // This bundle's arithmetic is the same on both engines.
    let (_host, page) = with_faulty_webgpu(
        Host::of(&fixture("formats/bundle-1"), &[]),
        "const request = GPUAdapter.prototype.requestDevice;
         GPUAdapter.prototype.requestDevice = async function (options) {
             const device = await request.call(this, options);
             self.channel = new BroadcastChannel('lose');
             channel.onmessage = () => { device.destroy(); channel.postMessage('lost'); };
             return device;
         }",
    );
    let before = page.classify("It rains.", "It is wet.");
    assert!(page.engine().contains("Ran on WebGPU"), "{}", page.engine());
    page.browser.evaluate::<bool>(
        "new Promise((done) => Object.assign(window.channel = new BroadcastChannel('lose'),
            {onmessage: () => done(true)}).postMessage(''))",
    );
    let after = page.classify("It rains.", "It is wet. ");
    assert!(
        page.engine().contains("the CPU") && page.engine().contains("lost"),
        "{}",
        page.engine()
    );
    assert!(distance(&values(before), &values(after)) < 2e-3);
}

#[test]
fn a_device_that_computes_nonsense_is_not_used() {
    let (_host, page) = with_faulty_webgpu(
        Host::start(),
        "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}",
    );
    page.classify("It rains.", "It is wet.");
    assert!(page.engine().contains("the CPU") && page.engine().contains("known answer"));
}

#[test]
fn a_cut_download_is_retried_and_a_whole_one_is_kept() {
    let host = Host::start();
    host.cut_next(WEIGHTS);
    let page = Page::open(&host.url);
    assert!(page.browser.text(".failure").contains("was cut off"));
    page.browser.click(".failure button");
    page.settle();
    page.visit(&host.url);
    page.settle();
    assert_eq!([WEIGHTS, "model/tokenizer.json"].map(|file| host.requests(file)), [2, 1]);
}

#[test]
fn a_damaged_bundle_is_named_and_never_cached() {
    let host = Host::start();
    let weights = fs::read(host.path(WEIGHTS)).unwrap();
    fs::write(host.path(WEIGHTS), "<!doctype html>Sign in to this network").unwrap();
    let page = Page::open(&host.url);
    assert!(page.browser.text(".failure").contains("weights-1.safetensors is damaged"));
    page.browser.wait_for("$('[data-method=bayes][aria-busy=false]')");
    assert_eq!(page.labels()["roberta"], "unavailable");

    fs::write(host.path(WEIGHTS), weights).unwrap();
    page.visit(&host.url);
    page.settle();
}

#[test]
fn browser_storage_version_1_is_read() {
    let host = Host::start();
    fs::copy(fixture("formats/browser-1.html"), host.path("earlier.html")).unwrap();
    let page = Page { browser: tests::Browser::start() };
    page.browser.open(&format!("{}earlier.html", host.url));
    page.browser.wait_for("document.title === 'Stored'");
    fs::remove_file(host.path(WEIGHTS)).unwrap();
    page.visit(&host.url);
    page.settle();
    assert_eq!(page.browser.evaluate::<String>("$('#engine').value"), "cpu");
}
