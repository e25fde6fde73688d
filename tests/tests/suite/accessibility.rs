//! The whole page under axe-core, and on a small touch screen.

use std::path::Path;
use std::{env, fs};

use serde_json::json;
use tests::{Browser, Host, Page, fixture};

const FOLDS: [&str; 8] = [
    "inside", "analysis", "corpus", "my-pairs", "own-model", "benchmark", "offline", "abstentions",
];

fn serious_findings(page: &Page) -> Vec<String> {
    let modules = env::var("NODE_PATH").expect("scripts/test installs axe-core");
    let axe = fs::read_to_string(Path::new(&modules).join("axe-core/axe.min.js")).unwrap();
    page.browser.devtools("Runtime.evaluate", json!({ "expression": axe }));
    page.browser.evaluate(
        "axe.run({preload: false, resultTypes: ['violations']}).then(({violations}) => violations
            .filter(({impact}) => impact == 'serious' || impact == 'critical')
            .flatMap(({nodes}) => nodes.map((node) => `${node.target}: ${node.failureSummary}`)))",
    )
}

/// Brings every view onto the page, by whatever means `press` has.
fn open_everything(page: &Page, press: impl Fn(&str)) {
    page.browser.wait_for("$('#engine-in-use')");
    page.settle();
    press("#negate[aria-disabled=false]");
    page.browser.wait_for("$('#moved li')");
    press("#share");
    page.settle();
    for fold in FOLDS {
        press(&format!("#{fold} > summary"));
        page.browser.wait_for(&format!("$('#{fold}').open"));
    }
    press("#measure");
    page.browser.wait_for("$('#measure').disabled");
    press("#time");
    page.browser.wait_for("$$('#timings tbody tr').length == 4 && !$('#time').disabled");
    press("#keep");
    page.browser.wait_for("$('#my-pairs li')");
    press("#sample");
    page.browser.wait_for("$('#stop')?.hidden && $('#listing li') && $('#confusion')");
}

#[test]
fn everything_opens_by_keyboard_and_passes_axe_in_light_and_dark() {
    let host = Host::start();
    let page = Page::open(&format!("{}#v=1&lesson=logic&step=2", host.url));
    let press = |css: &str| page.browser.press_keys(css, &fantoccini::key::Key::Enter);
    press("[data-choice=entailment]");
    open_everything(&page, press);
    for theme in ["light", "dark"] {
        page.browser.click(&format!("#theme option[value={theme}]"));
        assert_eq!(serious_findings(&page), [""; 0], "{theme}");
    }
}

#[test]
fn everything_opens_by_touch_and_fits_360_pixels() {
    let host = Host::start();
    let page = Page { browser: Browser::start() };
    page.browser.become_phone();
    page.visit(&format!("{}#v=1&lesson=logic&step=2", host.url));
    page.browser.tap("[data-choice=entailment]");
    page.browser.wait_for("$('#outcome')");
    page.browser.tap(".paused button");
    open_everything(&page, |css| page.browser.tap(css));
    assert_eq!(page.browser.evaluate::<u32>("document.documentElement.scrollWidth"), 360);
    assert_eq!(serious_findings(&page), [""; 0]);
}

#[test]
fn the_other_tasks_pass_axe_and_fit_360_pixels() {
    let [cnn, bilstm] = ["formats/cnn-run-1", "formats/bilstm-run-1"].map(fixture);
    let host = Host::with(&["--model", &cnn, "--model", &bilstm]);
    let page = Page { browser: Browser::start() };
    fs::copy(fixture("formats/taxonomy-1.bin"), host.path("taxonomy.bin")).unwrap();
    host.offer("multilingual", &fixture("formats/bundle-2"));
    page.browser.become_phone();
    page.visit(&format!("{}#v=1&task=portuguese", host.url));
    page.browser.tap("#headline ~ .paused button");
    for (task, picture) in
        [("entailment", "#features"), ("similarity", "#graphs"), ("grammar", ".reasons .tokens")]
    {
        page.browser.tap(&format!("[data-task={task}]"));
        page.browser.wait_for(&format!("$('{picture}') && !$('[aria-busy=true]')"));
        assert_eq!(page.browser.evaluate::<u32>("document.documentElement.scrollWidth"), 360);
        for theme in ["light", "dark"] {
            page.browser.click(&format!("#theme option[value={theme}]"));
            assert_eq!(serious_findings(&page), [""; 0], "{task}, {theme}");
        }
    }
}

#[test]
fn a_check_and_its_labels_pass_axe_and_fit_a_phone() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.browser.wait_for("$('#engine-in-use')");
    page.browser.become_phone();
    for task in ["check", "label"] {
        page.browser.tap(&format!("[data-task={task}]"));
        page.browser.wait_for(&format!("$('#{task} [data-busy=false]:not([hidden])')"));
        assert_eq!(serious_findings(&page), [""; 0], "{task}");
        assert!(
            page.browser.evaluate::<bool>("document.documentElement.scrollWidth <= innerWidth"),
            "{task}"
        );
    }
}
