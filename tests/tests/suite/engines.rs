//! How the page runs a compact model: its two wasm engines, its pool of workers, and its benchmark.

use std::fs;

use sequitur::encoder::{Provenance, write_bundle};
use sequitur::{Corpus, Model, ReadOptions};
use tests::{
    Browser, Host, Page, Shell, assert_says, cases, distance, made_up_checkpoint, repository,
};

fn host() -> Host {
    let shell = Shell::isolated();
    for (name, contents) in write_bundle(made_up_checkpoint(), Provenance::default()).unwrap() {
        shell.write(&name, contents);
    }
    Host::of(shell.path("").to_str().unwrap(), &[])
}

#[test]
fn wasm_gives_the_native_scores_with_or_without_relaxed_simd() {
    let host = host();
    let model = Model::from(made_up_checkpoint().quantized());
    let page = Page { browser: Browser::start() };
    let loader = host.path("encoder_loader.js");
    for (engine, unused) in [("encoder_relaxed_bg.wasm", 0), ("encoder_bg.wasm", 1)] {
        page.visit(&host.url);
        for case in &cases()[..6] {
            let native = model.classify(&case.pair()).unwrap().scores;
            let shown = page.classify(&case.premise, &case.hypothesis);
            let shown = Vec::from_iter(native.keys().map(|label| shown[label.name()]));
            assert!(distance(&shown, &Vec::from_iter(native.into_values())) < 1e-5, "{engine}");
        }
        assert_eq!([host.requests(engine), host.requests("encoder_bg.wasm")], [1, unused]);
        let source = fs::read_to_string(&loader).unwrap();
        fs::write(&loader, format!("WebAssembly.validate = () => false; {source}")).unwrap();
        page.browser.devtools("Network.clearBrowserCache", serde_json::json!({}));
    }
}

/// Opens the page as on a device of so many cores and gigabytes, and notes what each helper is asked.
fn open_on(host: &Host, cores: usize, gigabytes: usize) -> Page {
    let page = Page::open_after(&host.url, &format!(
        "Object.defineProperties(navigator, {{hardwareConcurrency: {{value: {cores}}}, deviceMemory: {{value: {gigabytes}}}}});
         window.helpers = [];
         window.Worker = class extends Worker {{
             asked = 0;
             constructor(script, options) {{ super(script, options); if (options.name == 'helper') helpers.push(this); }}
             postMessage(message) {{ this.asked++; if (this.isDoomed) this.terminate(); else super.postMessage(message); }}
         }};"
    ));
    page.settle();
    page
}

#[test]
fn helpers_share_a_corpus_and_one_that_dies_loses_no_pair() {
    let host = host();
    let shell = Shell::isolated();
    let sample = fs::read_to_string(repository("static/sample.tsv")).unwrap();
    let (header, rows) = sample.split_once('\n').unwrap();
    shell.write("pairs.tsv", format!("{header}\n{}", rows.repeat(4)));
    let page = open_on(&host, 3, 8);
    page.unfold("corpus");
    page.browser.click("#with-model");
    page.browser.press_keys("#corpus-file", shell.path("pairs.tsv").to_str().unwrap());
    page.browser.wait_for("helpers.length && (helpers[0].isDoomed = true)");
    page.browser.wait_for("$('#stop')?.hidden");
    assert_eq!(
        page.browser.evaluate::<Vec<bool>>("helpers.map((helper) => helper.asked > 0)"),
        [true; 2]
    );
    assert_eq!(host.requests("model/weights-1.safetensors"), 1);

    page.browser.click("#export");
    let mut options = ReadOptions::default();
    options.label = Some("roberta".to_owned());
    let judged =
        Corpus::read(page.browser.downloaded("verdicts.csv").as_bytes(), &options).unwrap();
    assert_eq!(judged.records.len(), 4 * rows.lines().count());
    let model = Model::from(made_up_checkpoint().quantized());
    for record in judged.records {
        assert_eq!(
            record.gold,
            model.classify(&record.pair().unwrap()).unwrap().label,
            "{}",
            record.id
        );
    }
}

#[test]
fn memory_bounds_the_helpers() {
    let host = host();
    let page = open_on(&host, 64, 4);
    page.unfold("inside");
    page.browser.click("#measure");
    page.browser.wait_for("$('#measure').disabled");
    assert_eq!(page.browser.evaluate::<usize>("helpers.length"), 3);
}

#[test]
fn a_visitor_can_time_each_engine() {
    let host = host();
    let page = Page::open(&host.url);
    page.unfold("benchmark");
    for (engine, rows) in [("cpu", 4), ("webgpu", 8)] {
        page.choose_engine(engine);
        page.settle();
        page.browser.click("#time");
        page.browser
            .wait_for(&format!("$$('#timings tbody tr').length == {rows} && !$('#time').disabled"));
    }
    let rows = page.browser.texts("#timings tbody tr");
    assert_says(&rows[0], &["CPU, ", "SIMD"]);
    assert_says(&rows[7], &["WebGPU, software", "14 dispatches"]);
}
