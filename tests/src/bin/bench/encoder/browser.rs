//! The site's module for embedding, beside onnxruntime-web, in Chromium on one thread.

use std::fs;
use std::path::{Path, PathBuf};

use tests::{Browser, Host, brotli_size, gzipped_size, repository};

use super::table::{heading, in_turns, row};
use super::{Sides, TOKENS, peers};

const SIDES: [&str; 2] = ["ours", "peer"];
const PEER_WASM: &str = "ort-wasm-simd-threaded.wasm";

pub fn run() {
    let sides = Sides::new("roberta");
    let host = Host::of(sides.shell.path("bundle").to_str().unwrap(), &[]);
    let library = ["ort.wasm.min.mjs", "ort-wasm-simd-threaded.mjs", PEER_WASM]
        .map(|file| peers().join("node_modules/onnxruntime-web/dist").join(file));
    let model = ["peer/int8.onnx", "peer/tokenizer.json"].map(|file| sides.shell.path(file));
    for file in library.iter().chain(&model).chain([&repository("tests/peers/sides.js")]) {
        fs::copy(file, host.path(file.file_name().unwrap().to_str().unwrap())).unwrap();
    }
    fs::write(host.path("blank.html"), "<!doctype html><title>Blank</title>").unwrap();

    heading("In Chromium: median (quartiles)");
    times(&sides, &host, "");
    let [ours, peers] = in_turns([0, 3], |side| {
        let browser = open(&host, &SIDES[side..=side]);
        (0..5).for_each(|_| _ = time(&browser, SIDES[side], &sides.sample(64)));
        browser.peak_megabytes().unwrap_or(f64::NAN)
    });
    row("The tab's peak memory, MB", [&ours, &peers]);

    let megabytes = |files: &[PathBuf], size: fn(&Path) -> usize| {
        [files.iter().map(|file| size(file)).sum::<usize>() as f64 / 1e6]
    };
    let bundle = fs::read_dir(host.path("model")).unwrap().map(|entry| entry.unwrap().path());
    let stored = |file: &Path| file.metadata().unwrap().len() as usize;
    let [ours, peers] = [&bundle.collect(), &model.to_vec()].map(|files| megabytes(files, stored));
    row("The model with its tokenizer, MB", [&ours, &peers]);
    let gzip: fn(&Path) -> usize = |file| gzipped_size(&fs::read(file).unwrap());
    for (name, size) in [("gzip", gzip), ("Brotli", brotli_size)] {
        let [ours, peers] = ["encoder_relaxed_bg.wasm", PEER_WASM]
            .map(|file| [size(&host.path(file)) as f64 / 1e3]);
        row(&format!("The engine's wasm with {name}, kB"), [&ours, &peers]);
    }

    let loader = fs::read_to_string(host.path("encoder_loader.js")).unwrap();
    fs::write(
        host.path("encoder_loader.js"),
        format!("WebAssembly.validate = () => false;{loader}"),
    )
    .unwrap();
    times(&sides, &host, " with no relaxed SIMD");
}

fn times(sides: &Sides, host: &Host, remark: &str) {
    let browser = open(host, &SIDES);
    for tokens in TOKENS {
        let sample = sides.sample(tokens);
        let [ours, peers] = in_turns([3, 15], |side| time(&browser, SIDES[side], &sample));
        row(&format!("One {tokens}-token pair{remark}, ms"), [&ours, &peers]);
    }
}

fn open(host: &Host, sides: &[&str]) -> Browser {
    let browser = Browser::alone();
    browser.open(&format!("{}blank.html", host.url));
    for side in sides {
        browser.evaluate::<()>(&format!(
            "import('./sides.js').then(async (sides) => {{ window.{side} = await sides.{side}(); }})"
        ));
    }
    browser
}

fn time(browser: &Browser, side: &str, pair: &serde_json::Value) -> f64 {
    browser.evaluate(&format!("{side}({pair})"))
}
