//! The visitor's text stays in the browser.

use tests::{Browser, Host, Page, Shell, fixture};

/// Chromium's own log of the network has the workers' requests as well as the page's.
#[test]
fn no_request_leaves_the_origin_or_carries_the_text() {
    let shell = Shell::isolated();
    let elsewhere = Host::start();
    let server = shell.serve(&["--model", &fixture("formats/bundle-2")]);
    let page = Page { browser: Browser::alone() };
    page.visit(&server.url);
    for engine in ["cpu", "webgpu"] {
        page.choose_engine(engine);
        page.classify("Quillfeather owes 731 crowns.", "Quillfeather is in debt");
        page.browser.press_keys("#hypothesis", " to Marrowgate.");
        page.settle();
    }
    // The test's own request to a second origin shows that the log would catch one.
    let control = format!("{}idf.txt", elsewhere.url);
    let send = format!("fetch('{control}', {{mode: 'no-cors'}}).then(() => true, () => false)");
    assert!(!page.browser.evaluate::<bool>(&send), "the page's policy forbids it");
    page.browser.open(&format!("{}parameters.json", server.url));
    assert!(page.browser.evaluate::<bool>(&send));

    let log = page.browser.network_log();
    let start = &log["constants"]["logEventTypes"]["URL_REQUEST_START_JOB"];
    let origin = server.url.trim_end_matches('/');
    let mut paths: Vec<_> = (log["events"].as_array().unwrap().iter())
        .filter(|event| event["type"] == *start && event["params"]["initiator"] == origin)
        .inspect(|event| assert_eq!(event["params"]["method"], "GET"))
        .map(|event| event["params"]["url"].as_str().unwrap().trim_start_matches(&server.url))
        .collect();
    assert_eq!(paths.extract_if(.., |path| *path == control).count(), 1);
    assert!(paths.contains(&"model/weights-1.safetensors"), "{paths:?}");
    for path in paths.into_iter().filter(|&path| path != "favicon.ico") {
        assert!(elsewhere.path(path).is_file(), "{path} is not one of the page's files");
    }
    let log = log.to_string();
    assert!(!log.contains("Quillfeather") && !log.contains("Marrowgate"));
}
